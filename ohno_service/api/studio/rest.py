"""The routes of the server API under /api/v1/server, which has its own OpenAPI document."""

import json
import re
from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property, partial, wraps
from inspect import signature
from typing import Annotated, Any, get_type_hints

from django.http import HttpRequest, HttpResponse
from django.utils.crypto import salted_hmac
from ninja import NinjaAPI, Swagger
from ninja.params import models as params
from ninja.params.functions import Path, Query
from ninja.security import HttpBearer
from pydantic import BeforeValidator

from ohno_service import __version__
from ohno_service.api import shapes
from ohno_service.api.http import auth, idempotency
from ohno_service.api.http.bodies import retry_key
from ohno_service.api.rest import openapi, root, routing
from ohno_service.api.rest.inputs import CURSOR as NEXT
from ohno_service.api.rest.inputs import LIMIT, RETRY_KEY, Body, Bool, Int
from ohno_service.base import ids, network, text, throttle
from ohno_service.base.errors import InvalidInput
from ohno_service.studio.events import EventType
from ohno_service.studio.models import ServerKey
from ohno_service.studio.services import accounts, feed, keys, results, webhooks
from ohno_service.studio.services.accounts import StudioChanges, StudioPlayer
from ohno_service.studio.services.feed import Events
from ohno_service.studio.services.results import StudioGames
from ohno_service.studio.services.webhooks import WebhookView, WebhookWithSecret
from players.accounts.services.devices import SignedIn
from players.accounts.services.profiles import Changes

PREFIX = "/api/v1/server/"
EXTERNAL_ID: Any = Path(..., description="The studio's own id for the player. Letter case matters. Use no address.")
WEBHOOK_ID: Any = Path(..., description="The webhook's id.")
CURSOR: Any = Query(None, description="The `cursor` of the page before. Without it, the oldest that are kept.")

_shapes: dict[str, Any] = {}


class Request(HttpRequest):
    """A request with the attributes that are set before a route runs: the server key and the time."""

    auth: ServerKey
    now: datetime


class Key(HttpBearer):
    def __call__(self, request: Any) -> ServerKey:
        return self.authenticate(request, "")

    def authenticate(self, request: Any, token: str) -> ServerKey:
        return keys.identify(request.META.get("HTTP_AUTHORIZATION", ""), now=request.now)


class _Api(NinjaAPI):
    def get_openapi_schema(self, **options: Any) -> Any:
        return self._document

    @cached_property
    def _document(self) -> dict[str, Any]:
        root.model_responses(self, {name: {200: each} if each else {204: None} for name, each in _shapes.items()})
        written = json.dumps(super().get_openapi_schema(path_prefix=PREFIX))
        document: dict[str, Any] = json.loads(re.sub(rf'"({openapi.REF})?([A-Z]\w+)View"', r'"\1\2"', written))
        schemas = document["components"]["schemas"]
        for shape in {inner for each in _shapes.values() for inner in openapi.dataclasses_in(each)}:
            openapi.describe(schemas[shapes.public_name(shape)], shapes.public_name(shape), shape)
        document["components"]["schemas"] = dict(sorted({**schemas, "Problem": openapi.PROBLEM}.items()))
        for operation in (each for path in document["paths"].values() for each in path.values()):
            operation["responses"] |= {"4XX": openapi.REFUSED, "503": openapi.REFUSED}
        return document


api = _Api(
    title="Oh NO! for a studio's server",
    version=__version__,
    description="`ohno server_key NAME` makes a key. Never put one in an app. Every write is safe to send twice.",
    urls_namespace="server",
    auth=Key(),
    parser=root.BodyParser(),
    docs=Swagger(settings={"validatorUrl": None}),
)
api._exception_handlers = root.api._exception_handlers


def route(method: str, path: str, tag: str) -> Callable[[Callable[..., Any]], None]:
    """Add a route whose return annotation is its response: None gives 204, and anything else JSON."""

    def add(work: Callable[..., Any]) -> None:
        returned = get_type_hints(work)["return"]
        shape = _shapes[work.__name__] = None if returned is type(None) else returned
        known = [name for name, each in signature(work).parameters.items() if isinstance(each.default, params.Query)]

        @wraps(work)
        def view(request: Request, **arguments: Any) -> HttpResponse:
            if unknown := next((name[:40] for name in request.GET if name not in known), None):
                takes = " and ".join(known) or "none"
                raise InvalidInput(f"{unknown} is no query parameter here. This route takes {takes}.", field=unknown)
            result = work(request, **arguments)
            return routing.json_response(shapes.writer(shape), result) if shape else HttpResponse(status=204)

        api.api_operation([method], path, operation_id=work.__name__, tags=[tag])(view)

    return add


class PlayerInput(Body):
    """What to set. Whatever is left out stays as it is."""

    display_name: str | None = None
    """Up to 40 characters. A new player without one gets a made-up name. The same name again changes nothing."""
    birth_year: Int | None = None
    """A child's year gives the player a young guest's protections. Null for none."""
    language: str | None = None
    """A tag such as `en` or `pt-br`."""
    is_parent: Bool | None = None
    """True vouches for an adult, who may then do what a confirmed address allows."""
    app_data: dict[str, Any] | None = None
    """`Me.app_data`. PUT replaces it whole, and PATCH merges. At most 4,096 bytes of JSON. Null empties it."""
    family_data: dict[str, Any] | None = None
    """Like `app_data`, but the player's children get it too, in `Me.family_data`."""
    email: str | None = None
    """An address that you have verified. It gets mail, and signs in as this player. Null removes their address."""
    time_zone: str | None = None
    """An IANA name such as `Europe/Paris`."""

    def changes(self) -> StudioChanges:
        settings = Changes(
            display_name=self.given("display_name"),
            birth_year=self.given("birth_year", nullable=True),
            language=self.given("language"),
            time_zone=self.given("time_zone"),
        )
        nullable = {name: self.given(name, nullable=True) for name in ("email", "app_data", "family_data")}
        return StudioChanges(settings, self.given("is_parent"), **nullable)


class TokenInput(Body):
    """Who is on the device now."""

    guest_token: str | None = None
    """If it is a guest's, their games come along, and it stops working."""


class WebhookInput(Body):
    """Where to post events."""

    url: str
    """HTTPS and public, unless its host is in OHNO_WEBHOOK_PRIVATE_HOSTS."""
    types: list[Annotated[EventType, BeforeValidator(lambda each: str(each).strip().lower())]] | None = None
    """Leave it out for all, those of later releases too."""


@dataclass(frozen=True, slots=True)
class Webhooks:
    """All the webhooks."""

    items: tuple[WebhookView, ...]
    """Oldest first."""
    next: str | None = None
    """Always null."""


class _KeyedWrite(idempotency.Write):
    """An idempotent write by a studio's server, which has no player's token.

    `key` must be derived from the server key. Unlike a player's tokenless key, it is not tied to one request's content.
    """

    def derive(self, purpose: str, extra: str = "") -> bytes:
        return salted_hmac(f"ohno.server.{purpose}", self.key + extra, self.secret_key, algorithm="sha256").digest()


_NO_CHANGES, _NO_GUEST = PlayerInput(), TokenInput()


# An id may hold slashes, so these two routes come before the player's own.
@route("GET", "/players/{path:external_id}/games", "Players")
def list_player_games(
    request: Request, external_id: str = EXTERNAL_ID, cursor: str | None = NEXT, limit: int | None = LIMIT
) -> StudioGames:
    """The games that the player and their children have been dealt, newest first."""
    return results.page(external_id, cursor, limit)


@route("POST", "/players/{path:external_id}/tokens", "Players")
def create_token(
    request: Request, body: TokenInput = _NO_GUEST, external_id: str = EXTERNAL_ID, key: str | None = RETRY_KEY
) -> SignedIn:
    """Sign the player in on one more device. Hand the token to your app."""
    work = partial(accounts.new_token, request.auth, external_id, body.guest_token, now=request.now)
    if not (key := retry_key(key)):
        return work()
    secret = ids.digest(request.META["HTTP_AUTHORIZATION"].split()[-1] + text.check_key(key))
    write = _KeyedWrite(secret, "", json.dumps([external_id, body.guest_token]))
    signed_in: SignedIn = idempotency.once(write, SignedIn, work, now=request.now)
    return signed_in


@route("PUT", "/players/{path:external_id}", "Players")
def put_player(request: Request, body: PlayerInput = _NO_CHANGES, external_id: str = EXTERNAL_ID) -> StudioPlayer:
    """Get or make the player with this id, and set what is given."""
    return accounts.put(request.auth, external_id, body.changes(), now=request.now)


@route("PATCH", "/players/{path:external_id}", "Players")
def patch_player(request: Request, body: PlayerInput = _NO_CHANGES, external_id: str = EXTERNAL_ID) -> StudioPlayer:
    """Change a player who exists. `app_data` and `family_data` are merged into theirs, as in RFC 7396."""
    return accounts.patch(request.auth, external_id, body.changes(), now=request.now)


@route("GET", "/players/{path:external_id}", "Players")
def get_player(request: Request, external_id: str = EXTERNAL_ID) -> StudioPlayer:
    """The player with this id."""
    return accounts.get(external_id, now=request.now)


@route("DELETE", "/players/{path:external_id}", "Players")
def delete_player(request: Request, external_id: str = EXTERNAL_ID) -> None:
    """Delete the player for good, with each child who has no other guardian. Their running games are resigned."""
    accounts.delete(request.auth, external_id, now=request.now)


@route("GET", "/events", "Events")
def list_events(request: Request, cursor: str | None = CURSOR, limit: int | None = LIMIT) -> Events:
    """What has happened since a cursor, with none missed. Events are kept for 30 days."""
    return feed.page(cursor, limit, now=request.now)


@route("POST", "/webhooks", "Webhooks")
def create_webhook(request: Request, body: WebhookInput) -> WebhookWithSecret:
    """Have each new event posted to an address. The same address and types again give the same webhook.

    If a webhook at that address has ended with a revoked key, the new one is also sent what that one missed.
    """
    return webhooks.create(request.auth, body.url, body.types, now=request.now)


@route("GET", "/webhooks", "Webhooks")
def list_webhooks(request: Request) -> Webhooks:
    """The webhooks, without their secrets."""
    return Webhooks(tuple(map(webhooks.view, webhooks.present())))


@route("DELETE", "/webhooks/{webhook_id}", "Webhooks")
def delete_webhook(request: Request, webhook_id: str = WEBHOOK_ID) -> None:
    """Stop posting there, retries included."""
    webhooks.delete(request.auth, webhook_id, now=request.now)


@route("POST", "/webhooks/{webhook_id}/secret", "Webhooks")
def rotate_webhook_secret(request: Request, webhook_id: str = WEBHOOK_ID) -> WebhookWithSecret:
    """Get a new secret. For a day, posts are signed with the old one too. A repeat within a minute gives the same."""
    return webhooks.rotate_for(request.auth, webhook_id, now=request.now)


def _admit(request: HttpRequest, *, now: datetime) -> None:
    """Count a request against its address's rate limit only, because one server acts for many players."""
    throttle.spend(auth.REQUESTS_PER_ADDRESS, network.address_of(request), now=now)


def _or_part_of_the_id(view: Callable[..., Any], method: str, suffix: str, player: Callable[..., Any]) -> Any:
    """Wrap the view of a route under a player, so that any other method goes to the player whose id ends like it."""

    @wraps(view)
    def either(request: HttpRequest, external_id: str) -> Any:
        if request.method == method:
            return view(request, external_id=external_id)
        return player(request, external_id=external_id + suffix)

    return either


urls = root.guarded_urls(api, _admit, f"{PREFIX}docs")
_named = {pattern.name: pattern for pattern in urls[0]}
for _name, _method, _suffix in (("create_token", "POST", "/tokens"), ("list_player_games", "GET", "/games")):
    _named[_name].callback = _or_part_of_the_id(_named[_name].callback, _method, _suffix, _named["get_player"].callback)
