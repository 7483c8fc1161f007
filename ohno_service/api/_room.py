"""Keeping open files free for requests: each socket and each event stream holds one for as long as it lasts."""

import logging
import resource
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from ohno_service.base import errors

logger = logging.getLogger(__name__)

RETRY_AFTER = 30
_MOST_KEPT_FREE = 2000
_SAID_EVERY_SECONDS = 60

_held = 0
_said_at = -float("inf")


def take_hard_limit() -> None:
    """Raise the limit on open files as far as this process may. macOS calls that unlimited, and then refuses it."""
    _, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    for wanted in (10_240, hard):
        if wanted > resource.getrlimit(resource.RLIMIT_NOFILE)[0]:
            with suppress(ValueError, OSError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))


def refusal() -> errors.Unavailable | None:
    """Return the answer for one more socket or stream, if there is no room for it."""
    global _said_at
    files = resource.getrlimit(resource.RLIMIT_NOFILE)[0]
    if _held < files - min(files // 4, _MOST_KEPT_FREE):
        return None
    if time.monotonic() - _said_at > _SAID_EVERY_SECONDS:
        _said_at = time.monotonic()
        logger.warning(
            "Turning sockets and streams away: %s are open, and the hard limit is %s open files. "
            "Raise it (LimitNOFILE in systemd), or add a web process.",
            _held,
            files,
        )
    return errors.Unavailable("This server has no room for another stream. Poll meanwhile.", retry_after=RETRY_AFTER)


@contextmanager
def taken() -> Iterator[None]:
    global _held
    _held += 1
    try:
        yield
    finally:
        _held -= 1
