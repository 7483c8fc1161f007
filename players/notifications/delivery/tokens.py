"""Checks on the push tokens and Web Push subscriptions that clients send."""

import base64
import re

from cryptography.hazmat.primitives.asymmetric import ec
from django.conf import settings

from ohno_service.base.errors import InvalidInput
from players.notifications.channels import Channel

MAX_TOKEN_LENGTH = 4096

_FORMS = {
    Channel.FCM: (r"[\w:.-]{20,}", "An FCM token has at least 20 letters, digits and the signs : . _ -"),
    Channel.APNS: (r"(?:[0-9a-f]{2}){16,256}", "An APNs token is 16 to 256 bytes, written in hexadecimal."),
    Channel.EXPO: (r"Expo(?:nent)?PushToken\[[\w:.+/=-]{1,200}\]", "An Expo token looks like ExponentPushToken[...]."),
}
# Stricter than a URL parser, so that this check and the HTTP client cannot disagree about the host.
_ENDPOINT = re.compile(r"https://([a-z0-9-]+(?:\.[a-z0-9-]+)*)(:[0-9]{1,5})?(/[!$-\[\]-~]*)", re.ASCII | re.IGNORECASE)


def clean_token(channel: Channel, typed: str) -> str:
    if channel is Channel.EMAIL:
        raise InvalidInput(
            "EMAIL is not a push channel. Mail goes to the account's confirmed address.", field="channel"
        )
    if len(typed) > MAX_TOKEN_LENGTH:
        raise InvalidInput(f"A push token has at most {MAX_TOKEN_LENGTH} characters.", field="token")
    token = _trim(typed)
    if channel is Channel.WEB_PUSH:
        return _clean_endpoint(token)
    if channel is Channel.APNS:
        token = "".join(token.strip("<>").lower().split())  # As iOS prints it: <0a1b2c3d 4e5f...>
    form, complaint = _FORMS[channel]
    if not re.fullmatch(form, token, re.ASCII):
        raise InvalidInput(complaint, field="token")
    return token


def clean_keys(channel: Channel, p256dh: str | None, auth: str | None) -> tuple[str, str]:
    if channel is not Channel.WEB_PUSH:
        if p256dh or auth:
            raise InvalidInput("p256dh and auth belong to WEB_PUSH alone.")
        return "", ""
    point, secret = _decode(p256dh, "p256dh", 65), _decode(auth, "auth", 16)
    try:
        ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), point)
    except ValueError:
        raise InvalidInput("p256dh is not a P-256 public key.", field="p256dh") from None
    return encode(point), encode(secret)


def known_origin(endpoint: str) -> str | None:
    """Return the endpoint's origin, or None unless it is an HTTPS address of a push service that is allowed."""
    if not (parts := _ENDPOINT.fullmatch(endpoint)):
        return None
    host = (parts[1].lower() + (parts[2] or "")).removesuffix(":443")
    for known in settings.WEB_PUSH_HOSTS:
        if host == known or (known.startswith("*.") and host.endswith(known[1:])):
            return f"https://{host}"
    return None


def encode(raw: bytes) -> str:
    return base64.urlsafe_b64encode(raw).decode().rstrip("=")


def _clean_endpoint(endpoint: str) -> str:
    if not (origin := known_origin(endpoint)):
        hosts = ", ".join(settings.WEB_PUSH_HOSTS)
        raise InvalidInput(
            f"A Web Push endpoint must be an HTTPS address of a known push service: {hosts}.", field="token"
        )
    return f"{origin}/{endpoint.split('/', 3)[3]}"


def _decode(typed: str | None, field: str, length: int) -> bytes:
    try:
        plain = _trim(typed or "").rstrip("=")
        raw = base64.b64decode(plain + "=" * (-len(plain) % 4), altchars="-_", validate=True)
    except ValueError:
        raw = b""
    if len(raw) != length:
        raise InvalidInput(f"Web Push needs the subscription's {field}: {length} bytes in base64url.", field=field)
    return raw


def _trim(typed: str) -> str:
    return typed.replace("\N{ZERO WIDTH NO-BREAK SPACE}", "").strip()
