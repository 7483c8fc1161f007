"""The web app in the family's language."""

import re

import polib
import pytest

from ohno_service.web import catalogues
from ohno_service.web.app import FOLDER
from players.notifications import words
from tests.support.services import wait_for
from tests.support.tables import ask, play

pytestmark = pytest.mark.once

SOURCES = [path for path in FOLDER.rglob("*.js") if path.parent.name != "vendor"]
HOLE = re.compile(r"\$\{(?:[^{}]|\{[^{}]*\})*\}")
SENTENCE = re.compile(rf"(?<![\w`])t`((?:{HOLE.pattern}|[^`])*)`")


def key_of(sentence):
    numbers = iter(range(9))
    return HOLE.sub(lambda _: f"{{{next(numbers)}}}", sentence)


def sentences_in(text):
    for sentence in SENTENCE.findall(text):
        yield key_of(sentence)
        yield from sentences_in(sentence)


@pytest.mark.parametrize("language", sorted(words.LANGUAGES - {"en"}))
def test_every_sentence_is_translated_with_the_same_values_and_compiled(language):
    source = catalogues.LOCALE / language / "LC_MESSAGES/djangojs.po"
    entries, compiled = polib.pofile(source), polib.mofile(source.with_suffix(".mo"))
    in_use = {key for path in SOURCES for key in sentences_in(path.read_text())} | set(catalogues.FAILURE)

    assert {(each.msgid, bool(each.msgid_plural)) for each in entries} == {
        (key.partition("|")[0], "|" in key) for key in in_use
    }
    for entry in entries:
        for said in entry.msgstr_plural.values() or [entry.msgstr]:
            assert said and sorted(re.findall(r"\{\d\}", said)) == re.findall(r"\{\d\}", entry.msgid), entry.msgid
    written, read = ({each.msgid: each.msgstr or each.msgstr_plural for each in file} for file in (entries, compiled))
    assert written == read


def test_no_words_stand_in_the_markup_untranslated():
    bare = re.compile(r'(?<!=)>\s*[A-Z][a-z’]+[^<>`]*<|\b(?:title|label|note|warning|placeholder)="[A-Za-z]')
    found = [each for path in SOURCES for each in bare.findall(path.read_text())]
    assert found == []


@pytest.mark.browser
def test_the_browsers_language_is_used_saved_and_can_be_changed(phone, ann, bob, game):
    play(ann, game, ask(1, "fox"))
    table = phone(bob, game, locale="de-AT")
    table.sees("Ann hat dich um Füchse gebeten. Du gibst Ann: 1 Fuchs.")
    assert wait_for(lambda: bob.get_me()["language"] == "de", what="the language")
    table.visit("join").type("Einladungscode", "ZZZZZZZZ")
    table.tap("Platz nehmen")
    table.sees("Kein Spiel hat diesen Code.")

    table.visit("settings").page.get_by_role("radio", name="Français").click()

    table.sees("Réglages")
    assert (table.page.locator("html").get_attribute("lang"), bob.get_me()["language"]) == ("fr", "fr")


def test_no_plural_is_chosen_by_the_english_rule():
    assert [path.name for path in SOURCES if re.search(r"[=!]== 1 \? (t`|one|many)", path.read_text())] == []
