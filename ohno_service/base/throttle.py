"""Rate limits in fixed windows: shared through Redis when it answers, and kept per process otherwise."""

import threading
from dataclasses import dataclass
from datetime import datetime

import redis
from django.conf import settings

from ohno_service.base import ids, redis_client
from ohno_service.base.errors import RateLimited

MAX_LOCAL_KEYS = 200_000

_lock = threading.Lock()
_counts: dict["Limit", tuple[int, dict[str, int]]] = {}


@dataclass(frozen=True, slots=True)
class Limit:
    """A rate limit of `most` tries in `seconds`. `what` names it, and completes the message "Too many ..."."""

    what: str
    most: int
    seconds: int
    shared: bool = True
    per_day: int = 0
    """A second limit on a whole day's tries, so that `most` can allow a large burst. 0 means none."""
    always: bool = False
    """Whether it holds even when OHNO_RATE_LIMITS is off."""


def by_address(what: str, setting: str, seconds: int) -> Limit:
    """Return a rate limit for each network address, with its size from the settings.

    Many people can share an address. Spend a per-client limit first, so that one client cannot use this one up.
    """
    most, per_day = settings.LIMITS[setting], settings.LIMITS.get(f"{setting}_a_day", 0)
    return Limit(f"{what} from this address", most, seconds, per_day=per_day)


def spend(limit: Limit, who: str, *, now: datetime) -> None:
    """Count one try, and refuse it if it is one too many."""
    if (settings.RATE_LIMITS or limit.always) and _add(limit, who, 1, now) > limit.most:
        wait = limit.seconds - int(now.timestamp()) % limit.seconds
        raise RateLimited(f"Too many {limit.what}. Try again in {wait} seconds.", retry_after=wait)
    if limit.per_day:
        spend(_daily(limit), who, now=now)


def refund(limit: Limit, who: str, *, now: datetime) -> None:
    """Take back one try.

    For a limit on failures, spend first, so that parallel tries cannot overshoot, and then refund a success.
    """
    if settings.RATE_LIMITS or limit.always:
        _add(limit, who, -1, now)
    if limit.per_day:
        refund(_daily(limit), who, now=now)


def forget() -> None:
    with _lock:
        _counts.clear()


def _daily(limit: Limit) -> Limit:
    return Limit(f"{limit.what} today", limit.per_day, 86400, limit.shared)


def _add(limit: Limit, who: str, amount: int, now: datetime) -> int:
    window = int(now.timestamp()) // limit.seconds
    with _lock:
        started, counts = _counts.get(limit, (window, {}))
        if started != window or len(counts) > MAX_LOCAL_KEYS:
            counts = {}
        _counts[limit] = window, counts
        local = counts[who] = counts.get(who, 0) + amount
    if not limit.shared:
        return local

    def add_shared(client: redis.Redis) -> int:
        key = f"ohno:limit:{ids.digest(f'{limit.what}:{who}')[:32]}:{window}"
        both = client.pipeline()
        both.incrby(key, amount)
        both.expire(key, limit.seconds)
        return int(both.execute()[0])

    return max(local, redis_client.attempt(add_shared) or 0)
