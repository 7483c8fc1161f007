"""The counters and gauges behind /metrics.

Each process counts in memory and adds its counts to one Redis hash every few seconds, so any process on any machine
can report the totals. Without Redis there is only one process.

A key is a kind followed by its labels, separated by spaces. No label may come from a client, or the number of keys
would be unbounded.
"""

import os
import threading
import time
from collections import Counter
from functools import cache
from typing import Any

import redis
from django.conf import settings

import ohno_service
from ohno_service.base import redis_client

SHARE_SECONDS = 5
REDIS_KEY = "ohno:traffic"
# Gauges are stored per period of this many seconds, so those of a dead process soon expire.
_STRETCH_SECONDS = 10

_counts: Counter[str] = Counter()
_levels: Counter[str] = Counter({f"release {ohno_service.__version__}": 1})
_lock = threading.Lock()


def add(*key: object, amount: int = 1) -> None:
    """Add to a counter, which only ever grows."""
    _change(_counts, key, amount)


def shift(*key: object, by: int) -> None:
    """Raise or lower a gauge. A process's share of it ends with that process."""
    _change(_levels, key, by)


def totals() -> dict[str, int] | None:
    """Return the counters summed over all processes.

    While Redis is down it returns None, because this process's counts alone would look like a reset.
    """
    if not settings.REDIS_URL:
        with _lock:
            return dict(_counts)
    _share()
    found: Any = redis_client.attempt(lambda client: client.hgetall(REDIS_KEY))
    return None if found is None else {key.decode(): int(value) for key, value in found.items()}


def levels() -> Counter[str]:
    """Return the gauges, summed over the running processes. The result is empty while Redis is down."""
    if not settings.REDIS_URL:
        with _lock:
            return _levels.copy()

    def read(client: Any) -> dict[bytes, bytes]:
        return {**client.hgetall(_levels_key(-1)), **client.hgetall(_levels_key())}

    summed: Counter[str] = Counter()
    for key, value in (redis_client.attempt(read) or {}).items():
        summed[key.decode().partition(" ")[2]] += int(value)
    return summed


def _change(counts: Counter[str], key: tuple[object, ...], amount: int) -> None:
    with _lock:
        counts[" ".join(map(str, key))] += amount
    _process_name(os.getpid())


def _levels_key(offset: int = 0) -> str:
    return f"ohno:levels:{int(time.time()) // _STRETCH_SECONDS + offset}"


@cache
def _process_name(process_id: int) -> str:
    """Return a random name for this process. The first call starts the thread that shares its counts through Redis."""

    def keep_sharing() -> None:
        while True:
            time.sleep(SHARE_SECONDS)
            _share()

    if settings.REDIS_URL:
        threading.Thread(target=keep_sharing, name="counters", daemon=True).start()
    return os.urandom(6).hex()


def _share() -> None:
    with _lock:
        batch, now = _counts.copy(), _levels.copy()
        _counts.clear()

    def send(client: redis.Redis) -> object:
        together, stretch, name = client.pipeline(), _levels_key(), _process_name(os.getpid())
        for key, amount in batch.items():
            together.hincrby(REDIS_KEY, key, amount)
        together.hset(stretch, mapping={f"{name} {key}": value for key, value in now.items()})
        together.expire(stretch, 3 * _STRETCH_SECONDS)
        return together.execute()

    if redis_client.attempt(send) is None:
        with _lock:
            _counts.update(batch)
