"""The REST API, assembled from each feature's routers, with the error handling that all routes share."""

from collections.abc import Callable
from functools import cached_property, wraps
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.urls import URLPattern, re_path
from django.utils import timezone
from django.views.decorators.csrf import csrf_exempt
from ninja import NinjaAPI, Swagger
from ninja.errors import HttpError, ValidationError
from ninja.parser import Parser

from ohno_service import __version__
from ohno_service.api.accounts import rest as accounts
from ohno_service.api.consequences import rest as consequences
from ohno_service.api.families import rest as families
from ohno_service.api.groups import rest as groups
from ohno_service.api.http import auth, bodies, failures
from ohno_service.api.lobby import rest as lobby
from ohno_service.api.notifications import rest as notifications
from ohno_service.api.play import rest as play
from ohno_service.api.ratings import rest as ratings
from ohno_service.api.rest import openapi, routing
from ohno_service.api.seasons import rest as seasons
from ohno_service.api.social import rest as social
from ohno_service.api.updates import rest as updates
from ohno_service.api.watching import rest as watching
from ohno_service.base import errors

# Django tries paths in order, so the busiest come first. /games/join must come before /games/{game_id}.
ROUTERS = [
    updates.router,
    play.play_router,
    lobby.lobby_router,
    play.reading_router,
    accounts.profile_router,
    accounts.account_router,
    families.children_router,
    notifications.inbox_router,
    notifications.alert_router,
    lobby.meeting_router,
    social.router,
    ratings.router,
    families.guardians_router,
    watching.router,
    groups.router,
    seasons.router,
    consequences.router,
]


class BodyParser(Parser):
    def parse_body(self, request: HttpRequest) -> dict[str, Any]:
        body = bodies.parse_object(request.body)
        bodies.check_values(body)
        return body


def model_responses(of: NinjaAPI, responses: dict[str, Any]) -> None:
    paths = (path for router in of._get_bound_routers() for path in router.path_operations.values())
    for each in (operation for path in paths for operation in path.operations):
        each.response_models = each._create_response_model_multiple(responses[str(each.operation_id)])


class _Api(NinjaAPI):
    def get_openapi_schema(self, **options: Any) -> Any:
        return self._document

    @cached_property
    def _document(self) -> dict[str, Any]:
        model_responses(self, routing.responses)
        return openapi.finish(super().get_openapi_schema(path_prefix="/api/v1/"))


api = _Api(
    title="Oh NO!",
    version=__version__,
    description="Start with POST /guests. Skip event kinds, enum values and fields that you do not know.",
    urls_namespace="rest",
    auth=routing.SIGNED_IN,
    parser=BodyParser(),
    docs=Swagger(settings={"persistAuthorization": True, "validatorUrl": None}),
)
for router in ROUTERS:
    # All routes go into one router, so that two features can serve different methods on the same path.
    for path, path_view in router.path_operations.items():
        for operation in path_view.operations:
            operation.tags = operation.tags or router.tags
        api.default_router.path_operations.setdefault(path, type(path_view)()).operations.extend(path_view.operations)


@api.exception_handler(Exception)
def _refuse(request: HttpRequest, error: Exception) -> HttpResponse:
    return failures.problem(failures.as_refusal(error))


@api.exception_handler(routing.AlreadyDone)
def _confirm(request: HttpRequest, error: Exception) -> HttpResponse:
    return HttpResponse(status=204)


@api.exception_handler(HttpError)
def _refuse_body(request: HttpRequest, error: HttpError) -> HttpResponse:
    """Answer with the refusal that the body's parser raised, which Ninja wraps in an HttpError."""
    return failures.problem(failures.as_refusal(error.__cause__ or errors.Malformed()))


@api.exception_handler(ValidationError)
def _refuse_input(request: HttpRequest, error: ValidationError) -> HttpResponse:
    found, names = [], set()
    for each in error.errors[:10]:
        source, *where = each["loc"]
        name = ".".join(str(part)[:40] for part in (where[1:] if source == "body" else where)) or "The body"
        names.add(name)
        found.append(f"{name}: {'There is no such field' if each['type'] == 'extra_forbidden' else each['msg']}.")
    field = names.pop() if len(names) == 1 and "The body" not in names else None
    return failures.problem(errors.InvalidInput(" ".join(found), field=field))


def _guarded(view: Callable[..., Any], admit: Callable[..., None]) -> Callable[..., Any]:
    @csrf_exempt
    @wraps(view)
    def guarded(request: Any, **parameters: Any) -> Any:
        try:
            request.now = timezone.now()
            admit(request, now=request.now)
            bodies.raw(request)
            response = view(request, **parameters)
        except Exception as error:
            return failures.problem(failures.as_refusal(error))
        if response.status_code != errors.MethodNotAllowed.status:
            return response
        refused = failures.problem(errors.MethodNotAllowed())
        refused["Allow"] = response["Allow"]
        return refused

    return guarded


def guarded_urls(of: NinjaAPI, admit: Callable[..., None], docs: str) -> tuple[list[Any], str, str]:
    def no_such_route(request: HttpRequest) -> HttpResponse:
        raise errors.NotFound(f"There is no such route. They are listed at {docs}.")

    patterns, app_name, namespace = of.urls
    known = [pattern for pattern in patterns if isinstance(pattern, URLPattern) and pattern.name != "api-root"]
    for pattern in known:
        pattern.callback = _guarded(pattern.callback, admit)
    return [*known, re_path("", _guarded(no_such_route, admit))], app_name, namespace


urls = guarded_urls(api, auth.admit_request, "/api/v1/docs")
