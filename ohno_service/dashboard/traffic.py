"""Giving each request an id, and counting it.

Each process counts in memory and adds to one Redis hash every second, so any process can answer for all, on any
number of machines. Without Redis there is only one process.
"""

import logging
import os
import threading
import time
from bisect import bisect_left
from collections import Counter
from collections.abc import Awaitable, Callable
from functools import cache
from typing import Any

import redis
from django.conf import settings
from django.urls import Resolver404, resolve

from ohno_service.base import link, logs

logger = logging.getLogger(__name__)

BUCKETS = (0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 10)
SHARE_SECONDS = 1
REDIS_KEY = "ohno:traffic"

Message = dict[str, Any]
Send = Callable[[Any], Awaitable[None]]

# Keys are "status ENTRANCE CODE", "bucket ENTRANCE INDEX" and "microseconds ENTRANCE 0".
_counts: Counter[str] = Counter()
_lock = threading.Lock()


def watched(scope: Message, send: Send) -> Send:
    """Time runs until the response starts, so that a stream counts as one quick request."""
    started, request_id = time.perf_counter(), os.urandom(8).hex()
    logs.request_id.set(request_id)

    def watching(message: Message) -> Awaitable[None]:
        if message["type"] == "http.response.start":
            message["headers"] = [*message["headers"], (b"X-Request-Id", request_id.encode())]
            _count(scope, message["status"], time.perf_counter() - started)
        return send(message)

    return watching


def totals() -> dict[str, int] | None:
    """None while Redis is down: this process's share alone would look like a reset."""
    if not settings.REDIS_URL:
        with _lock:
            return dict(_counts)
    _share()
    found: Any = link.attempt(lambda client: client.hgetall(REDIS_KEY))
    return None if found is None else {key.decode(): int(value) for key, value in found.items()}


def _count(scope: Message, status: int, seconds: float) -> None:
    entrance = _entrance(scope["path"])
    with _lock:
        _counts[f"status {entrance} {status}"] += 1
        _counts[f"bucket {entrance} {bisect_left(BUCKETS, seconds)}"] += 1
        _counts[f"microseconds {entrance} 0"] += int(seconds * 1e6)
    _start_sharing()
    if settings.LOG_REQUESTS:
        facts = {"method": scope["method"], "route": _route(scope["path"]), "status": status}
        logger.info("request", extra={"facts": {**facts, "ms": round(seconds * 1000, 1)}})


def _entrance(path: str) -> str:
    if path.startswith("/api/"):
        return "rest"
    if path.startswith("/graphql"):
        return "graphql"
    return "probe" if path in ("/healthz", "/readyz", "/metrics") else "page"


def _route(path: str) -> str:
    """The pattern, because a path can hold a token or an invite code."""
    try:
        return f"/{resolve(path).route}"
    except Resolver404:
        return ""


@cache
def _start_sharing() -> None:
    def keep_sharing() -> None:
        while True:
            time.sleep(SHARE_SECONDS)
            _share()

    if settings.REDIS_URL:
        threading.Thread(target=keep_sharing, name="traffic", daemon=True).start()


def _share() -> None:
    with _lock:
        batch = _counts.copy()
        _counts.clear()

    def add(client: redis.Redis) -> object:
        together = client.pipeline()
        for key, amount in batch.items():
            together.hincrby(REDIS_KEY, key, amount)
        return together.execute()

    if batch and link.attempt(add) is None:
        with _lock:
            _counts.update(batch)
