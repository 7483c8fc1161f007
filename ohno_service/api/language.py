"""The language in which this request's refusals and mails are worded."""

from django.utils import translation

from ohno_service.api import _reader
from ohno_service.base import waits
from ohno_service.base.errors import Refusal
from players import languages


def begin(accept_language: str) -> None:
    _reader.begin(accept_language)


def note_players(language: str) -> None:
    _reader.current().own = language


def current() -> str:
    reader = _reader.current()
    return languages.choose(reader.accepted, reader.own)


def user_message(refusal: Refusal, language: str = "") -> str:
    with translation.override(language or current()):
        return waits.say(refusal) or translation.gettext(refusal.reason.words) % refusal.params
