"""Finding a class list's row of headings, and its name columns, in English, Spanish, French and German."""

import unicodedata
from dataclasses import dataclass

import regex

from players.groups.register.table import Row

_LOOKED_AT = 12

# A heading is made of these words alone. F is a first name, L a last name, N either or both, and W the pupil.
_WORD = regex.compile(
    r"(?:(?<F>(?:first|given|christian|fore|preferred|display) ?names?|first|prenoms?|vornamen?|rufname|nombre de pila)"
    r"|(?<L>(?:last|family|sur) ?names?|last|nom de famille|nachnamen?|familienname|zuname|apellidos?)"
    r"|(?<N>(?:schuler)?names?|namen|noms?|nombres?)"
    r"|(?<W>pupils?|students?|child|children|learners?|alumn[oa]s?|estudiantes?|eleves?|enfants?|schue?ler(?:in(?:nen)?)?"
    r"|kind(?:e[rs])?)"
    r"|legal|full|required|complet|completo|premier|primer|segundo|[mp]aterno|[12](?:o|er)?(?= ape)|(?<=do )[12]"
    r"|and|y|et|und|of|de[ls]?|l|s|a|as|in|innen)(?: |$)"
)
# These are last names too, so one of them alone does not make a heading.
_ALSO_NAMES = {"last", "child", "kind", "kinder"}
_HUMP, _ACCENT, _PLAIN_WORD = map(regex.compile, (r"(?<=\p{Ll})(?=\p{Lu})", r"\p{M}", r"[\p{L}\d]+"))


@dataclass(frozen=True, slots=True)
class Heading:
    row: int
    columns: tuple[int, ...]
    """The columns that make up a name, first name first."""
    surname_first: bool
    """Whether one cell holds a last name and then a first name."""
    is_whole: bool
    """Whether it says that these columns hold both a first and a last name."""
    has_rivals: bool
    """Whether other columns are headed as these are."""


def key(text: str) -> str:
    """Return text as its words, in lower case and with no accents."""
    bare = _ACCENT.sub("", unicodedata.normalize("NFKD", _HUMP.sub(" ", text)).casefold())
    return " ".join(_PLAIN_WORD.findall(bare))


def find(rows: list[Row]) -> Heading | None:
    """Return the row near the top that names most name columns. A word that fills a column is no heading."""
    best: tuple[int, dict[int, str]] = (0, {})
    for place, row in enumerate(rows[:-1][:_LOOKED_AT] or rows):
        below = [other.cells for other in rows[place + 1 : place + _LOOKED_AT] if other.cells != row.cells]
        kinds = {
            at: kind
            for at, cell in enumerate(row.cells)
            if (kind := _kind(cell)) and not any(other[at : at + 1] == (cell,) for other in below)
        }
        is_below_data = any(other.filled > 1 and ":" not in other.cells[0] for other in rows[:place])
        clear = sum(is_one(row.cells[at]) for at in kinds)
        is_clear = clear > 1 or (not is_below_data and (clear or len(kinds) > 1))
        if is_clear and len(kinds) > len(best[1]):
            best = (place, kinds)
    return _of_kinds(rows, *best) if best[1] else None


def is_one(cell: str) -> bool:
    return bool(_kind(cell)) and key(cell) not in _ALSO_NAMES


def _kind(cell: str) -> str:
    """Return the letters for a heading's words, such as "LF" for `Surname, Forename`, or "" if it names no name."""
    text, kind, place = key(cell[:80]), "", 0
    while found := _WORD.match(text, place):
        kind, place = kind + (found.lastgroup or ""), found.end()
    return (kind.replace("W", "") or kind[:1]) if place == len(text) else ""


def _of_kinds(rows: list[Row], place: int, kinds: dict[int, str]) -> Heading:
    first, last, name = ([at for at, kind in kinds.items() if kind == letter] for letter in "FLN")
    words = [key(rows[place].cells[at]) for at in kinds]
    has_twins = len(set(words)) < len(words)
    # Spanish lists have a column for each of two last names.
    last = last[:2] if last and "apellido" in key(rows[place].cells[last[0]]) else last[:1]
    # A plain "Name" is the last name beside "Vorname", and the first beside "Apellidos".
    if len(columns := (*(first or name)[:1], *(last or name[:1] * bool(first)))) > 1 and (first or name):
        return Heading(place, columns, False, True, has_twins)
    column = max(kinds, key=lambda at: (len(kinds[at]), kinds[at] == "N"))
    kind = kinds[column]
    return Heading(place, (column,), kind[:2] in ("LF", "LN", "NF"), len(kind) > 1, len(kinds) > 1)
