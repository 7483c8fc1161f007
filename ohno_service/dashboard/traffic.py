"""Giving each request an id, and counting and tracing it."""

import logging
import os
import time
from bisect import bisect_left
from collections.abc import Awaitable, Callable
from http import HTTPMethod
from typing import Any

from django.conf import settings
from django.urls import Resolver404, resolve

from ohno_service.base import counters, logs, tracing

logger = logging.getLogger(__name__)

BUCKETS = (0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 10)

Message = dict[str, Any]
Send = Callable[[Any], Awaitable[None]]


def watched(scope: Message, send: Send) -> Send:
    """Give the request an id, and return a `send` that counts and traces its response.

    Time runs until the response starts, so that a stream counts as one quick request. So does a held sync.
    """
    started, request_id, end_span = time.perf_counter(), os.urandom(8).hex(), tracing.request()
    logs.request_id.set(request_id)

    def watching(message: Message) -> Awaitable[None]:
        if message["type"] == "http.response.start":
            message["headers"] = [*message["headers"], (b"X-Request-Id", request_id.encode())]
            method = scope["method"] if scope["method"] in HTTPMethod.__members__ else "OTHER"
            route = scope.get("route") or _route(scope["path"])
            seconds = time.perf_counter() - started - scope.get("held_seconds", 0)
            _count(_entrance(scope["path"]), method, route, message["status"], seconds)
            if end_span:
                end_span(method, route, message["status"])
        return send(message)

    return watching


def _count(entrance: str, method: str, route: str, status: int, seconds: float) -> None:
    bucket, microseconds, where = bisect_left(BUCKETS, seconds), int(seconds * 1e6), f"{method} {route or 'none'}"
    counters.add("status", entrance, status)
    counters.add("bucket", entrance, bucket)
    counters.add("microseconds", entrance, 0, amount=microseconds)
    counters.add("route", where, status)
    counters.add("route-microseconds", where, amount=microseconds)
    if settings.LOG_REQUESTS:
        facts = {"method": method, "route": route, "status": status, "ms": round(seconds * 1000, 1)}
        logger.info("request", extra={"facts": facts})


def _entrance(path: str) -> str:
    if path.startswith("/api/"):
        return "rest"
    if path.startswith("/graphql"):
        return "graphql"
    return "probe" if path in ("/healthz", "/readyz", "/metrics") else "page"


def _route(path: str) -> str:
    """Return the pattern of the path's route, or "". The path itself can hold a token or an invite code."""
    try:
        return f"/{resolve(path).route}"
    except Resolver404:
        return ""
