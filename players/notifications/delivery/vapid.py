"""The key with which this server names itself to Web Push services (RFC 8292)."""

from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import lru_cache

import jwt
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from django.conf import settings

from ohno_service.base import encryption
from ohno_service.base.models import ServiceState
from players.notifications.delivery import tokens
from players.notifications.transports.credentials import Credential

CLAIM_LIFE = timedelta(hours=12)


@dataclass(frozen=True, slots=True)
class WebPushKey:
    """What a browser needs in order to subscribe."""

    public_key: str | None
    """The `applicationServerKey` for `pushManager.subscribe`, in base64url. Null while Web Push is off."""


def web_push_key() -> WebPushKey:
    return WebPushKey(_public(_private(key_number())) if settings.WEB_PUSH else None)


def key_number() -> int:
    """Return the private number of the VAPID key in use.

    Every browser's subscription is tied to this key. A key that was derived from an earlier secret key is therefore
    stored, and stays in use.
    """
    if not settings.VAPID_KEY_IS_GIVEN:
        with suppress(encryption.EncryptedWithAnotherKey):
            if kept := ServiceState.objects.values_list("vapid_key", flat=True).first():
                return int.from_bytes(encryption.decrypt(kept))
    return settings.VAPID_PRIVATE_KEY


def authorization(origin: str, *, now: datetime, key: int) -> str:
    """Return the VAPID Authorization header for a push service.

    It stays the same for hours, because Apple asks that it be renewed no more than hourly.
    """
    held = _held(origin, key, settings.VAPID_CONTACT)
    return held.get(now)


@lru_cache(maxsize=256)
def _held(origin: str, number: int, contact: str) -> Credential:
    def sign(now: datetime) -> tuple[str, datetime]:
        key, claims = _private(number), {"aud": origin, "exp": now + CLAIM_LIFE, "sub": contact}
        return f"vapid t={jwt.encode(claims, key, 'ES256')}, k={_public(key)}", now + CLAIM_LIFE / 2

    return Credential(sign)


def _private(number: int) -> ec.EllipticCurvePrivateKey:
    return ec.derive_private_key(number, ec.SECP256R1())


def _public(key: ec.EllipticCurvePrivateKey) -> str:
    return tokens.encode(key.public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint))
