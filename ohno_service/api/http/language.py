"""Choosing the language of the current request, and translating its refusals."""

from contextvars import ContextVar
from dataclasses import dataclass

from django.utils import translation

from ohno_service.base import waits
from ohno_service.base.errors import Refusal
from players import languages, locales


@dataclass(slots=True)
class Reader:
    """The languages that the request accepts, and the player's own.

    It is changed in place, because the player becomes known on a thread, which has only a copy of the context.
    """

    accepted: str = ""
    own: str = ""


_current: ContextVar[Reader] = ContextVar("reader")


def begin(accept_language: str) -> None:
    _current.set(Reader(accept_language))


def _reader() -> Reader:
    return _current.get(Reader())


def of_new_player(given: str | None) -> str:
    """Return the language for a new player: the one that was given, or else the request's, or else English."""
    return given if given is not None else locales.accepted(_reader().accepted) or "en"


def note_players(language: str) -> None:
    _reader().own = language


def current() -> str:
    reader = _reader()
    return languages.choose(reader.accepted, reader.own)


def user_message(refusal: Refusal, language: str = "") -> str:
    with translation.override(language or current()):
        return waits.say(refusal) or translation.gettext(refusal.reason.words) % refusal.params
