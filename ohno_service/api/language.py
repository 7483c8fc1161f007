"""The language in which this request's refusals and mails are worded."""

from contextvars import ContextVar
from dataclasses import dataclass

from django.utils import translation

from ohno_service.base.errors import Refusal
from players import languages


@dataclass(slots=True)
class _Reader:
    """The languages that the request accepts, and the player's own.

    It is changed in place, because the player becomes known on a thread, which has only a copy of the context.
    """

    accepted: str = ""
    own: str = ""


_reader: ContextVar[_Reader] = ContextVar("reader")


def begin(accept_language: str) -> None:
    _reader.set(_Reader(accept_language))


def note_players(language: str) -> None:
    _reader.get(_Reader()).own = language


def current() -> str:
    reader = _reader.get(_Reader())
    return languages.choose(reader.accepted, reader.own)


def user_message(refusal: Refusal, language: str = "") -> str:
    with translation.override(language or current()):
        return translation.gettext(refusal.reason.words) % refusal.params
