"""Reading a pasted class list: right, or with a question."""

import csv
import io
from random import Random

import pytest

from ohno_service.base.text import clean_name
from players.groups.register import numbering, table
from players.groups.register.reading import read
from players.groups.register.views import Answers, RegisterName, SkipReason
from tests.support.clients import refused
from tests.support.groups import group_of

pytestmark = pytest.mark.once

BOTH = ["Ann Lee", "Zoé O'Neil"]


def understood(text, **answers):
    register = read(text, Answers(**answers))
    return [each.name for each in register.names], register.doubt


@pytest.mark.parametrize(
    "text",
    [
        "Oak Tree\nAutumn\nName\nAnn Lee\nZoé O'Neil",
        "\ufeffFirst name\tLast name\r\n\r\n\t\r\nAnn\tLee\r\nZoe\u0301\u00a0\tO'Neil\r\n",
        "Surname\tForename(s)\tGender\nLee\tAnn\tF\nO'Neil\tZoé\tF",
        "sep=;\nNr.;Name;Vorname;Geburtsdatum\n1;Lee;Ann;01.02.2019\n2;O'Neil;Zoé;03.04.2019\n;;;",
        "NOM\tPRÉNOM\nLee\tAnn\nO'Neil\tZoé",
        "Apellidos,Nombre\nLee,Ann\nO'Neil,Zoé",
        "Apellidos y nombre\nLee, Ann\nO'Neil, Zoé",
        "Id\tLast name, First name\nS1\tLee, Ann\nS2\tO'Neil, Zoé",
        "id,givenName,familyName,role\n1,Ann,Lee,student\n2,Zoé,O'Neil,student",
        "Parent name,Student name,Town\nJo Lee,Ann Lee,Hull\nAl Fox,Zoé O'Neil,York",
        "No.\tPupil\n1\tAnn Lee\n2\tZoé O'Neil",
        "Name\n1. Ann Lee\n• “Zoé O'Neil”",
        'Name,Age,Note\nAnn Lee,7,"no nuts\nLee Ann, asthma"\nZoé O\'Neil,7,',
        "Name    Class\nAnn Lee    Oak\nZoé O'Neil    Elm",
        "Name\n\"Ann Lee\nZoé O'Neil",
        "Last name,First name\nLee,Ann\n\nLast name,First name\nO'Neil,Zoé",
        "| First | Last |\n|---|---|\n| Ann | Lee |\n| Zoé | O'Neil |",
    ],
)
def test_a_list_with_a_clear_heading_is_read_with_no_question(text):
    assert understood(text) == (BOTH, None)


@pytest.mark.parametrize(
    ("text", "doubt", "answers"),
    [
        ("Ann Lee\nZoé O'Neil", "WHICH_ROWS", {"skip_rows": []}),
        ("Oak Tree\nAnn Lee\nZoé O'Neil", "WHICH_ROWS", {"skip_rows": [0]}),
        ("Ann Lee, Zoé O'Neil", "WHICH_ROWS", {"skip_rows": []}),
        ("Name\nGirls\nAnn Lee\nZoé O'Neil\nTotal: 2", "WHICH_ROWS", {"skip_rows": [1, 4]}),
        ("Name,Role\nAnn Lee,Student\nJo Hill,Teacher\nZoé O'Neil,Student", "WHICH_ROWS", {"skip_rows": [2]}),
        ("Name\nLee, Ann\nO'Neil, Zoé", "WHICH_ORDER", {"surname_first": True}),
        ("Lee\tAnn\nO'Neil\tZoé", "WHICH_ORDER", {"surname_first": True, "skip_rows": []}),
        ("Imię;Nazwisko\nAnn;Lee\nZoé;O'Neil", "WHICH_ORDER", {"surname_first": False, "skip_rows": [0]}),
        ("Cognoms;Nom\nLee;Ann\nO'Neil;Zoé", "WHICH_COLUMNS", {"name_columns": [1, 0]}),
        ("Oak\tAnn\tLee\nOak\tZoé\tO'Neil", "WHICH_COLUMNS", {"name_columns": [1, 2], "skip_rows": []}),
        ("Ann Lee,Student\nZoé O'Neil,Student", "WHICH_COLUMNS", {"name_columns": [0], "skip_rows": []}),
        ("Name,First name\nAnn Lee,Ann\nZoé O'Neil,Zoé", "WHICH_COLUMNS", {"name_columns": [0]}),
        ("Name\nAnn Lee (twin)\nZoé O'Neil 12 High Street", "WHICH_COLUMNS", {"name_columns": [0]}),
        ("Name\nAnn Lee - May 12\nZoé O'Neil zo@example.com", "WHICH_COLUMNS", {"name_columns": [0]}),
    ],
)
def test_an_unclear_list_gives_a_question_and_its_answer_gives_the_names(text, doubt, answers):
    assert read(text).doubt == doubt
    assert understood(text, **answers) == (BOTH, None)


@pytest.mark.parametrize(
    "text",
    [
        "Name\nAnn Lee no nuts\nBen Fox",
        "Name\nAnn Lee 7\nBen Fox 8",
        "Name,Class\nGil Ruiz, Ana,Oak\nPaz Mora, Luis,Oak",
        "Name:\tOak\nStudent\tAge\nAnn\t7\nBen\t7",
        "Name\tName\nAnn Lee\tCy Day\nBen Fox\tDi Roe",
        "Name\nAnn\nR2-D2",
    ],
)
def test_what_cannot_be_read_right_is_never_read_in_silence(text):
    assert read(text).doubt


def test_one_cell_is_turned_round_at_its_comma_or_after_its_capitals_or_before_its_last_word():
    text = "Name\nLee Smith, Ann May\nLE ROUX Léa Marie\nGil Ruiz Ana"

    assert understood(text, surname_first=True)[0] == ["Ann May Lee Smith", "Léa Marie LE ROUX", "Ana Gil Ruiz"]


@pytest.mark.parametrize(
    "name", ["Julia Child", "Max Kind", "Child", "Pupil 1", "李明", "Jean-Luc", "Ann B.", "A. Lee", "<b>Al</b>"]
)
def test_an_unusual_name_is_kept(name):
    assert understood(f"{name}\nBen\n")[0] == [name, "Ben"]
    assert understood(f"Name\nBen\n{name}\n")[0] == ["Ben", name]


def test_children_of_one_name_are_all_kept_told_apart_and_flagged():
    assert read("Ann\nBen\n\nann\nAnn 2").names == (
        RegisterName(1, "Ann", True, 0),
        RegisterName(2, "Ben", False, 1),
        RegisterName(4, "ann 3", True, 2),
        RegisterName(5, "Ann 2", False, 3),
    )


def test_each_line_that_is_left_out_says_why():
    skipped = read(f"Name\nAnn\n12/03/2019\n{'x' * 41}\nBen", Answers(skip_rows=[4])).skipped

    assert [(each.line, each.reason) for each in skipped] == [
        (1, SkipReason.HEADING),
        (3, SkipReason.NO_NAME),
        (4, SkipReason.TOO_LONG),
        (5, SkipReason.LEFT_OUT),
    ]


def test_a_long_name_is_shortened_rather_than_left_out():
    text = "Nombre\tApellidos\nMaría de los Ángeles\tFernández de Córdoba García"

    assert understood(text)[0] == ["María de los Ángeles Fernández de"]


def test_numbering_long_names_with_one_stem_tries_each_number_once():
    names = [f"{'a' * 37}{number:03}" for number in range(400)] * 2

    assert [each.split()[-1] for each in numbering.told_apart(names)[400:]] == [str(2 + each) for each in range(400)]


FIRSTS = ["Ann", "Zoé", "Jean-Luc", "María José", "Nom", "Li", "Ömer", "May", "April", "Student", "明"]
LASTS = ["Lee", "O'Neil", "Child", "Last", "Kind", "van der Berg", "Gil Ruiz", "ROUX", "Page", "Room", "李"]
HEADINGS = [("First name", "Surname"), ("Vorname", "Name"), ("Prénom", "Nom"), ("Etunimi", "Sukunimi"), None]
OTHERS = {
    "Note": ["", "no nuts", "Asthma\nInhaler in bag", 'Says "hi", shy'],
    "Address": ["12 High Street", "Rose Cottage, Hull"],
    "Born": ["01/02/2019", "3 May 2019"],
    "Role": ["Student"],
    "Mail": ["jo@example.com"],
}


def saved_table(random):
    """Return a class as a spreadsheet might save it, with its names and the answers that its teacher would give."""
    pupils = random.sample([(first, last) for first in FIRSTS for last in LASTS], random.randint(2, 30))
    pupils.insert(0, ("Ben", "Fox"))  # A first row that begins with Nom or Student would be a heading.
    heading, others = random.choice(HEADINGS), random.sample(sorted(OTHERS), random.randint(0, 3))
    order = random.sample(range(2 + len(others)), 2 + len(others))
    rows = ([[*heading, *others]] if heading else []) + [
        [*each, *(random.choice(OTHERS[n]) for n in others)] for each in pupils
    ]
    rows = [["Oak Tree"]] * random.randint(0, 1) + [[row[at] for at in order] for row in rows]
    quoting, ending = random.choice([csv.QUOTE_ALL, csv.QUOTE_MINIMAL]), random.choice(["\n", "\r\n"])
    csv.writer(
        text := io.StringIO(), delimiter=random.choice("\t;,"), quoting=quoting, lineterminator=ending
    ).writerows(rows)
    answers = {"name_columns": [order.index(0), order.index(1)], "skip_rows": range(len(rows) - len(pupils))}
    return text.getvalue(), [" ".join(each) for each in pupils], answers


def test_any_saved_table_is_read_right_or_asked_about_and_the_answers_settle_it():
    sure = 0
    for seed in range(300):
        text, names, answers = saved_table(Random(seed))

        guessed, doubt = understood(text)

        assert doubt or guessed == names, seed
        assert understood(text, **answers) == (names, None), seed
        sure += not doubt
    assert sure > 50


def test_whatever_is_pasted_every_name_is_valid_and_different():
    pieces = [*"\n\n\n\t,;\"' 1.-\x00\ud800\u202e\u0301\u3164🦊", "Ann", "Name", "Vorname", "Class", "e" * 39, "\r\n"]
    for seed in range(400):
        random = Random(seed)
        text = "".join(random.choices(pieces, k=random.randrange(40)))

        register = read(f"{text}\n{text}", Answers(surname_first=random.choice([None, True, False])))

        assert all(clean_name(each.name) == each.name for each in register.names), seed
        assert len({each.name.casefold() for each in register.names}) == len(register.names), seed
        assert all(cell.encode().find(0) < 0 for row in register.rows for cell in row), seed


def test_both_apis_take_the_answers_and_refuse_a_list_past_its_limits(db, mum):
    text = "Oak\tLee\tAnn\nTeacher\tHill\tJo\nOak\tO'Neil\tZoé"

    register = mum.read_register(text=text, name_columns=[2, 1], skip_rows=[1])

    assert ([each["name"] for each in register["names"]], register["doubt"]) == (BOTH, None)
    assert (register["rows"][0], register["name_columns"], register["surname_first"]) == (
        ["Oak", "Lee", "Ann"],
        [2, 1],
        True,
    )
    for too_much in ("Ann\n" * (table.MAX_LINES + 1), "a," * table.MAX_COLUMNS + "a"):
        with refused("INVALID_INPUT", "A class list may have", reason="LIST_TOO_LONG"):
            mum.read_register(text=too_much)
    for answer in ({"name_columns": [3]}, {"name_columns": []}, {"name_columns": [0, 0]}, {"skip_rows": [-1]}):
        with refused("INVALID_INPUT", next(iter(answer))):
            mum.read_register(text=text, **answer)


def test_a_new_pupil_with_the_name_of_an_old_one_gets_a_number(db, mum):
    school = group_of(mum)
    mum.add_pupils(group_id=school["id"], names=["Ali", "Ali 2"])

    cards = mum.add_pupils(group_id=school["id"], names=["ali", "Ben", "Ben"])["items"]

    assert [each["player"]["display_name"] for each in cards] == ["ali 3", "Ben", "Ben 2"]
