"""What was understood of a class list, and the teacher's answers where that was in doubt."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum


class SkipReason(StrEnum):
    """Why a line of a class list gave no name."""

    HEADING = "HEADING"
    """It is a title, a total, or the names of the columns."""
    NO_NAME = "NO_NAME"
    """It holds only such things as numbers, dates or addresses."""
    TOO_LONG = "TOO_LONG"
    """It is too long to be a name."""
    LEFT_OUT = "LEFT_OUT"
    """It is in `skip_rows`, or without that answer, it is unlike the other rows."""


class RegisterDoubt(StrEnum):
    """What to ask the teacher. Answer WHICH_COLUMNS with `name_columns`, WHICH_ORDER with `surname_first`, and
    WHICH_ROWS with `skip_rows`."""

    WHICH_COLUMNS = "WHICH_COLUMNS"
    WHICH_ORDER = "WHICH_ORDER"
    WHICH_ROWS = "WHICH_ROWS"


@dataclass(frozen=True, slots=True)
class RegisterName:
    """One child in a class list."""

    line: int
    """The line that it is on, counting from 1."""
    name: str
    """The name that the pupil would have."""
    repeated: bool
    """Whether the list has this name more than once. Each after the first has a number added."""
    row: int
    """Its place in `rows`, counting from 0."""


@dataclass(frozen=True, slots=True)
class SkippedLine:
    """A line of a class list that is not blank, and gave no name."""

    line: int
    """Which line it is, counting from 1."""
    text: str
    """How it begins."""
    reason: SkipReason
    """Why it gave no name."""
    row: int
    """Its place in `rows`, counting from 0."""


@dataclass(frozen=True, slots=True)
class Register:
    """What was understood of a class list."""

    names: tuple[RegisterName, ...]
    """The children, in the order given. No two of the names are the same."""
    skipped: tuple[SkippedLine, ...]
    """The lines that were left out."""
    rows: tuple[tuple[str, ...], ...]
    """The cells of each row that is not blank. A cell is cut at 200 characters."""
    name_columns: tuple[int, ...]
    """The columns that the names were taken from, counting from 0, in the order in which they are joined."""
    surname_first: bool
    """Whether the list was taken to have the last name first, so that the names were turned round."""
    doubt: RegisterDoubt | None
    """Null when the names are sure. Otherwise they are only a guess: show `rows`, and ask."""


@dataclass(frozen=True, slots=True)
class Answers:
    """Each is None until the teacher has given it."""

    name_columns: Sequence[int] | None = None
    surname_first: bool | None = None
    skip_rows: Sequence[int] | None = None
