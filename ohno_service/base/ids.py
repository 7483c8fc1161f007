"""Random ids, tokens and short codes, and reading them back as people type them."""

import hashlib
import secrets
import unicodedata
from urllib.parse import unquote
from uuid import UUID

import regex

from ohno_service.base.errors import NotFound

# Crockford's base 32: no I, L, O or U.
ALPHABET = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
_LOOK_ALIKES = str.maketrans("OIL", "011")
_GAP = r"[\s\p{Pd}\N{MINUS SIGN}]"
# An invite link's code ends after its eighth character. Failing that, it runs to the end of its part of the path.
_LINK = regex.compile(rf"/join/((?:{_GAP}*[0-9a-z]){{8}}(?![0-9a-z])|[^/?#\s]+)", regex.IGNORECASE)
_MAX_TYPED_LENGTH = 2000
TOKEN_PREFIX = "ohno_"


def parse(text: str | UUID, what: str) -> UUID:
    """Parse a UUID. A malformed id raises NotFound, just as an id that names nothing does."""
    try:
        return text if isinstance(text, UUID) else UUID(text.strip())
    except ValueError:
        raise NotFound(f"There is no such {what}.") from None


def new_token() -> str:
    return f"{TOKEN_PREFIX}{secrets.token_urlsafe(32)}"


def digest(secret: str) -> str:
    return hashlib.sha256(secret.encode(errors="surrogatepass")).hexdigest()


def new_code(length: int = 8) -> str:
    return "".join(secrets.choice(ALPHABET) for _ in range(length))


def ascii_digits(typed: str) -> str:
    return "".join(str(unicodedata.decimal(c, c)) for c in unicodedata.normalize("NFKC", typed))


def read_code(typed: str, *, length: int | None = None) -> str:
    """Return a typed or pasted code in its standard form, or "" if it cannot be a code.

    It ignores case, spaces, dashes, invisible marks, the digits' script, punctuation around the code, and any text
    around an invite link. Given the code's `length`, it also finds the code in a sentence that holds just one.
    """
    if len(typed) > _MAX_TYPED_LENGTH:
        return ""
    plain = regex.sub(r"\p{Cf}", "", ascii_digits(unquote(typed)))
    if linked := _LINK.search(plain):
        return _standard(linked[1])
    whole = _standard(plain)
    if length and len(whole) != length and len(found := _as_issued(plain, length)) == 1:
        return found.pop()
    return whole


def _standard(plain: str) -> str:
    inside = regex.search(r"[\p{L}\p{N}](.*[\p{L}\p{N}])?", plain, regex.DOTALL)
    code = regex.sub(_GAP, "", inside[0]).upper().translate(_LOOK_ALIKES) if inside else ""
    return code if set(code) <= set(ALPHABET) else ""


def _as_issued(sentence: str, length: int) -> set[str]:
    """Return the codes in a sentence, whether written whole or in two halves.

    Only capitals are matched, or most words would count as codes.
    """
    half = f"[{ALPHABET}]{{{length // 2}}}"
    found = regex.findall(rf"(?<![0-9A-Za-z]){half}{_GAP}?{half}(?![0-9A-Za-z])", sentence, overlapped=True)
    return set(map(_standard, found))
