"""The words of every kind, in every language."""

import ast
import gettext
import json
import re
from dataclasses import asdict

import pytest
from django.utils.translation.template import templatize

from players.accounts.models import Player
from players.notifications import inbox, kinds, words
from players.notifications.delivery import render
from players.notifications.kinds import NotificationKind
from tests.notifications.people import GAME, NOON

pytestmark = pytest.mark.once


def say(kind, language):
    row = inbox.entry(GAME, kind, GAME, now=NOON)
    row.player = Player(language=language)
    return render.alert(row)


def sentences_in_use():
    templates = "".join(templatize(path.read_text()) for path in words.LOCALE.parent.glob("templates/notifications/*"))
    in_code = {
        each for about in kinds.KINDS.values() for each in (about.title, about.body, about.body_with_actor) if each
    }
    in_code.add(words.BOT)
    in_templates = re.findall(r"""gettext\((u?'(?:\\.|[^'])*'|u?"(?:\\.|[^"])*")\)""", templates)
    return in_code | {each.words for each in kinds.ChildChange} | set(map(ast.literal_eval, in_templates))


@pytest.mark.parametrize("language", sorted(words.LANGUAGES - {"en"}))
def test_a_translation_is_complete_and_its_compiled_file_matches_its_source(language):
    [source] = [
        path for path in words.LOCALE.glob("*/*/django.po") if path.parts[-3].lower() == language.replace("-", "_")
    ]
    entries = re.findall(r'^msgid ((?:".*"\n)+)msgstr ((?:".*"\n)+)', source.read_text(encoding="utf-8"), re.MULTILINE)
    written = dict(ast.literal_eval(f"({original},{translated})") for original, translated in entries[1:])
    assert set(written) == sentences_in_use()
    with source.with_suffix(".mo").open("rb") as file:
        compiled = gettext.GNUTranslations(file)
    assert {sentence: compiled.gettext(sentence) for sentence in written} == written


def test_every_kind_has_words_in_every_language_and_fits_any_push_service():
    for kind in NotificationKind:
        alerts = [say(kind, language) for language in words.LANGUAGES]
        assert len({alert.title for alert in alerts}) == len(words.LANGUAGES)
        assert all(len(json.dumps(asdict(alert))) < 2000 for alert in alerts)


@pytest.mark.parametrize(
    ("language", "title"), [("es-MX", "Te toca"), ("DE_at", "Du bist dran"), ("tlh", "It's your turn")]
)
def test_a_player_gets_the_nearest_language(language, title):
    assert say(NotificationKind.YOUR_TURN, language).title == title
