"""Turning any exception into a refusal, and a refusal into a response."""

import json
import logging
from http import HTTPStatus
from typing import Any

from django.core.exceptions import TooManyFieldsSent
from django.http import HttpResponse
from strawberry.utils.str_converters import to_camel_case

from ohno_service.api.http import language
from ohno_service.base import counters, disk, errors, identity
from ohno_service.base.db import sql
from ohno_service.base.errors import Refusal

logger = logging.getLogger(__name__)


def as_refusal(error: BaseException) -> Refusal:
    if isinstance(error, Refusal):
        return error
    if sql.is_outage(error) and disk.note_failure(error):
        return errors.Unavailable(disk.FULL)
    if sql.is_outage(error):
        logger.warning("The database is not available (%s)", type(error.__cause__ or error).__name__)
        sql.drop_dead_connections()
        return errors.Unavailable()
    if isinstance(error, TooManyFieldsSent):
        return errors.TooLarge("The address has too many parameters.")
    logger.error("A request failed", exc_info=error)
    return errors.Internal()


def problem(refusal: Refusal, **more: Any) -> HttpResponse:
    """Return a refusal as an RFC 9457 problem response."""
    body = {
        "type": "about:blank",
        "title": HTTPStatus(refusal.status).phrase,
        "status": refusal.status,
        "code": refusal.code,
        "detail": refusal.detail,
        "reason": refusal.reason,
        "params": refusal.params,
        "field": refusal.field,
        "user_message": language.user_message(refusal),
        **_of_the_service(refusal, "service_id"),
        **more,
    }
    response = HttpResponse(json.dumps(body), status=refusal.status, content_type="application/problem+json")
    if refusal.status == HTTPStatus.UNAUTHORIZED:
        # RFC 6750 requires a parameter, and Swift's URLSession on Linux crashes without one.
        response["WWW-Authenticate"] = 'Bearer realm="ohno"'
    return with_retry_after(response, refusal)


def graphql_error(refusal: Refusal) -> dict[str, Any]:
    counters.add("graphql", refusal.code)
    wait = {"retryAfter": refusal.retry_after} if refusal.retry_after else {}
    about = {
        "code": refusal.code,
        "reason": refusal.reason,
        "params": refusal.params,
        "field": refusal.field and to_camel_case(refusal.field),
        "userMessage": language.user_message(refusal),
    }
    return {"message": refusal.detail, "extensions": about | wait | _of_the_service(refusal, "serviceId")}


def graphql_refusal(refusal: Refusal, content_type: str = "application/json") -> HttpResponse:
    """Return the HTTP response for a GraphQL request that is refused before it starts to run."""
    body = json.dumps({"errors": [graphql_error(refusal)]})
    response = HttpResponse(body, status=refusal.status, content_type=f"{content_type}; charset=utf-8")
    return with_retry_after(response, refusal)


def _of_the_service(refusal: Refusal, name: str) -> dict[str, str]:
    service_id = identity.last_read() if refusal.status == HTTPStatus.UNAUTHORIZED else None
    return {name: str(service_id)} if service_id else {}


def with_retry_after(response: HttpResponse, refusal: Refusal) -> HttpResponse:
    if refusal.retry_after:
        response["Retry-After"] = str(refusal.retry_after)
    return response
