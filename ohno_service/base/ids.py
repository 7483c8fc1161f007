"""Random ids, tokens and short codes, and reading them back as people type them."""

import hashlib
import secrets
import unicodedata
from uuid import UUID

from ohno_service.base.errors import NotFound

# Crockford's base 32: no I, L, O or U.
ALPHABET = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
_LOOK_ALIKES = str.maketrans("OIL", "011", "\N{MINUS SIGN}")
_MAX_TYPED_LENGTH = 100


def parse(text: str | UUID, what: str) -> UUID:
    """A junk id is just an id that names nothing."""
    try:
        return text if isinstance(text, UUID) else UUID(text.strip())
    except ValueError:
        raise NotFound(f"There is no such {what}.") from None


def new_token() -> str:
    return f"ohno_{secrets.token_urlsafe(32)}"


def digest(secret: str) -> str:
    return hashlib.sha256(secret.encode(errors="surrogatepass")).hexdigest()


def new_code(length: int = 8) -> str:
    return "".join(secrets.choice(ALPHABET) for _ in range(length))


def read_code(typed: str) -> str:
    """Ignore case, spaces, dashes and invisible marks. Gives "" for what cannot be a code."""
    if len(typed) > _MAX_TYPED_LENGTH:
        return ""
    plain = unicodedata.normalize("NFKC", typed).upper().translate(_LOOK_ALIKES)
    code = "".join(c for c in plain if not c.isspace() and unicodedata.category(c) not in {"Pd", "Cf"})
    return code if set(code) <= set(ALPHABET) else ""
