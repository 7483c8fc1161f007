"""Giving running clocks back the time for which the service was down."""

import logging
import time
from datetime import datetime, timedelta
from uuid import UUID

from django.db import OperationalError, transaction
from django.db.models import Case, F, QuerySet, When
from django.dispatch import Signal

from games.models import DueFor, Game
from games.writes import timers
from ohno_service.base import disk
from ohno_service.base.db import sql
from ohno_service.base.jobs import sweeps
from ohno_service.base.models import Heartbeat, TimeOwed

logger = logging.getLogger(__name__)

HEARTBEAT, WEB_HEARTBEAT = "clocks", "web"
LONGEST_FREE_GAP = timedelta(minutes=5)
# The clocks are swept at least this often, even if none is due. It is less than a full disk is remembered for.
BEAT_SECONDS = 5
_BATCH_SIZE = 200
# The usual case, in one statement: there was no outage, and this machine's time is not behind the last heartbeat.
_BEAT = f"""UPDATE base_heartbeat SET at = %s WHERE name = '{HEARTBEAT}' AND at BETWEEN %s AND %s
    AND NOT EXISTS (SELECT 1 FROM base_heartbeat web WHERE web.name = '{WEB_HEARTBEAT}' AND web.at < %s)"""

# Sent with `since` and `now`, in the transaction that gives that time back, for deadlines that are not a game's.
time_lost = Signal()

_disk_was_full = False


def note_sweep(*, now: datetime) -> bool:
    """Record that the clocks are being swept, and give back the time lost in any outage. Call it before any timeout.

    An outage is a time of more than LONGEST_FREE_GAP with no sweep or no web process, or any time with a full disk.
    While the disk is full, it returns False, and no clock may run out.
    """
    global _disk_was_full
    if _notice_full_disk():
        return False
    db, since = sql.database(), now - LONGEST_FREE_GAP
    if _disk_was_full or not sql.change(db, _BEAT, [sql.moment(db, each) for each in (now, since, now, since)]):
        _note_gap(timedelta() if _disk_was_full else LONGEST_FREE_GAP, now)
        _disk_was_full = False
    _pay(now)
    return True


def is_unsettled(*, now: datetime) -> bool:
    """Return whether there has been an outage whose time has not been given back yet. Until it is, end no round.

    Only the sweep of the clocks gives time back and moves the heartbeat, so no other sweep can hide that it is stuck.
    """
    stale = Heartbeat.objects.filter(name__in=[HEARTBEAT, WEB_HEARTBEAT], at__lt=now - LONGEST_FREE_GAP)
    return _notice_full_disk() or _disk_was_full or stale.exists()


def note_web_process(*, now: datetime) -> None:
    """Record that players can be served. Each web process calls it about once a minute."""
    Heartbeat.objects.update_or_create(name=WEB_HEARTBEAT, defaults={"at": now})


def _notice_full_disk() -> bool:
    """Return whether the disk is full. If it is, the next sweep that finds room gives the time back."""
    global _disk_was_full
    if (is_full := disk.is_full()) and not _disk_was_full:
        logger.error(disk.FULL)
        _disk_was_full = True
    return is_full


@transaction.atomic
def _note_gap(free_gap: timedelta, now: datetime) -> None:
    """Record the time that running clocks are owed, and move both heartbeats on, so that it is owed only once."""
    beat, _ = Heartbeat.objects.select_for_update().get_or_create(name=HEARTBEAT, defaults={"at": now})
    web = Heartbeat.objects.filter(name=WEB_HEARTBEAT, at__lt=now)
    served_at = web.values_list("at", flat=True).first() or now
    for what, gap, free in (("sweep", now - beat.at, free_gap), ("web process", now - served_at, LONGEST_FREE_GAP)):
        if gap > free:
            logger.warning("No %s ran for %s, so running clocks get that time back", what, gap)
            _owe(gap, now)
            web.update(at=now)
            break
    beat.at = max(beat.at, now)
    beat.save()


def extend_all(by: timedelta, *, now: datetime) -> int:
    """Give everything that has a deadline this much more time, and return how many clocks are running.

    Call it in a transaction. Streams see the change at their next poll.
    """
    count = running().count()
    _owe(by, now)
    _pay_some(now)
    transaction.on_commit(lambda: _pay(now), robust=True)  # If this fails, the next sweep does the rest.
    return count


def _owe(length: timedelta, now: datetime) -> None:
    """Record what running clocks are owed, and extend at once the lobbies, the games with no clock, and the rounds."""
    TimeOwed.objects.create(length=length)
    Game.objects.filter(due_at__isnull=False, expires_at__gt=now - length).update(
        expires_at=F("expires_at") + length, public_changes=F("public_changes") + 1, updated_at=now
    )
    time_lost.send(None, since=now - length, now=now)


def running() -> QuerySet[Game]:
    """Return the games whose clock is running."""
    return Game.objects.filter(due_at__isnull=False, deadline__isnull=False)


def _pay(now: datetime) -> None:
    """Give running clocks all the time that they are owed, a batch at a time.

    It keeps the heartbeat fresh meanwhile, so that a long run does not look like another outage.
    """
    started = time.monotonic()
    while sql.run(sql.database(), "SELECT 1 FROM base_timeowed LIMIT 1", []):
        _pay_some(now)
        if (spent := timedelta(seconds=time.monotonic() - started)) > LONGEST_FREE_GAP / 5:
            Heartbeat.objects.filter(name=HEARTBEAT, at__lt=now + spent).update(at=now + spent)


@transaction.atomic
def _pay_some(now: datetime) -> None:
    """Give one batch of games the time that they are owed.

    The progress is saved in the same transaction, so that no game gets its time twice.
    """
    owed = TimeOwed.objects.select_for_update().order_by("id").first()
    if owed is None:
        return
    game_ids = list(running().filter(id__gt=owed.given_up_to).order_by("id").values_list("id", flat=True)[:_BATCH_SIZE])
    games = running().filter(id__in=game_ids).order_by("id").select_for_update(no_key=True, of=("self",))
    _extend(list(games), owed.length, now)
    if len(game_ids) < _BATCH_SIZE:
        owed.delete()
    else:
        owed.given_up_to = game_ids[-1]
        owed.save()


def _extend(games: list[Game], by: timedelta, now: datetime) -> None:
    Game.objects.filter(id__in=[game.id for game in games if game.pauses is None]).update(
        deadline=F("deadline") + by,
        deadline_cap=F("deadline_cap") + by,
        remind_at=F("remind_at") + by,
        due_at=Case(When(due_for=DueFor.CLOCK.value, then=F("due_at") + by), default=F("due_at")),
        public_changes=F("public_changes") + 1,
        updated_at=now,
    )
    # These have pauses, so simply adding the time could put the deadline in the Caller's quiet hours.
    pausing = {game.id: game for game in games if game.pauses is not None}

    @transaction.atomic
    def extend(game_id: UUID) -> None:
        game = pausing[game_id]
        timers.extend(game, by)
        game.due_at = timers.next_alarm(game) if game.due_for == DueFor.CLOCK else game.due_at
        game.updated_at, game.public_changes = now, game.public_changes + 1
        changed = ("deadline", "deadline_cap", "remind_at", "due_at", "public_changes", "updated_at")
        sql.update(sql.database(), [game], changed)

    if sweeps.each("give time back to game", list(pausing), extend, now=now) < len(pausing):
        raise OperationalError("Not every clock could be extended.")  # Rolls the batch back for the next sweep.
