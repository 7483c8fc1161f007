"""A short-lived credential that the sending threads of one process share."""

import threading
from collections.abc import Callable
from datetime import datetime

from players.notifications.models import Outcome
from players.notifications.transports.parcel import NotSent

WAIT_SECONDS = 15


class Credential:
    def __init__(self, make: Callable[[datetime], tuple[str, datetime]]) -> None:
        """Take a function, `make`, that returns a new credential and the time at which to renew it."""
        self._make = make
        self._lock = threading.Lock()
        self._held: tuple[str, datetime] | None = None

    def get(self, now: datetime) -> str:
        # While a token server hangs, threads would otherwise wait out its timeout one after another.
        if not self._lock.acquire(timeout=WAIT_SECONDS):
            raise NotSent(Outcome.RETRY, "No credential in time")
        try:
            held = self._held
            if held is None or now >= held[1]:
                held = self._held = self._make(now)
            return held[0]
        finally:
            self._lock.release()

    def forget(self) -> None:
        self._held = None
