"""Checking an identity token from Apple or Google."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import cache
from secrets import token_urlsafe
from typing import Any

import jwt
from django.conf import settings

from ohno_service.base import ids, throttle
from ohno_service.base.errors import Forbidden, InvalidInput, Unavailable
from ohno_service.base.reasons import Reason
from players.sign_in.key_sets import KeySet, NoKeys
from players.sign_in.models import Nonce, Provider

NONCE_LIFE = timedelta(minutes=15)
LEEWAY = timedelta(minutes=1)
KEYS_LIFE_SECONDS = 3600
KEYS_TIMEOUT_SECONDS = 3
STEPS = throttle.by_address("sign-ins with a provider", "provider_steps", 3600)


@dataclass(frozen=True, slots=True)
class SignInNonce:
    """Ties one identity token to one sign-in."""

    nonce: str
    """Give it, or its SHA-256 in hexadecimal, to the provider. It works once, for 15 minutes."""
    providers: tuple[Provider, ...]
    """The providers that this server is set up for."""


@dataclass(frozen=True, slots=True)
class Claim:
    provider: Provider
    subject: str
    client_id: str


def new_nonce(*, address: str, now: datetime) -> SignInNonce:
    throttle.spend(STEPS, address, now=now)
    nonce = token_urlsafe(24)
    Nonce.objects.create(digest=ids.digest(nonce), expires_at=now + NONCE_LIFE)
    return SignInNonce(nonce, tuple(each for each in Provider if each in settings.SIGN_IN_PROVIDERS))


def verify(provider: Provider, id_token: str, nonce: str, *, address: str, now: datetime) -> Claim:
    """Check an identity token and that it was made for this nonce, and return whom it names.

    It may fetch the provider's keys, so call it outside a transaction. Then `use_up` the nonce inside one.
    """
    throttle.spend(STEPS, address, now=now)
    claims = read_token(provider, id_token, "exp", "sub", "nonce")
    if not 0 < len(claims["sub"]) <= 255:
        raise InvalidInput(
            "The identity token must name one app and one user.", reason=Reason.SIGN_IN_FAILED, field="id_token"
        )
    if claims["nonce"] not in (nonce, ids.digest(nonce)):
        raise InvalidInput(
            "The identity token was made for another nonce.", reason=Reason.SIGN_IN_FAILED, field="nonce"
        )
    return Claim(provider, claims["sub"], claims["aud"])


def use_up(nonce: str, *, now: datetime) -> None:
    if not Nonce.objects.filter(digest=ids.digest(nonce), expires_at__gt=now).delete()[0]:
        raise InvalidInput(
            "That nonce is unknown, used or out of date. Ask for a new one.",
            reason=Reason.SIGN_IN_FAILED,
            field="nonce",
        )


def read_token(signer: Provider, token: str, *required: str) -> dict[str, Any]:
    """Return the claims of a token that the provider signed for one of our apps. It may fetch the provider's keys."""
    if signer not in settings.SIGN_IN_PROVIDERS:
        raise Forbidden(
            f"This server is not set up for signing in with {signer.title()}.",
            reason=Reason.SIGN_IN_NOT_OFFERED,
            field="provider",
        )
    provider, id_token = settings.SIGN_IN_PROVIDERS[signer], token.strip()
    try:
        claims = jwt.decode(
            id_token,
            _keys(provider["keys_url"]).get(jwt.get_unverified_header(id_token).get("kid"), KEYS_LIFE_SECONDS).key,
            algorithms=["RS256"],
            audience=provider["client_ids"],
            issuer=provider["issuers"],
            leeway=LEEWAY,
            options={"require": ["iss", "aud", *required]},
        )
    except NoKeys:
        raise Unavailable("The provider's keys cannot be fetched just now. Try again shortly.") from None
    except (jwt.PyJWTError, ValueError, TypeError) as error:
        raise InvalidInput(
            f"The identity token is not valid ({type(error).__name__}).", reason=Reason.SIGN_IN_FAILED, field="id_token"
        ) from None
    if not isinstance(claims["aud"], str):
        raise InvalidInput(
            "The identity token must name one app and one user.", reason=Reason.SIGN_IN_FAILED, field="id_token"
        )
    return claims


@cache
def _keys(url: str) -> KeySet:
    return KeySet(url, KEYS_TIMEOUT_SECONDS)
