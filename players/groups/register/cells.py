"""Finding the name in one cell of a class list."""

import regex

from ohno_service.base.errors import InvalidInput
from ohno_service.base.text import clean_name
from players.groups.register.headings import key

_NUMBERING = regex.compile(r"(?:[^\p{L}\d<]++|\d{1,3}(?:[.):\u00ba\u00b0-]|(?= ))|[a-z]\))*+")
# A name ends before a digit, an address, a bracket, a second line, or a dash that stands alone.
_END = regex.compile(r"(?<!\S)[^\s\d@]*+[\d@]|(?<!\S)\S+://|(?<!\S)www\.| ?[(\[\n;:|=*#]| [\p{Pd}/] ")
_QUOTES = " ,\"'\u2018\u2019\u201c\u201d\u201e\u00ab\u00bb"
_PARTICLE = regex.compile(
    r"(?:d[aeiou]s?|de[lnr]|della|l[aeo]s?|v[ao]n|te[nr]|zu|y|e|i|al|el|bint?i?|ibn|ap|ben)\b|.\W"
)
_TITLE = regex.compile(
    r"\b(?:class|classe|clase|klasse|\w*liste?|register|year|grade|groupe?|grupo|gruppe|curso|room|\w*schule|school"
    r"|ecole|colegio|total|gesamt|page|seite|pupils|students|teacher|girls|boys|mrs?|ms|miss|frau|herr|mme|sra?|n a)\b"
)
_NO_PUPIL = regex.compile(r"(?i)teacher|staff|aide|parent|lehrer(?:in)?|enseignante?|profesora?|\D+: ?\d+")
_MOST_WORDS = 4


def name_in(cell: str) -> tuple[str, bool]:
    """Return the name that a cell begins with, and whether nothing was cut off after it.

    A small number after a name stays, since it may tell two children apart.
    """
    start = _NUMBERING.match(cell)
    text = cell[start.end() if start else 0 :]
    end = _END.search(text)
    if end and end.start() and regex.fullmatch(r"\d{1,2}", text[end.start() :]):
        end = None
    name = text[: end.start() if end else None].strip(_QUOTES)
    return (name, not end) if regex.search(r"\p{L}", name) else ("", True)


def is_wordy(cell: str) -> bool:
    """Return whether a cell could be a name, or a part of one. A single letter is taken for a code."""
    name, is_all = name_in(cell)
    return is_all and not regex.fullmatch(r"\p{Latin}?", name)


def may_hold_more(name: str) -> bool:
    """Return whether a name looks as if a number or a note had been added to it."""
    words = [word for word in name.replace(",", " ").split() if not _PARTICLE.match(word) or word[0].isupper()]
    has_a_note = name[:1].isupper() and any(word.islower() for word in words)
    return has_a_note or bool(regex.search(r"[\d&+]", name)) or len(words) > _MOST_WORDS


def may_be_a_title(name: str) -> bool:
    return bool(_TITLE.search(key(name)))


def marks_no_pupil(cell: str) -> bool:
    """Return whether a cell holds an adult's role, or a total."""
    return bool(_NO_PUPIL.fullmatch(cell))


def turned_round(name: str, *, only_at_a_comma: bool) -> str:
    """Put the first name first: what follows a comma, or follows the words in capitals, or else the last word."""
    last, comma, first = name.partition(",")
    if comma or only_at_a_comma:
        return f"{first} {last}"
    words = name.split()
    split = next((at for at, word in enumerate(words) if not word.isupper()), 0) or len(words) - 1
    return " ".join(words[split:] + words[:split])


def fitted(name: str) -> str:
    """Return a valid display name, or "". A name that is too long loses words from its end, up to half of them."""
    words = name.replace(",", " ").split()
    for kept in range(len(words), (len(words) - 1) // 2, -1)[:5]:
        try:
            return clean_name(" ".join(words[:kept]))
        except InvalidInput:
            continue
    return ""
