"""Who is calling, from where, and whether they are calling too often."""

import re
from datetime import datetime

from django.conf import settings
from django.http import HttpRequest

from ohno_service.api.http import language
from ohno_service.base import ids, throttle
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
    """Count one request, before anything is read from the database.

    The client's own limit comes first, so what a looping phone is refused does not count against its neighbours.
    """
    words = authorization.split()
    throttle.spend(REQUESTS_PER_TOKEN, ids.digest(words[-1] if words else f"{address} {user_agent}"), now=now)
    throttle.spend(REQUESTS_PER_ADDRESS if words else _WITHOUT_A_TOKEN, address, now=now)


def admit_request(request: HttpRequest, *, now: datetime) -> None:
    sent = request.META
    admit(address_of(request), sent.get("HTTP_AUTHORIZATION", ""), sent.get("HTTP_USER_AGENT", ""), now=now)


def identify(authorization: str, address: str, app_version: str = "", platform: str = "", *, now: datetime) -> Actor:
    """Return who holds this token. A suspended player counts, since they may still read and delete their data."""
    scheme, _, token = authorization.strip().partition(" ")
    if scheme.lower() != "bearer" or not token.strip():
        raise Unauthenticated()
    actor = actors.by_token(token.strip(), address)
    language.note_players(actor.language)
    version = app_version if re.fullmatch(r"[\w.+/ -]{1,40}", app_version, re.ASCII) else ""
    devices.note_use(actor, version, platform=Platform.__members__.get(platform.strip().upper()), now=now)
    return actor


def app_of(request: HttpRequest) -> tuple[str, str]:
    """Return the app's version and its platform, as it sent them."""
    return request.META.get("HTTP_X_APP_VERSION", ""), request.META.get("HTTP_X_APP_PLATFORM", "")


def identify_request(request: HttpRequest, *, now: datetime) -> Actor:
    return identify(request.META.get("HTTP_AUTHORIZATION", ""), address_of(request), *app_of(request), now=now)


def visitor(authorization: str, address: str, *, now: datetime) -> Visitor:
    """Return who is signing in. A token is optional, but a bad one is refused, so that no guest's games are lost."""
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
