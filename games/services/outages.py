"""Giving back the time that the service was down."""

import logging
from datetime import datetime, timedelta
from uuid import UUID

from django.db import OperationalError, transaction
from django.db.models import Case, F, When

from games.models import DueFor, Game
from games.services import timers
from ohno_service.base import sql, sweeps
from ohno_service.base.models import Heartbeat

logger = logging.getLogger(__name__)

HEARTBEAT = "clocks"
LONGEST_FREE_GAP = timedelta(minutes=5)
_PRECISION = timedelta(seconds=1)


def note_sweep(*, now: datetime) -> None:
    """Call before every sweep of the clocks. The row's lock holds other workers back until deadlines have moved."""
    if Heartbeat.objects.filter(name=HEARTBEAT, at__gt=now - _PRECISION).exists():
        return
    with transaction.atomic():
        beat, _ = Heartbeat.objects.select_for_update().get_or_create(name=HEARTBEAT, defaults={"at": now})
        gap = now - beat.at
        if gap > LONGEST_FREE_GAP:
            logger.warning("No sweep ran for %s, so %d deadlines moved back", gap, extend_all(gap, now=now))
        beat.at = max(beat.at, now)
        beat.save()


@transaction.atomic
def extend_all(by: timedelta, *, now: datetime) -> int:
    """Add time to every running clock. Streams see it at their next poll."""
    running = Game.objects.filter(due_at__isnull=False, deadline__isnull=False)
    count = running.filter(pauses__isnull=True).update(
        deadline=F("deadline") + by,
        deadline_cap=F("deadline_cap") + by,
        remind_at=F("remind_at") + by,
        due_at=Case(When(due_for=DueFor.CLOCK.value, then=F("due_at") + by), default=F("due_at")),
        updated_at=now,
    )
    # A plain sum could land these in their Caller's night.
    pausing = running.filter(pauses__isnull=False).select_for_update(no_key=True, of=("self",)).in_bulk()

    @transaction.atomic
    def extend(game_id: UUID) -> None:
        game = pausing.pop(game_id)
        timers.extend(game, by)
        game.due_at = timers.next_alarm(game) if game.due_for == DueFor.CLOCK else game.due_at
        game.updated_at = now
        sql.update(sql.database(), [game], ("deadline", "deadline_cap", "remind_at", "due_at", "updated_at"))

    game_ids = list(pausing)
    if sweeps.each("give time back to game", game_ids, extend, now=now) < len(game_ids):
        raise OperationalError("Not every clock could be extended.")  # So none is, and the next sweep does them all.
    return count + len(game_ids)
