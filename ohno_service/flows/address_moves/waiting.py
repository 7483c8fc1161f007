"""Counting the wait of each move. Only time in which the service runs counts, since a move can be stopped only then."""

from datetime import datetime, timedelta
from functools import partial
from uuid import UUID

from django.db import transaction

from games.play import outages
from ohno_service.base.jobs import sweeps, wake
from ohno_service.flows.address_moves import services
from players.sign_in.models import AddressMove

STEP = timedelta(minutes=1)
_SWEEP = "count the wait of address move"


def check_due(*, now: datetime) -> int:
    due = AddressMove.objects.filter(ended_at=None, checked_at__lte=now - STEP)
    return sweeps.each(_SWEEP, sweeps.due(_SWEEP, due, 50, now=now), partial(_check, now=now), now=now)


def ask_again(*, now: datetime) -> None:
    """Treat every open move as after a long outage, because a restore may have undone its stop."""
    long_ago = now - services.LONG_OUTAGE - STEP
    AddressMove.objects.filter(ended_at=None, checked_at__gt=long_ago).update(checked_at=long_ago)


@transaction.atomic
def _check(move_id: UUID, *, now: datetime) -> None:
    if (move := services.lock(AddressMove.objects.filter(id=move_id, checked_at__lt=now))) is None:
        return
    gap, move.checked_at = now - move.checked_at, now
    if move.ready_at and gap > outages.LONGEST_FREE_GAP and not move.is_ready:
        move.ready_at += gap
    if move.ready_at and gap > services.LONG_OUTAGE:  # A restore may have undone a stop, so everyone is asked again.
        move.ready_at, move.is_ready, move.mail_at = max(move.ready_at, now + services.WAIT_AFTER_AN_OUTAGE), False, now
        services.warn(move, now=now)
    if why := services.obstacle(move):
        services.end(move, why, now=now)
        return
    if move.ready_at and move.ready_at <= now and not (move.is_ready or move.mail_at):
        move.is_ready, move.mail_at = True, now
        wake.after_commit(jobs=[services.MAIL_JOB])
    move.save()
