"""The Redis client for wake-ups, counters and rate limits, with short timeouts and a pause after each failure."""

import logging
import time
from collections.abc import Callable
from functools import cache
from typing import TypeVar
from urllib.parse import parse_qsl, urlencode, urlsplit

import redis
from django.conf import settings
from kombu.exceptions import KombuError
from redis.backoff import NoBackoff
from redis.retry import Retry

logger = logging.getLogger(__name__)

TIMEOUT_SECONDS = 0.5
REST_SECONDS = 3

T = TypeVar("T")

_resting_until = 0.0


@cache
def _client(url: str) -> redis.Redis:
    return redis.Redis.from_url(
        url, socket_timeout=TIMEOUT_SECONDS, socket_connect_timeout=TIMEOUT_SECONDS, retry=Retry(NoBackoff(), 0)
    )


def attempt(use: Callable[[redis.Redis], T]) -> T | None:
    """Call `use` with the Redis client, and return its result, or None if there is no Redis or it does not answer.

    Nothing that matters may depend on this succeeding.
    """
    global _resting_until
    if not settings.REDIS_URL or time.monotonic() < _resting_until:
        return None
    try:
        return use(_client(settings.REDIS_URL))
    except (redis.RedisError, KombuError, OSError) as error:
        _resting_until = time.monotonic() + REST_SECONDS
        logger.warning("Redis does not answer (%s); carrying on without it", type(error).__name__)
    except Exception:  # The threads that call this must outlive any fault.
        _resting_until = time.monotonic() + REST_SECONDS
        logger.exception("Could not use Redis; carrying on without it")
    return None


def broker_url(url: str) -> str:
    """Return the Redis URL in the form that Celery needs.

    Celery fails on redis-py's other options, and by default checks no certificate.
    """
    parts = urlsplit(url)
    options = dict(parse_qsl(parts.query))
    tls = {name: value for name, value in options.items() if name.startswith("ssl_")}
    query = urlencode({"ssl_cert_reqs": "required", **tls} if parts.scheme == "rediss" else {})
    return parts._replace(path=f"/{options['db']}" if "db" in options else parts.path, query=query).geturl()
