"""Telling apart pupils who have one name."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import count

import regex

from ohno_service.base.text import MAX_NAME_CODE_POINTS, MAX_NAME_LENGTH

_LONGEST_ENDING = len(" 1000")


def told_apart(names: Sequence[str], in_use: Iterable[str] = ()) -> list[str]:
    """Add a number to each name that is in use, or has come before."""
    used = {name.casefold() for name in in_use}
    taken, told = used | {name.casefold() for name in names}, []
    # Long names are cut to make room, so those with one stem share one count. Otherwise the time would be quadratic.
    numbers = defaultdict[str, Iterator[int]](lambda: count(2))
    for given in names:
        name = given
        if given.casefold() in used:
            letters = regex.findall(r"\X", given[: MAX_NAME_CODE_POINTS - _LONGEST_ENDING])
            stem = "".join(letters[: MAX_NAME_LENGTH - _LONGEST_ENDING]).rstrip()
            while name.casefold() in taken:
                name = f"{stem} {next(numbers[stem.casefold()])}"
        used.add(name.casefold())
        taken.add(name.casefold())
        told.append(name)
    return told
