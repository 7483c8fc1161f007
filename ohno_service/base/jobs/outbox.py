"""The outbox that alerts and webhooks share: it leases due rows, sends them on threads, and times their retries.

A model that uses it needs the columns `due_at`, `lease` and `tries`.
"""

import logging
import traceback
from collections.abc import Callable, Collection, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any, Generic, TypeVar
from uuid import UUID, uuid4

from django.db import connection
from django.db.models import F, QuerySet

logger = logging.getLogger(__name__)

LEASE = timedelta(minutes=3)
BRIEF_WAIT_SECONDS = 0.1

R = TypeVar("R")
T = TypeVar("T")


@dataclass(frozen=True, slots=True)
class Retries:
    """A retry policy of up to `most` tries. Each wait is twice the one before, from `first` up to `longest`."""

    most: int
    first: timedelta
    longest: timedelta

    def wait(self, tries: int, row_id: UUID) -> timedelta:
        """Return the wait after this many tries.

        The row's random id adds jitter, so that rows which fail together are not retried together.
        """
        jitter = 1 + row_id.int % 100 / 400
        return min(self.first * (1 << min(tries - 1, self.most)), self.longest) * jitter


@dataclass(frozen=True, slots=True)
class Send(Generic[T]):
    run: Callable[[], T]
    """Makes the network call. It runs on a thread of its own, and must not use the database."""
    settle: Callable[[Future[T]], None]
    """Records the outcome of `run`, on the thread that called `send`."""


def lease(due: QuerySet[Any], most: int, *, length: timedelta = LEASE, now: datetime) -> dict[UUID, bool]:
    """Lease up to `most` of the oldest of these rows. Call it in a transaction.

    Return their ids, each with whether its last try was interrupted. If this worker dies, the rows fall due again when
    the lease ends.
    """
    free = due.select_for_update(no_key=True, skip_locked=True, of=("self",)).order_by("due_at")
    before = dict(free.values_list("id", "lease")[:most])
    due.model.objects.filter(id__in=before).update(lease=uuid4(), due_at=now + length, tries=F("tries") + 1)
    return {row_id: earlier is not None for row_id, earlier in before.items()}


def release(row: Any, **changes: Any) -> bool:
    """Update a row and end its lease. Return False, and change nothing, if it is gone or another worker has it."""
    return bool(type(row).objects.filter(id=row.id, lease=row.lease).update(lease=None, **changes))


def send(
    name: str,
    slots: int,
    claim: Callable[[Collection[R], int], Sequence[R]],
    start: Callable[[R], Send[T] | None],
    *,
    claim_every: float | None = None,
) -> int:
    """Send rows on `slots` threads until none is left, and return how many there were. A slow send blocks no other.

    `claim` is given the rows being sent and the count so far, and returns more rows. It is called again whenever a send
    ends, and at least every `claim_every` seconds. `start` returns None for a row that needs no sending.
    """
    under_way: dict[Future[T], tuple[R, Send[T]]] = {}
    handled = 0
    with ThreadPoolExecutor(slots, thread_name_prefix=name) as pool:
        while True:
            claimed = claim([row for row, _ in under_way.values()], handled)
            handled += len(claimed)
            for row in claimed:
                if sending := start(row):
                    under_way[pool.submit(sending.run)] = row, sending
            if not (claimed or under_way):
                return handled
            for finished in _finished(under_way, claim_every, block=not claimed or len(under_way) == slots):
                under_way.pop(finished)[1].settle(finished)


def log_crash(what: str, error: Exception, log: logging.Logger = logger) -> None:
    """Log an error without its own text, which may quote a token or an address."""
    log.error("%s raised %s\n%s", what, type(error).__name__, "".join(traceback.format_tb(error.__traceback__)))


def _finished(sends: Collection[Future[T]], longest: float | None, *, block: bool) -> set[Future[T]]:
    done = wait(sends, BRIEF_WAIT_SECONDS if block else 0, FIRST_COMPLETED).done
    if done or not block:
        return done
    if not connection.in_atomic_block:
        connection.close()  # Moves and bots share the pool, so do not hold a connection during a slow send.
    return wait(sends, longest, FIRST_COMPLETED).done
