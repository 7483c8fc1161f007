"""The language in which this request's refusals are worded."""

from contextvars import ContextVar
from dataclasses import dataclass

from django.utils import translation
from django.utils.translation.trans_real import parse_accept_lang_header

from ohno_service.base.errors import Refusal
from players.notifications import words


@dataclass(slots=True)
class _Reader:
    """Changed in place, because the player becomes known on a thread, which has only a copy of the context."""

    accepted: str = ""
    own: str = ""


_reader: ContextVar[_Reader] = ContextVar("reader")


def begin(accept_language: str) -> None:
    _reader.set(_Reader(accept_language))


def note_players(language: str) -> None:
    _reader.get(_Reader()).own = language


def current() -> str:
    reader = _reader.get(_Reader())
    accepted = (tag.partition("-")[0] for tag, weight in parse_accept_lang_header(reader.accepted) if weight)
    return next((tag for tag in accepted if tag in words.LANGUAGES), words.language_for(reader.own))


def user_message(refusal: Refusal) -> str:
    with translation.override(current()):
        return translation.gettext(refusal.reason.words) % refusal.params
