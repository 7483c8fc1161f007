"""Authenticating the caller of a request, and applying the rate limits on requests."""

import re
from datetime import datetime

from django.conf import settings
from django.http import HttpRequest

from ohno_service.api.http import language
from ohno_service.base import identity, ids, throttle
from ohno_service.base.errors import Forbidden, Unauthenticated
from ohno_service.base.network import address_of
from ohno_service.base.reasons import Reason
from ohno_service.flows.sign_in import Visitor
from players.accounts.models import Platform
from players.accounts.selectors import actors
from players.accounts.selectors.actors import Actor
from players.accounts.services import devices

# Counted per process, so that no move waits for Redis.
REQUESTS_PER_TOKEN = throttle.Limit("requests", most=settings.LIMITS["client_requests"], seconds=60, shared=False)
REQUESTS_PER_ADDRESS = throttle.Limit("requests from this address", settings.LIMITS["requests"], 60, shared=False)
_WITHOUT_A_TOKEN = throttle.Limit("requests without a token", settings.LIMITS["anonymous_requests"], 60, shared=False)


def admit(address: str, authorization: str, user_agent: str = "", *, now: datetime) -> None:
    """Count a request against the rate limits, and raise RateLimited if it is over one. No query is made.

    The client's own limit is checked first, so that a looping phone's refused requests do not use up the limit that it
    shares with others at its address.
    """
    words = authorization.split()
    throttle.spend(REQUESTS_PER_TOKEN, ids.digest(words[-1] if words else f"{address} {user_agent}"), now=now)
    throttle.spend(REQUESTS_PER_ADDRESS if words else _WITHOUT_A_TOKEN, address, now=now)


def admit_request(request: HttpRequest, *, now: datetime) -> None:
    sent = request.META
    admit(address_of(request), sent.get("HTTP_AUTHORIZATION", ""), sent.get("HTTP_USER_AGENT", ""), now=now)


def identify(authorization: str, address: str, app_version: str = "", platform: str = "", *, now: datetime) -> Actor:
    """Return the actor for an Authorization header and record the device's use, or raise Unauthenticated.

    A suspended player is accepted, since they may still read and delete their data.
    """
    scheme, _, token = authorization.strip().partition(" ")
    if scheme.lower() != "bearer" or not token.strip():
        # A proxy may have stripped the header, so this must not read as a revocation.
        raise Unauthenticated(reason=Reason.NO_TOKEN)
    try:
        actor = actors.by_token(token.strip(), address)
    except Unauthenticated as refusal:
        if refusal.reason is Reason.UNKNOWN_TOKEN and token.strip().startswith(ids.TOKEN_PREFIX):
            identity.note_unknown_token(now=now)
        raise
    language.note_players(actor.language)
    version = app_version if re.fullmatch(r"[\w.+/ -]{1,40}", app_version, re.ASCII) else ""
    devices.note_use(actor, version, platform=Platform.__members__.get(platform.strip().upper()), now=now)
    return actor


def app_of(request: HttpRequest) -> tuple[str, str]:
    """Return the app's version and platform from the request's headers."""
    return request.META.get("HTTP_X_APP_VERSION", ""), request.META.get("HTTP_X_APP_PLATFORM", "")


def identify_request(request: HttpRequest, *, now: datetime) -> Actor:
    return identify(request.META.get("HTTP_AUTHORIZATION", ""), address_of(request), *app_of(request), now=now)


def visitor(authorization: str, address: str, *, now: datetime) -> Visitor:
    """Return the visitor who is signing in, with their actor if they sent a token.

    A bad token is refused and not ignored, because a guest would otherwise sign in without their games.
    """
    if not authorization.strip():
        return Visitor(address, language=language.current())
    actor = in_good_standing(identify(authorization, address, now=now))
    return Visitor(address, actor, authorization.split()[-1], language.current())


def in_good_standing(actor: Actor) -> Actor:
    if actor.suspended:
        raise Forbidden(
            "This player is suspended. Contact the operator, and quote your support code.", reason=Reason.SUSPENDED
        )
    return actor
