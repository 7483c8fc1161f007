"""Leasing deliveries to workers, and recording the outcome of each try."""

import logging
from datetime import datetime, timedelta
from typing import Any
from uuid import UUID

from django.db import transaction

from ohno_service.base.errors import InvalidInput, NotFound
from ohno_service.base.jobs import outbox, wake
from ohno_service.base.jobs.due import Due
from players.notifications import channels
from players.notifications.channels import Channel
from players.notifications.models import Attempt, Delivery, Outcome, Status
from players.notifications.transports.parcel import NotSent

logger = logging.getLogger(__name__)

MAX_TRIES = 12
FIRST_WAIT = timedelta(seconds=10)
LONGEST_WAIT = timedelta(hours=4)
# A held alert is looked at this often, because the player may shorten their quiet hours.
HOLD_STEP = timedelta(hours=1)
RECEIPT_WAIT = timedelta(minutes=15)

_RETRIES = outbox.Retries(MAX_TRIES, FIRST_WAIT, LONGEST_WAIT)
_FAILURES = {Outcome.REFUSED, Outcome.GAVE_UP, Outcome.TOO_OLD}

DUE = {channel: Due("notifications_delivery", "due_at", f"channel = '{channel}'") for channel in Channel}


def claim(channel: Channel, most: int, *, now: datetime) -> list[Delivery]:
    """Lease up to `most` due deliveries of a channel, and return them.

    If this worker dies, they fall due again when the lease ends.
    """
    if not DUE[channel].exists(now):
        return []
    due = Delivery.objects.filter(channel=channel.value, due_at__lte=now)
    with transaction.atomic(durable=True):
        leases = outbox.lease(due, most, now=now)
        Attempt.objects.bulk_create(
            Attempt(delivery_id=row_id, at=now, outcome=Outcome.INTERRUPTED) for row_id in leases if leases[row_id]
        )
        return list(Delivery.objects.filter(id__in=leases).select_related("notification__player__account"))


def record_sent(delivery: Delivery, outcome: Outcome, receipt_id: str | None = None, *, now: datetime) -> bool:
    """Mark a delivery as sent. Return False, and change nothing, if this worker no longer holds its lease."""
    receipt = {"receipt_id": receipt_id, "receipt_due_at": now + RECEIPT_WAIT} if receipt_id else {}
    return _record(delivery, outcome, "", now, status=Status.SENT, due_at=None, finished_at=now, **receipt)


def record_not_sent(delivery: Delivery, why: NotSent, *, now: datetime) -> None:
    outcome = why.outcome
    if outcome is Outcome.QUIET_HOURS:
        _hold(delivery, why.wait, now)
        return
    if outcome is Outcome.RETRY and delivery.tries >= MAX_TRIES:
        outcome = Outcome.GAVE_UP
    if outcome is Outcome.RETRY or outcome in _FAILURES:
        logger.warning("Delivery %s by %s: %s %s", delivery.id, delivery.channel, outcome, why.detail)
    if outcome is Outcome.RETRY:
        wait = max(why.wait, _RETRIES.wait(delivery.tries, delivery.id))
        again = {"due_at": now + wait, "ready_at": min(delivery.ready_at, now)}
        _record(delivery, outcome, why.detail, now, status=Status.PENDING, finished_at=None, **again)
    else:
        status = Status.FAILED if outcome in _FAILURES else Status.DROPPED
        _record(delivery, outcome, why.detail, now, status=status, due_at=None, finished_at=now)


@transaction.atomic
def resend(delivery_id: UUID, *, now: datetime) -> None:
    """Queue a delivery again, for staff. Sign-outs, preferences and quiet hours still apply to it."""
    delivery = Delivery.objects.select_for_update(no_key=True, of=("self",)).filter(id=delivery_id).first()
    if delivery is None:
        raise NotFound("There is no such delivery.")
    if delivery.lease and delivery.due_at and delivery.due_at > now:
        raise InvalidInput("This delivery is being sent right now.")
    _record(
        delivery, Outcome.RESENT, "", now, status=Status.PENDING, tries=0, ready_at=now, due_at=now, finished_at=None
    )
    wake.after_commit(jobs=[channels.job(delivery.channel)])


def _hold(delivery: Delivery, wait: timedelta, now: datetime) -> None:
    """Put off a delivery for quiet hours. The wait does not count as a try, and is noted in its history only once."""
    changes = {"due_at": now + min(wait, HOLD_STEP), "ready_at": now + wait, "tries": delivery.tries - 1}
    if delivery.outcome == Outcome.QUIET_HOURS:
        outbox.release(delivery, **changes)
    else:
        _record(delivery, Outcome.QUIET_HOURS, "", now, **changes)


@transaction.atomic
def _record(delivery: Delivery, outcome: Outcome, detail: str, now: datetime, **changes: Any) -> bool:
    """Update a delivery, release its lease and log the attempt. Return whether that was done.

    It does nothing if the lease ran out and another worker has the row, or if the player has been erased.
    """
    if recorded := outbox.release(delivery, **{"outcome": outcome, "receipt_due_at": None, **changes}):
        Attempt.objects.create(delivery_id=delivery.id, at=now, outcome=outcome, detail=detail)
    return recorded
