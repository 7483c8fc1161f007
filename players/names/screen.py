"""Detecting names that strangers should not see, because they hold contact details or an offensive word.

It prefers false alarms to misses. They cost little: no name is refused, and those who know the player still see it.
"""

import json
import unicodedata
from functools import cache, lru_cache
from importlib.metadata import distribution
from itertools import groupby
from pathlib import Path

import regex
from django.conf import settings

from ohno_service.base import ids

_LANGUAGES = ("english", "german", "spanish", "french")
# Entries of those lists that are also everyday words, names or initials in one of our languages.
_HARMLESS = """peter mose cono con concha dick lolita bitte bite trio rosette mufti martillo infierno bosser cailler
    gerbe gerber veuve tanche teuf drague folle schiesser hooker santorum twinkie hardcore domination escort quim
    bs mf sm xx"""
_ALSO_OFFENSIVE = "idiot idiote moron stupid fag whore hitler scheiss missgeburt puto pendejo nique"
# Any longer word counts inside another word too. These are short, but no ordinary name holds them.
_LONGEST_WHOLE_WORD = 7
_ANYWHERE = "fuck bitch asshole faggot nigger wichser connard"

_PHRASE_LENGTHS = range(1, 7)

_INVISIBLE = regex.compile(r"[\p{M}\p{Cf}\p{Default_Ignorable_Code_Point}]")
_WORD = regex.compile(r"[\p{L}\p{So}]+")
_BETWEEN_WORDS = regex.compile(r"(?<=\p{Ll})(?=\p{Lu})|(?=\p{So})|(?<=\p{So})")
_STRETCHED = regex.compile(r"(.)\1{2,}")
_AS_LETTERS = str.maketrans("013457@$!", "oieastasi")
# Cyrillic and Greek letters that look like Latin ones.
_AS_LATIN = str.maketrans("\u0430\u0441\u0435\u0456\u043a\u043e\u0440\u0455\u0443\u0445\u03b9\u03bf", "aceikopsyxio")

_ENDINGS = "com|net|org|info|biz|app|dev|xyz|site|online|link|club|shop|io|gg|tv|me|ly|co|de|es|fr|uk|eu|at|ch|ru|us"
_APPS = "snapchat|instagram|insta|tiktok|discord|whatsapp|telegram|facebook|youtube|twitch|onlyfans|kik|gmail|hotmail"
_STREETS = "street|st|road|rd|avenue|ave|lane|drive|boulevard|blvd|rue|chemin|allee|impasse|calle|avenida|plaza|paseo"
_CONTACT = regex.compile(
    rf"""(?:\d[^\p{{L}}\d]*){{6}}                                             # A phone number.
    | @\s*\w{{2}} | \w\#\d{{4}} | [(\[]at[)\]]                                # An email address, or a handle.
    | (?<!\p{{L}})(?:{_APPS})(?!\p{{L}}) | \b(?:snap|sc|ig|fb|tt|yt)\s*[:=]\s*\w
    | :// | \bwww\b | \w\.\p{{L}}{{2,}}/ | \w[.\u3002](?:{_ENDINGS})\b         # A link.
    | (?:\s\.|\.\s|\W(?:dot|punkt|punto|point)\W)\s*(?:com|net|org)\b
    | \d.*\b(?:{_STREETS})\b | \b(?:{_STREETS})\s.*\s\d                      # A street with a number.
    | (?:strasse|str\.|weg|gasse|platz|allee)\s*\d{{1,3}}(?!\d)
    """,
    regex.VERBOSE,
)


def is_unfit(name: str) -> bool:
    """Return whether strangers must see the made-up name in place of this one. The result is cached for each name."""
    return _judge(name, settings.BLOCKED_WORDS)


@lru_cache(maxsize=16384)
def _judge(name: str, own_words: tuple[str, ...]) -> bool:
    plain = _plain(name)
    if _CONTACT.search(plain.casefold()):
        return True
    whole, anywhere = _lists(own_words)
    for spelling in {plain, _BETWEEN_WORDS.sub(" ", plain)}:
        text = spelling.casefold().translate(_AS_LATIN)
        for each in {text, _unleet(text), _STRETCHED.sub(r"\1", text), _STRETCHED.sub(r"\1\1", text)}:
            words = _words(each)
            runs = {" ".join(words[at : at + count]) for at in range(len(words)) for count in _PHRASE_LENGTHS}
            if not whole.isdisjoint(runs) or any(anywhere.search(word) for word in words):
                return True
    return False


def _plain(text: str) -> str:
    return _INVISIBLE.sub("", unicodedata.normalize("NFKD", ids.ascii_digits(text)))


def _unleet(text: str) -> str:
    """Read digits and signs as the letters that they look like, in each word that has a letter."""
    return " ".join(word.translate(_AS_LETTERS) if any(map(str.isalpha, word)) else word for word in text.split())


def _words(text: str) -> list[str]:
    """Split a text into words. Letters that stand alone are joined, so that spelling a word out does not hide it."""
    found: list[str] = []
    for alone, run in groupby(_WORD.findall(text), lambda word: len(word) == 1 and word.isalpha()):
        found += ("" if alone else " ").join(run).split()
    return found


@cache
def _lists(own_words: tuple[str, ...]) -> tuple[frozenset[str], "regex.Pattern[str]"]:
    """Return the words and phrases that count when whole, and a pattern for those that count anywhere.

    The package's files are read without importing it, which would load all its filters into every process.
    """
    folder = Path(str(distribution("glin-profanity").locate_file("glin_profanity/data/dictionaries")))
    listed = [word for each in _LANGUAGES for word in json.loads((folder / f"{each}.json").read_text("utf-8"))["words"]]

    def standard(entry: str) -> str:
        return " ".join(_words(_unleet(_plain(entry).casefold().translate(_AS_LATIN))))

    known = {standard(each) for each in (*listed, *_ALSO_OFFENSIVE.split())} - set(_HARMLESS.split())
    joined = {each.replace(" ", "") for each in known}
    long = sorted(each for each in joined if len(each) > _LONGEST_WHOLE_WORD)
    own = {form for each in map(standard, own_words) for form in (each, each.replace(" ", ""))}
    return frozenset(known | own), regex.compile(r"\L<words>", words=[*long, *_ANYWHERE.split()])
