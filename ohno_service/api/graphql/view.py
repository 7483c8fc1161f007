"""GraphQL over HTTP. It takes bearer tokens only and never cookies, so it needs no CSRF check."""

import json
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import render
from django.utils import timezone
from django.views.decorators.csrf import csrf_exempt
from graphql import OperationType

from ohno_service.api.graphql import context, operations, persisted
from ohno_service.api.http import auth, bodies, exports, failures
from ohno_service.base import errors, network

JSON = "application/json"
GRAPHQL_JSON = "application/graphql-response+json"
PARAMETERS = {"query": str, "operationName": str, "variables": dict, "extensions": dict}


@csrf_exempt
def graphql_view(request: HttpRequest) -> HttpResponseBase:
    accept = request.META.get("HTTP_ACCEPT", "")
    media_type = GRAPHQL_JSON if GRAPHQL_JSON in accept else JSON
    try:
        if request.method == "GET" and "text/html" in accept and not request.GET.keys() & PARAMETERS:
            return render(request, "api/graphiql.html")
        return _answer(request, media_type)
    except operations.RequestErrors as found:
        # A client that accepts only application/json reads errors only from a 200 response.
        return _json({"errors": found.formatted}, 400 if media_type == GRAPHQL_JSON else 200, media_type)
    except Exception as error:
        response = failures.graphql_refusal(failures.as_refusal(error), media_type)
        if isinstance(error, errors.MethodNotAllowed):
            response["Allow"] = "POST" if request.method == "GET" else "GET, POST"
        return response


def _answer(request: HttpRequest, media_type: str) -> HttpResponseBase:
    now, address = timezone.now(), network.address_of(request)
    authorization = request.META.get("HTTP_AUTHORIZATION", "")
    auth.admit_request(request, now=now)

    asked = _parameters(request)
    query = persisted.resolve(asked.get("query"), asked.get("extensions") or {})
    if query is None:
        raise errors.Malformed("The request needs a query.")
    operation = operations.prepare(query, asked.get("variables"), asked.get("operationName") or None)
    if operation.node.operation is OperationType.SUBSCRIPTION:
        raise errors.Malformed("A subscription needs a WebSocket, with the protocol graphql-transport-ws.")
    if operation.node.operation is OperationType.MUTATION and request.method == "GET":
        raise errors.MethodNotAllowed("Send a mutation with POST.")

    opened = context.build(authorization, address, *auth.app_of(request), now=now)
    opened.retry_key = bodies.retry_key(request.META.get("HTTP_IDEMPOTENCY_KEY") or None)
    result, refusals = operations.execute(operation, opened)
    if result["data"] is None and isinstance(refusals[0], errors.Unavailable | errors.TooLarge):
        raise refusals[0]
    response = _json(result, 200, media_type)
    if opened.exports:
        return exports.spliced(response, opened.exports)
    return failures.with_retry_after(response, refusals[0]) if refusals else response


def _parameters(request: HttpRequest) -> dict[str, Any]:
    asked: dict[str, Any]
    if request.method == "GET":
        typed = {name: value for name in PARAMETERS if (value := request.GET.get(name))}
        asked = {name: bodies.parse_object(v) if PARAMETERS[name] is dict else v for name, v in typed.items()}
    elif request.method != "POST":
        raise errors.MethodNotAllowed()
    elif (request.content_type or "").lower() != JSON:
        raise errors.UnsupportedMediaType()
    else:
        asked = bodies.parse_object(bodies.raw(request))
    for name, kind in PARAMETERS.items():
        if not isinstance(asked.get(name), kind | None):
            raise errors.Malformed(f"{name} must be {'text' if kind is str else 'an object'}.")
    return asked


def _json(body: dict[str, Any], status: int, media_type: str) -> HttpResponse:
    content = json.dumps(body, separators=(",", ":"))
    return HttpResponse(content, status=status, content_type=f"{media_type}; charset=utf-8")
