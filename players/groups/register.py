"""Reading pupils' names from a class list that was pasted from a spreadsheet or a register."""

import csv
import unicodedata
from collections import Counter
from dataclasses import dataclass, replace
from enum import StrEnum
from itertools import count

import regex

from ohno_service.base.errors import InvalidInput
from ohno_service.base.reasons import Reason
from ohno_service.base.text import MAX_NAME_LENGTH, clean_name


class SkipReason(StrEnum):
    """Why a line of a class list gave no name."""

    HEADING = "HEADING"
    """It is a title, a total, or the names of the columns."""
    NO_NAME = "NO_NAME"
    """It holds only such things as numbers, dates or addresses."""
    TOO_LONG = "TOO_LONG"
    """It is too long to be a name."""


@dataclass(frozen=True, slots=True)
class RegisterName:
    """One child in a class list."""

    line: int
    """The line that it is on, counting from 1."""
    name: str
    """The name that the pupil would have."""
    repeated: bool
    """Whether the list has this name more than once. Each after the first has a number added."""


@dataclass(frozen=True, slots=True)
class SkippedLine:
    """A line of a class list that is not blank, and gave no name."""

    line: int
    """Which line it is, counting from 1."""
    text: str
    """How it begins."""
    reason: SkipReason
    """Why it gave no name."""


@dataclass(frozen=True, slots=True)
class Register:
    """What was understood of a class list."""

    names: tuple[RegisterName, ...]
    """The children, in the order given. No two of the names are the same."""
    skipped: tuple[SkippedLine, ...]
    """The lines that were left out."""


@dataclass(frozen=True, slots=True)
class _Heading:
    columns: tuple[int, ...]
    """The columns that make up a name, first name first."""
    width: int
    last_first: bool
    """Whether one cell holds a last name, a comma and a first name."""


_LONGEST_LINE = 4000
_SHOWN = 80
_TITLE_LINES = 5

# Headings are matched in lower case, with no accents or punctuation, in English, Spanish, French and German.
_WHO = (
    r"(?:pupil|student|child|children|learner|alumn[oa]|estudiante|eleve|enfant|schuler(?: ?in(?:nen)?)?|kind(?:er)?)"
    r"(?: ?s)?"
)
_FIRST = r"(?:first|given|christian|fore|preferred) ?names?|first|prenoms?|vornamen?|rufname|nombre de pila"
_LAST = (
    r"(?:last|family|sur) ?names?|last|nom de famille|nachnamen?|familienname|zuname"
    r"|(?:primer |segundo |1er |2o )?apellidos?(?: ?[12]| paterno| materno)?"
)
_NAME = r"(?:full )?names?|namen|noms?(?: complet)?|nombres?(?: completo)?"
_COLUMN = regex.compile(
    rf"(?:{_WHO} |legal )?(?:(?:(?<first>{_FIRST})|(?<last>{_LAST})|(?<name>{_NAME}))(?: s)?(?: (?:and|y|et|und))? ?)+"
    rf"(?:(?:of|del?|de l|des) {_WHO})?|(?<who>{_WHO}(?: a| as)?|schulername)"
)
_TITLE = regex.compile(
    rf"\b(?:{_WHO}|class|classe|clase|klasse|\w+liste|register|roster|year|grade|group|groupe|grupo|gruppe|curso|room"
    r"|school|primary|\w*schule|schuljahr|ecole|escuela|colegio|teacher|total|gesamt|summe|exported|printed|sep)\b"
)
_NUMBERING = regex.compile(
    r"^(?:[-*+>\p{Pd}\u2022\u00b7\u25a0-\u25ff\u2610-\u2612\u2713\u2714\p{Co}]+"
    r"|[(#]?\d{1,3}(?:[.):\u00ba\u00b0-]+|(?= ))|\(?[a-z]\)|\s)+"
)
_QUOTED = regex.compile(r"^['\u2018\u201c\u201e\u00ab] ?(.*?) ?['\u2019\u201c\u201d\u00bb]$")
_NOT_OF_A_NAME = regex.compile(r"\S*@\S*|\S*://\S*|\(?\d+[-./]\d+[-./]\d+\)?")
_A_NAME = regex.compile(r"(?=.*\p{L})\D+(?: \d{1,2})?")
_EMPTY = {"n/a", "#n/a", "null", "true", "false", "#ref!"}


def read(text: str) -> Register:
    """Return the names in a pasted list, and the lines that held none."""
    lines = [(at, _plain(line)) for at, line in enumerate(regex.split(r"\r\n|[\r\n\v\f\x85\u2028\u2029]", text), 1)]
    rows = [(at, line, cells) for at, line in lines if any(cells := _cells(line[:_LONGEST_LINE]))]
    headings = [_heading(cells) for _, _, cells in rows]
    start = next((at for at, heading in enumerate(headings[: _TITLE_LINES + 1]) if heading), 0)
    names: list[RegisterName] = []
    skipped: list[SkippedLine] = []
    heading = None
    for place, (at, line, cells) in enumerate(rows):
        heading = headings[place] or heading
        found: list[str | SkipReason]
        if len(line) > _LONGEST_LINE:
            found = [SkipReason.TOO_LONG]
        elif place < start or headings[place] or _is_title(cells, on_top=not names and not heading):
            found = [SkipReason.HEADING]
        else:
            found = [_fit(name) for name in _names(cells, heading, alone=len(rows) - len(skipped) == 1)]
        names += [RegisterName(at, name, False) for name in found if not isinstance(name, SkipReason)]
        if reason := next((each for each in found if isinstance(each, SkipReason)), None):
            skipped.append(SkippedLine(at, " ".join(line.split())[:_SHOWN], reason))
    return Register(_told_apart(names), tuple(skipped))


def _plain(line: str) -> str:
    return regex.sub(r"(?!\t)[\p{Cc}\p{Cs}\p{Bidi_Control}\ufeff\u200b]", "", line)


def _cells(line: str) -> list[str]:
    """Split a line at its tabs, or else its semicolons, bars or commas. Numbering is taken off the first cell."""
    unquoted = regex.sub(r'"[^"]*"', "", line)
    delimiter = next((mark for mark in "\t;|" if mark in unquoted), ",")
    cells = next(csv.reader([line], delimiter=delimiter, skipinitialspace=True), [])
    cells = [" ".join(cell.split()) for cell in cells]
    return [_QUOTED.sub(r"\1", cell if at else _NUMBERING.sub("", cell) or cell) for at, cell in enumerate(cells)]


def _key(text: str) -> str:
    bare = regex.sub(r"\p{M}", "", unicodedata.normalize("NFKD", text).casefold())
    return " ".join(regex.findall(r"[\p{L}\d]+", bare))


def _heading(cells: list[str]) -> _Heading | None:
    """Return which columns hold the name, if this line names the columns."""
    found = {at: match for at, cell in enumerate(cells) if len(cell) < 60 and (match := _COLUMN.fullmatch(_key(cell)))}
    # Last, Child and Kind are last names too.
    if not found or (set(found) == {1} and _key(cells[1]) in {"last", "child", "kind"} and _is_first_name(cells[0])):
        return None

    def only(kind: str) -> list[int]:
        return [at for at, match in found.items() if {k for k, v in match.groupdict().items() if v} == {kind}]

    # A plain "Name" is the last name beside "Vorname", and the first beside "Apellidos".
    first, last, name = only("first")[:1], only("last")[:2], only("name")[:1]
    if first or (last and name):
        return _Heading((*(first or name), *(last or name)), len(cells), False)
    column = name[0] if name else next((at for at in found if at not in only("who")), min(found))
    match = found[column]
    starts = {kind: match.start(kind) for kind in ("first", "last", "name") if match[kind]}
    plain = starts.get("name", 0)
    last_first = len(starts) > 1 and starts.get("last", plain) < starts.get("first", plain)
    return _Heading((column,), len(cells), last_first)


def _is_first_name(cell: str) -> bool:
    return bool(_A_NAME.fullmatch(cell)) and _key(cell) not in {"no", "nr", "n", "id", "number"}


def _is_title(cells: list[str], *, on_top: bool) -> bool:
    """Return whether a line is a title or a total.

    Below the top of the list, a title must have a number or a colon, because a word such as Room may be a last name.
    """
    filled = [cell for cell in cells if cell]
    text = " ".join(filled)
    if text.endswith(":"):
        return True
    if regex.fullmatch(rf"{_WHO} \d+", _key(text)):
        return False
    marked = bool(regex.search(r"[\d:]", text))
    if len(filled) > 1 and not (marked and _TITLE.match(_key(text))):
        return on_top and marked and bool(_TITLE.search(_key(filled[0])))
    return bool(_TITLE.search(_key(text))) and (
        marked or (on_top and not regex.fullmatch(r"\w+ (?:child|kind)", _key(text)))
    )


def _names(cells: list[str], heading: _Heading | None, *, alone: bool) -> list[str]:
    """Return a line's name. A list that is all on one line gives each of its names."""
    if heading and heading.width > 1 and len(cells) > 1:
        cells = [cells[at] for at in heading.columns if at < len(cells)]
    parts = [part for cell in cells if (part := _name_in(cell))]
    if heading and heading.last_first:
        parts = [piece.strip() for part in parts for piece in part.split(",")][:2][::-1]
    elif alone and (not heading or heading.width == 1) and (len(parts) > 2 or all(" " in part for part in parts)):
        return parts or [""]
    return [" ".join(parts if heading and heading.width > 1 else parts[:2])]


def _name_in(cell: str) -> str:
    text = " ".join(
        _NOT_OF_A_NAME.sub("", _NUMBERING.sub("", cell) if regex.match(r"\d+[.)] ", cell) else cell).split()
    )
    text = text.strip(' ,;-"')
    return text if _A_NAME.fullmatch(text) and text.casefold() not in _EMPTY else ""


def _fit(name: str) -> str | SkipReason:
    """Return a valid display name, or the reason why there is none.

    A name that is too long loses words from its end, up to half of them.
    """
    words = name.replace(",", " ").split()
    for kept in range(len(words), (len(words) - 1) // 2, -1)[:5]:
        try:
            return clean_name(" ".join(words[:kept]))
        except InvalidInput as refusal:
            if refusal.reason != Reason.NAME_TOO_LONG:
                return SkipReason.NO_NAME
    return SkipReason.TOO_LONG


def _told_apart(names: list[RegisterName]) -> tuple[RegisterName, ...]:
    """Flag the names that come more than once, and number each after the first."""
    times = Counter(each.name.casefold() for each in names)
    taken = set(times)
    numbers: dict[str, count[int]] = {}
    told = []
    for each in names:
        key, name = each.name.casefold(), each.name
        while key in numbers and name.casefold() in taken:
            ending = f" {next(numbers[key])}"
            name = "".join(regex.findall(r"\X", each.name[:390])[: MAX_NAME_LENGTH - len(ending)]).rstrip() + ending
        numbers.setdefault(key, count(2))
        taken.add(name.casefold())
        told.append(replace(each, name=name, repeated=times[key] > 1))
    return tuple(told)
