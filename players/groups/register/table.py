"""Splitting a pasted text into rows and cells."""

import csv
from dataclasses import dataclass

import regex

from ohno_service.base.errors import InvalidInput
from ohno_service.base.reasons import Reason

MAX_LINES, MAX_COLUMNS = 1000, 200
LONGEST_CELL = 200

_LINE_END = regex.compile(r"\r\n|[\r\n\v\f\x85\u2028\u2029]")
_UNSEEN = regex.compile(r"(?![\t\n])[\p{Cc}\p{Cs}\p{Bidi_Control}\ufeff\u200b]")
# These run on every cell, and looking a pattern up costs more than matching it.
_SPACES, _CONTENT = regex.compile(r"[^\S\n]+"), regex.compile(r"[^\s:-]")


@dataclass(frozen=True, slots=True)
class Row:
    line: int
    cells: tuple[str, ...]
    """Trimmed. A line break inside a cell is kept."""

    @property
    def filled(self) -> int:
        return sum(map(bool, self.cells))


def lines_of(text: str) -> list[str]:
    lines = _UNSEEN.sub("", _LINE_END.sub("\n", text)).rstrip().split("\n")
    if len(lines) > MAX_LINES:
        raise _too_much(f"A class list may have {MAX_LINES} lines.")
    return lines


def read(lines: list[str], delimiters: str = "\t;|,") -> list[Row]:
    """Return the rows that are not blank, by the first delimiter that splits at least half of them.

    Columns that are lined up with spaces, as in a copy from a PDF, count as split by tabs.
    """
    lined_up = [regex.sub(r"(?<=\S) {2,}", "\t", line) for line in lines]
    for source, delimiter in (*((lines, each) for each in delimiters), (lined_up, "\t")):
        rows = _split(source, delimiter)
        if 2 * sum(len(row.cells) > 1 for row in rows) >= len(rows) + (source is lined_up):
            break
    else:
        rows = _split(lines, "\t")
    if any(len(row.cells) > MAX_COLUMNS for row in rows):
        raise _too_much(f"A class list may have {MAX_COLUMNS} columns.")
    return rows


def _split(lines: list[str], delimiter: str) -> list[Row]:
    """Read the text as CSV. If a quote is never closed, quotes are taken as text, so that it swallows no rows."""
    reader = csv.reader((f"{line}\n" for line in [*lines, "end"]), delimiter=delimiter, skipinitialspace=True)
    rows, line = [], 1
    for cells in reader:
        rows.append(Row(line, tuple(map(_trimmed, cells))))
        line = reader.line_num + 1
    if rows.pop().cells != ("end",):
        rows = [Row(at, tuple(map(_trimmed, text.split(delimiter)))) for at, text in enumerate(lines, 1)]
    return [row for row in rows if any(map(_CONTENT.search, row.cells))]


def _trimmed(cell: str) -> str:
    return _SPACES.sub(" ", cell).strip()[:LONGEST_CELL]


def _too_much(detail: str) -> InvalidInput:
    return InvalidInput(detail, reason=Reason.LIST_TOO_LONG, field="text")
