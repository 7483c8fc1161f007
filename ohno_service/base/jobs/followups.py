"""Follow-ups: stored facts that more work must follow from, each given to its consumers exactly once.

The writer of a follow-up starts that work with `transaction.on_commit`. This only saves a wait: whatever fails or is
interrupted stays in the table for `finish_due`.
"""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any
from uuid import UUID

from django.db import transaction

from ohno_service.base.jobs import sweeps
from ohno_service.base.jobs.due import Due
from ohno_service.base.models import Fact, Followup

START = UUID(int=0)
DUE = Due("base_followup", "due_at")

_ROWS_AT_ONCE = 50
# A request does this many batches for each consumer, and leaves the rest to the sweep.
_BATCHES_AT_ONCE = 8
# The request that wrote a row has this long before the sweep takes it up.
_HEAD_START = timedelta(seconds=1)


@dataclass(frozen=True, slots=True)
class Consumer:
    name: str
    """A phrase that completes "Could not ..." on the dashboard.

    It is the key of stored progress, so never change it.
    """
    run: Callable[[Followup, UUID, datetime], UUID | None]
    """Handles one batch of the rows after the given id. Return the last id handled, or None when all are done."""
    wants: Callable[[Any], bool] = lambda game: True
    """For GAME_ENDED: whether this consumer has work for a game. If it has not, it is not run."""


# `ohno_service.flows.consumers` fills this in when the service starts.
CONSUMERS: dict[Fact, list[Consumer]] = {}


def note(fact: Fact, subject: UUID, other: UUID | None = None, *, now: datetime) -> None:
    """Record a fact, and give it to its consumers after the commit. Call it in the transaction that makes it true."""
    row = Followup.objects.create(fact=fact.value, subject=subject, other=other, at=now, due_at=now + _HEAD_START)
    _finish_after_commit([row], now)


def schedule(fact: Fact, due_at: Mapping[UUID, datetime], *, now: datetime) -> None:
    """Record a fact about each of these subjects, for the sweep to take up at that subject's time."""
    Followup.objects.bulk_create(Followup(fact=fact.value, subject=key, at=now, due_at=due_at[key]) for key in due_at)


def resume(subjects: Sequence[UUID], *, now: datetime) -> None:
    """After the commit, finish what an earlier request left undone about these subjects."""
    _finish_after_commit(list(Followup.objects.filter(subject__in=subjects).order_by("at")[:_ROWS_AT_ONCE]), now)


def unfinished_since(fact: Fact, subject: UUID) -> datetime | None:
    """Return the time of the oldest unfinished follow-up with this fact and subject, or None if there is none."""
    return Followup.objects.filter(fact=fact.value, subject=subject).order_by("at").values_list("at", flat=True).first()


def finish_due(facts: Collection[Fact] = tuple(Fact), *, now: datetime) -> int:
    """Work on a batch of the follow-ups about these facts that are due."""
    if not DUE.exists(now):
        return 0
    due = Followup.objects.filter(due_at__lte=now, fact__in=facts).order_by("due_at")
    return sum(_finish(row, now) for row in due[:_ROWS_AT_ONCE])


def _finish_after_commit(rows: list[Followup], now: datetime) -> None:
    transaction.on_commit(lambda: [_finish(row, now) for row in rows], robust=True)


def _finish(row: Followup, now: datetime) -> bool:
    """Run each consumer of a follow-up. A consumer that fails does not stop the others.

    Return False if the database was locked or down.
    """
    mine = CONSUMERS[Fact(row.fact)]

    def put_off(_: UUID) -> None:
        Followup.objects.filter(id=row.id).update(due_at=now + sweeps.RETRY_DELAY)

    def run(consumer: Consumer) -> int:
        def batches(_: UUID) -> None:
            all(_step(row.id, consumer, mine, now) for _ in range(_BATCHES_AT_ONCE))

        return sweeps.each(consumer.name, [row.subject], batches, on_failure=put_off, now=now)

    left = [each for each in mine if row.progress.get(each.name, START.hex)]
    return all([run(consumer) for consumer in left])  # noqa: C419 - every consumer gets its turn.


@transaction.atomic
def _step(row_id: UUID, consumer: Consumer, every: Sequence[Consumer], now: datetime) -> bool:
    """Run one batch of a consumer, and save its progress in the same transaction. Return whether it has more to do."""
    row = Followup.objects.select_for_update(no_key=True).filter(id=row_id).first()
    after = row and row.progress.get(consumer.name, START.hex)
    if not (row and after):
        return False
    reached = consumer.run(row, UUID(after), now)
    row.progress[consumer.name] = reached and reached.hex
    if any(row.progress.get(each.name, START.hex) for each in every):
        row.save(update_fields=["progress"])
    else:
        row.delete()
    return reached is not None
