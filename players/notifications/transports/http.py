"""The HTTP client of the push transports, which reuses connections and follows no redirects."""

import re
import ssl
from collections import defaultdict, deque
from datetime import UTC, datetime, timedelta
from email.utils import parsedate_to_datetime
from functools import cache
from typing import Any

import httpx
from django.conf import settings

from players.notifications.models import Outcome
from players.notifications.transports.parcel import NotSent

THROTTLED_WAIT = timedelta(seconds=60)
LONGEST_WAIT = timedelta(days=1)
KEEP_ALIVE_SECONDS = 600

# A client serves one thread at a time: threads that share an HTTP/2 connection also share its failures.
_idle: defaultdict[bool, deque[httpx.Client]] = defaultdict(deque)


def post(url: str, *, http2: bool = False, **request: Any) -> httpx.Response:
    try:
        client = _idle[http2].pop()
    except IndexError:
        limits = httpx.Limits(keepalive_expiry=KEEP_ALIVE_SECONDS, max_keepalive_connections=8)
        client = httpx.Client(http1=not http2, http2=http2, verify=_trust(http2), limits=limits)
    try:
        return client.post(url, timeout=settings.PUSH_TIMEOUT, follow_redirects=False, **request)
    except httpx.HTTPError as error:
        raise NotSent(Outcome.RETRY, type(error).__name__) from None  # Its text may hold the URL, and so a token.
    finally:
        _idle[http2].append(client)


def close_connections() -> None:
    for clients in _idle.values():
        while clients:
            clients.pop().close()
    _trust.cache_clear()


def field(reply: httpx.Response, *path: str) -> Any:
    """Return the part of a JSON reply at `path`, or None. The reply may not be JSON, if a proxy answered."""
    try:
        return dig(reply.json(), *path)
    except ValueError:
        return None


def dig(value: Any, *path: str) -> Any:
    for key in path:
        value = value.get(key) if isinstance(value, dict) else None
    return value


def code(value: Any) -> str:
    """Return the value if it looks like an error code, or else "".

    Longer text is dropped, because services quote the push token in their messages.
    """
    return value if isinstance(value, str) and re.fullmatch(r"[A-Za-z_]{1,40}", value) else ""


def describe(reply: httpx.Response, reason: Any = None) -> str:
    return f"HTTP {reply.status_code} {code(reason)}".strip()


def failure(reply: httpx.Response, reason: Any = None, *, throttled: bool = False, now: datetime) -> NotSent:
    """Return the error for a failed reply. Throttling, 408, 429 and 5xx are retried, and anything else is final."""
    detail, asked = describe(reply, reason), read_retry_after(reply, now)
    if throttled or reply.status_code == 429:
        return NotSent(Outcome.RETRY, detail, asked or THROTTLED_WAIT)
    if reply.status_code >= 500 or reply.status_code == 408:
        return NotSent(Outcome.RETRY, detail, asked)
    return NotSent(Outcome.REFUSED, detail)


def read_retry_after(reply: httpx.Response, now: datetime) -> timedelta:
    value = reply.headers.get("Retry-After", "").strip()
    try:
        if value.isdigit():
            return min(timedelta(seconds=int(value)), LONGEST_WAIT)
        at = parsedate_to_datetime(value)
        return min(max(at.replace(tzinfo=at.tzinfo or UTC) - now, timedelta()), LONGEST_WAIT)
    except (ValueError, OverflowError):
        return timedelta()


@cache
def _trust(http2: bool) -> ssl.SSLContext:
    """Return a TLS context, cached as it is slow to make.

    Each protocol has its own, because connecting writes the protocols on offer into the context.
    """
    return httpx.create_ssl_context()
