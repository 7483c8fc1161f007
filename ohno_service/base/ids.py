"""Random ids, tokens and short codes, and reading them back as people type them."""

import hashlib
import re
import secrets
import unicodedata
from urllib.parse import unquote
from uuid import UUID

from ohno_service.base.errors import NotFound

# Crockford's base 32: no I, L, O or U.
ALPHABET = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
_LOOK_ALIKES = str.maketrans("OIL", "011", "\N{MINUS SIGN}")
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


def read_code(typed: str) -> str:
    """Return a typed code in its standard form, or "" if it cannot be a code.

    It ignores case, spaces, dashes, invisible marks, the digits' script and a link around the code.
    """
    if len(typed) > _MAX_TYPED_LENGTH:
        return ""
    linked = re.search(r"/join/([^/?#\s]+)", typed, re.IGNORECASE)
    plain = ascii_digits(unquote(linked[1]) if linked else typed).upper().translate(_LOOK_ALIKES)
    code = "".join(c for c in plain if not c.isspace() and unicodedata.category(c) not in {"Pd", "Cf"})
    return code if set(code) <= set(ALPHABET) else ""
