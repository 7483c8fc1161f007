"""Checks on text that people type."""

import unicodedata

import regex

from ohno_service.base.errors import InvalidInput
from ohno_service.base.reasons import Reason

MAX_NAME_LENGTH = 40
MAX_KEY_LENGTH = 128
# One letter can carry any number of accents, so code points have a cap of their own.
MAX_NAME_CODE_POINTS = 400

_UNSTORABLE = regex.compile(r"[\x00\p{Cs}]")
_DROPPED = regex.compile(r"[\p{Bidi_Control}\uFEFF\u200B]")
_VISIBLE = regex.compile(r"[^\s\p{Default_Ignorable_Code_Point}\p{Cf}\p{M}\u2800]")
_CONTROL, _CHARACTER = regex.compile(r"\p{Cc}"), regex.compile(r"\X")


def storable(value: str, field: str) -> str:
    """Return the text, or refuse it if it holds NUL or a lone surrogate, which Postgres rejects even in a filter."""
    if _UNSTORABLE.search(value):
        raise InvalidInput(f"{field} holds a character that is not valid text.")
    return value


def clean_name(value: str, field: str = "display_name") -> str:
    """Return a name trimmed, on one line and in NFC, or refuse it if it is too long or cannot be read.

    Joiners stay, because emoji and Persian need them.
    """
    name = " ".join(_DROPPED.sub("", storable(value, field)).split())
    too_long = InvalidInput(
        f"{field} may have at most {MAX_NAME_LENGTH} characters.",
        reason=Reason.NAME_TOO_LONG,
        field=field,
        params={"most": MAX_NAME_LENGTH},
    )
    if len(name) > MAX_NAME_CODE_POINTS:
        raise too_long
    name = unicodedata.normalize("NFC", name)
    if _CONTROL.search(name):
        raise InvalidInput(f"{field} may not hold control characters.", reason=Reason.NAME_UNREADABLE, field=field)
    if not _VISIBLE.search(name):
        raise InvalidInput(f"{field} needs at least one visible character.", reason=Reason.NAME_UNREADABLE, field=field)
    if len(name) > MAX_NAME_CODE_POINTS or len(_CHARACTER.findall(name)) > MAX_NAME_LENGTH:
        raise too_long
    return name


def check_key(key: str) -> str:
    if not 1 <= len(key) <= MAX_KEY_LENGTH:
        raise InvalidInput(f"An idempotency key has 1 to {MAX_KEY_LENGTH} characters.")
    return storable(key, "The idempotency key")
