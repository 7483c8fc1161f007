"""The router, authentication and list type that every feature's REST routes are built with."""

import json
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import partial, wraps
from typing import Any, Generic, TypeVar, get_type_hints

import ninja
from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from ninja.constants import NOT_SET
from ninja.security import HttpBearer
from pydantic import TypeAdapter

from ohno_service.api import policies, shapes
from ohno_service.api.http import auth, bodies, idempotency
from ohno_service.api.http.bodies import retry_key
from ohno_service.base import network
from ohno_service.base.errors import Unauthenticated
from ohno_service.base.paging import Page
from ohno_service.flows import old_apps
from ohno_service.flows.sign_in import Visitor
from players.accounts.selectors.actors import Actor

T = TypeVar("T")


class Request(HttpRequest):
    """A request with the attributes that are set before a route runs: the actor and the time."""

    auth: Actor
    now: datetime


@dataclass(frozen=True)
class Items(Generic[T]):
    """One page of a list."""

    items: tuple[T, ...]
    """The items."""
    next: str | None
    """Send it as `cursor` for the next page. Null on the last."""


def items(page: Page[T] | Sequence[T]) -> Items[T]:
    return Items(tuple(page.items), page.next) if isinstance(page, Page) else Items(tuple(page), None)


class AlreadyDone(Exception):
    """Raised for a retry of a write that revoked its own token, such as a sign-out. The response is a 204."""


def _keyed_write(request: HttpRequest) -> idempotency.Write | None:
    key = None if request.method == "GET" else retry_key(request.META.get("HTTP_IDEMPOTENCY_KEY") or None)
    if key is None:
        return None
    body = bodies.parse_object(request.body) if request.body.strip() else {}
    asked = json.dumps([request.method, request.get_full_path(), body], sort_keys=True)
    return idempotency.Write(
        key, request.META.get("HTTP_AUTHORIZATION", ""), asked, caller=getattr(request, "auth", None)
    )


class Bearer(HttpBearer):
    def __init__(self, *, suspended_too: bool = False) -> None:
        super().__init__()
        self._suspended_too = suspended_too

    def __call__(self, request: Any) -> Actor:
        return self.authenticate(request, "")

    def authenticate(self, request: Any, token: str) -> Actor:
        try:
            actor = auth.identify_request(request, now=request.now)
        except Unauthenticated:
            if (write := _keyed_write(request)) and idempotency.ended_its_token(write, now=request.now):
                raise AlreadyDone from None
            raise
        return actor if self._suspended_too else auth.in_good_standing(actor)


SIGNED_IN = Bearer()
EVEN_IF_SUSPENDED = Bearer(suspended_too=True)
# The OpenAPI security of a route whose token is optional. Such a route reads it with `visitor`.
OPTIONAL: dict[str, Any] = {"security": [{}, {"Bearer": []}]}


def visitor(request: Request) -> Visitor:
    return auth.visitor(request.META.get("HTTP_AUTHORIZATION", ""), network.address_of(request), now=request.now)


# Every shape that a route returns, for `openapi` to describe.
returned: list[Any] = []
responses: dict[str, Any] = {}


class Router(ninja.Router):
    """A router that takes each route's response from its return annotation: None gives 204, and anything else JSON.

    It also refuses old apps and applies idempotency keys, as the route's `Policy` says.

    Services return frozen values of the right type, so responses are not validated again. Ninja is told the types only
    when the OpenAPI document is asked for, because building its models is slow.
    """

    def add_api_operation(self, path: str, methods: list[str], view_func: Callable[..., Any], **options: Any) -> None:
        given = options.pop("response", NOT_SET)
        shape = get_type_hints(view_func)["return"] if given is NOT_SET else given[200]
        has_body = shape is not type(None)
        returned.append(shape)
        policy = policies.of(view_func)

        @wraps(view_func)
        def view(request: Request, **arguments: Any) -> HttpResponseBase:
            if not policy.for_old_apps:
                old_apps.check(*auth.app_of(request), now=request.now)
            work = partial(view_func, request, **arguments)
            if write := None if policy.keeps_own_key or policy.is_a_read else _keyed_write(request):
                result = idempotency.once(write, shape, work, read_again=policy.plays_after_commit, now=request.now)
            else:
                result = work()
            if isinstance(result, HttpResponseBase):
                return result
            return json_response(shapes.writer(shape), result) if has_body else HttpResponse(status=204)

        responses[view_func.__name__] = given if given is not NOT_SET else {200: shape} if has_body else {204: None}
        options["operation_id"] = view_func.__name__
        super().add_api_operation(path, methods, view, **options)


def json_response(shape: TypeAdapter[T], value: T) -> HttpResponse:
    return HttpResponse(shape.dump_json(value), content_type="application/json; charset=utf-8")
