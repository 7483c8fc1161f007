"""Reading stored enum values. A newer release may have written one that this release does not know."""

from enum import StrEnum
from typing import TypeVar

E = TypeVar("E", bound=StrEnum)
D = TypeVar("D")


def known(enum: type[StrEnum]) -> list[str]:
    """Return the enum's values, for a filter that leaves out rows with a value that this release does not know."""
    return [each.value for each in enum]


def read(enum: type[E], stored: str, otherwise: D) -> E | D:
    try:
        return enum(stored)
    except ValueError:
        return otherwise
