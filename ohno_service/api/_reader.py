"""What this request has said about the language of whoever reads its answer."""

from contextvars import ContextVar
from dataclasses import dataclass

from players import _locale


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


def current() -> Reader:
    return _current.get(Reader())


def of_new_player(given: str | None = None) -> str:
    """Return the language for a new player: the one that was given, or else the request's, or else English."""
    return given if given is not None else _locale.accepted(current().accepted) or "en"
