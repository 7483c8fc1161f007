"""The key with which this server names itself to Web Push services (RFC 8292)."""

from dataclasses import dataclass
from datetime import datetime, timedelta

import jwt
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from django.conf import settings

from players.notifications import tokens

CLAIM_LIFE = timedelta(hours=12)


@dataclass(frozen=True, slots=True)
class WebPushKey:
    """What a browser needs in order to subscribe."""

    public_key: str | None
    """The `applicationServerKey` for `pushManager.subscribe`, in base64url. Null while Web Push is off."""


def web_push_key() -> WebPushKey:
    return WebPushKey(_public(_private()) if settings.WEB_PUSH else None)


def authorization(origin: str, *, now: datetime) -> str:
    key = _private()
    claims = {"aud": origin, "exp": now + CLAIM_LIFE, "sub": settings.VAPID_CONTACT}
    return f"vapid t={jwt.encode(claims, key, 'ES256')}, k={_public(key)}"


def _private() -> ec.EllipticCurvePrivateKey:
    return ec.derive_private_key(settings.VAPID_PRIVATE_KEY, ec.SECP256R1())


def _public(key: ec.EllipticCurvePrivateKey) -> str:
    return tokens.encode(key.public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint))
