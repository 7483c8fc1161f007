"""Reading a pasted class list."""

from random import Random

import pytest

from ohno_service.base.text import clean_name
from players.groups.register import RegisterName, SkippedLine, SkipReason, read

pytestmark = pytest.mark.once


def names(text):
    return [each.name for each in read(text).names]


@pytest.mark.parametrize(
    "text",
    [
        "Ann Lee\nZoé O'Neil",
        "\ufeffAnn\tLee\r\n\r\n\t\r\nZoe\u0301\u00a0\tO'Neil\r\n",
        "Ann,Lee\rZoé, O'Neil,",
        '"Ann";"Lee"\n"Zoé";"O\'Neil"',
        "1. Ann Lee\n2) Zoé O'Neil",
        "1 Ann Lee\n02 - Zoé O'Neil",
        "1\tAnn\tLee\n2.\tZoé\tO'Neil",
        "• Ann Lee\n- “Zoé O'Neil”",
        "Ann Lee, Zoé O'Neil",
        "Mrs Fox's class\nAnn Lee\nZoé O'Neil\nTotal: 2",
        "Klasse 2b\n\nAnn\tLee\nZoé\tO'Neil",
        "Oak Tree\nAutumn\nName\nAnn Lee\nZoé O'Neil",
        "First name,Last name\nAnn,Lee\nZoé,O'Neil",
        "Surname\tForename\tGender\nLee\tAnn\tF\nO'Neil\tZoé\tF",
        "Nr.;Name;Vorname;Geburtsdatum\n1;Lee;Ann;01.02.2019\n2;O'Neil;Zoé;03.04.2019",
        "NOM\tPRÉNOM\nLee\tAnn\nO'Neil\tZoé",
        "Apellidos,Nombre\nLee,Ann\nO'Neil,Zoé",
        "Apellidos y nombre\nLee, Ann\nO'Neil, Zoé",
        "Id\tLast name, First name\nS1\tLee, Ann\nS2\tO'Neil, Zoé",
        "Parent name,Student name,Town\nJo Lee,Ann Lee,Hull\nAl Fox,Zoé O'Neil,York",
        "No.\tPupil\n1\tAnn Lee\n2\tZoé O'Neil",
        "S101,Ann,Lee,4B,2019-02-01,jo@example.com\nS102,Zoé,O'Neil,4B,2019-04-03,12 High Street",
        "| First | Last |\n|---|---|\n| Ann | Lee |\n| Zoé | O'Neil |",
    ],
)
def test_a_list_gives_the_same_names_however_it_was_written(text):
    assert names(text) == ["Ann Lee", "Zoé O'Neil"]


@pytest.mark.parametrize(
    "name", ["Julia Child", "Max Kind", "Pupil 1", "李明", "Jean-Luc", "Ann B.", "A. Lee", "<b>Al</b>"]
)
def test_an_unusual_name_is_kept(name):
    assert names(f"{name}\nBen\n") == [name, "Ben"]
    assert names(f"Ben\n{name}\n") == ["Ben", name]


def test_a_last_name_that_is_also_a_heading_is_kept():
    assert names("Ann\tLee\nJulia\tChild\nTom\tLast\nBen\tFox") == ["Ann Lee", "Julia Child", "Tom Last", "Ben Fox"]


def test_children_of_one_name_are_all_kept_told_apart_and_flagged():
    assert read("Ann\nBen\n\nann\nAnn 2").names == (
        RegisterName(1, "Ann", True),
        RegisterName(2, "Ben", False),
        RegisterName(4, "ann 3", True),
        RegisterName(5, "Ann 2", False),
    )


def test_each_line_that_is_left_out_says_why():
    assert read(f"Name\nAnn\n12/03/2019\n{'x' * 41}").skipped == (
        SkippedLine(1, "Name", SkipReason.HEADING),
        SkippedLine(3, "12/03/2019", SkipReason.NO_NAME),
        SkippedLine(4, "x" * 41, SkipReason.TOO_LONG),
    )


def test_a_long_name_is_shortened_rather_than_left_out():
    assert names("María de los Ángeles\tFernández de Córdoba García\nBen") == [
        "María de los Ángeles Fernández de",
        "Ben",
    ]


def test_whatever_is_pasted_every_name_is_valid_and_different():
    pieces = [*"\n\n\n\t,;\"' 1.-\x00\ud800\u202e\u0301\u3164🦊", "Ann", "Name", "Vorname", "Class", "e" * 39, "\r\n"]
    for seed in range(400):
        random = Random(seed)
        text = "".join(random.choices(pieces, k=random.randrange(40)))

        register = read(f"{text}\n{text}")

        assert all(clean_name(each.name) == each.name for each in register.names), seed
        assert len({each.name.casefold() for each in register.names}) == len(register.names), seed
        assert all(each.text.encode() and "\x00" not in each.text for each in register.skipped), seed
