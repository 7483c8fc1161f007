"""Encrypting the few secrets that the database has to hold, so that a backup alone gives none away.

An encrypted value is `$TAG$TEXT`, where the tag tells which secret key encrypted it.
AES-SIV adds only 16 bytes, so a TOTP key still fits django-otp's column.
"""

import base64

from cryptography.hazmat.primitives.ciphers.aead import AESSIV
from django.conf import settings
from django.utils.crypto import salted_hmac

MARK = "$"


class EncryptedWithAnotherKey(Exception):
    """Raised for a value that was encrypted with a key that is neither OHNO_SECRET_KEY nor in OHNO_OLD_SECRET_KEYS."""


def secret_keys() -> list[str]:
    """Return the current secret key, and then the old ones."""
    return [settings.SECRET_KEY, *settings.SECRET_KEY_FALLBACKS]


def prefix(key: str | None = None) -> str:
    """Return the prefix of every value that is encrypted with `key`, or by default with the current secret key."""
    return f"{MARK}{salted_hmac('ohno.seal-tag', '', key, algorithm='sha256').hexdigest()[:8]}{MARK}"


def encrypt(plain: bytes) -> str:
    return prefix() + base64.urlsafe_b64encode(_cipher().encrypt(plain, None)).decode() if plain else ""


def decrypt(encrypted: str) -> bytes:
    if not encrypted:
        return b""
    for key in secret_keys():
        if encrypted.startswith(prefix(key)):
            return _cipher(key).decrypt(base64.urlsafe_b64decode(encrypted.rpartition(MARK)[2]), None)
    raise EncryptedWithAnotherKey


def _cipher(key: str | None = None) -> AESSIV:
    return AESSIV(salted_hmac("ohno.seal", "", key, algorithm="sha512").digest())
