"""Limits on sockets and event streams, which keep open files and threads free for ordinary requests."""

import asyncio
import logging
import resource
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import lru_cache
from typing import TypeVar

from django.conf import settings

from ohno_service.api.http import threads
from ohno_service.base import errors

logger = logging.getLogger(__name__)

RETRY_AFTER = 30
_MOST_KEPT_FREE = 2000
_WARN_EVERY_SECONDS = 60
# About how long a web process needs to reconnect one app.
_MS_TO_RECONNECT = 5
_FEWEST_TO_SPREAD = 100

T = TypeVar("T")

_held = 0
_warned_at = -float("inf")


def take_hard_limit() -> None:
    """Raise this process's limit on open files as far as it is allowed to.

    A fixed number is tried first, because macOS reports the hard limit as unlimited and then refuses that value.
    """
    _, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    for wanted in (10_240, hard):
        if wanted > resource.getrlimit(resource.RLIMIT_NOFILE)[0]:
            with suppress(ValueError, OSError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))


def refusal() -> errors.Unavailable | None:
    """Return the refusal for a new socket or stream if too many are open, or else None."""
    global _warned_at
    files = resource.getrlimit(resource.RLIMIT_NOFILE)[0]
    if _held < files - min(files // 4, _MOST_KEPT_FREE):
        return None
    if time.monotonic() - _warned_at > _WARN_EVERY_SECONDS:
        _warned_at = time.monotonic()
        logger.warning(
            "Turning sockets and streams away: %s are open, and the hard limit is %s open files. "
            "Raise it (LimitNOFILE in systemd), or add a web process.",
            _held,
            files,
        )
    return errors.Unavailable("This server has no room for another stream. Poll meanwhile.", retry_after=RETRY_AFTER)


def spread_ms() -> int:
    """Return how many milliseconds apps should spread their reconnections over, or 0 if few are connected."""
    return _held * _MS_TO_RECONNECT if _held >= _FEWEST_TO_SPREAD else 0


@contextmanager
def taken() -> Iterator[None]:
    global _held
    _held += 1
    try:
        yield
    finally:
        _held -= 1


async def in_turn(work: Callable[[], T]) -> T:
    """Run a socket's or a stream's work on a thread. Together they use a quarter of the API's threads at most.

    Thousands can wake at once, after a restart or a new maintenance notice. They wait on the event loop, so that no
    request queues behind them.
    """
    async with _share_of_threads(asyncio.get_running_loop()):
        return await threads.run(work)


async def let_in(work: Callable[[], T]) -> T:
    """Run a new socket's first work on a thread.

    New sockets go one at a time, so that a rush of them does not hold up the sockets that are already open.
    """
    async with _admission_lock(asyncio.get_running_loop()):
        return await in_turn(work)


@lru_cache(maxsize=1)
def _admission_lock(loop: asyncio.AbstractEventLoop) -> asyncio.Lock:
    return asyncio.Lock()


@lru_cache(maxsize=1)
def _share_of_threads(loop: asyncio.AbstractEventLoop) -> asyncio.Semaphore:
    return asyncio.Semaphore(max(settings.API_THREADS // 4, 1))
