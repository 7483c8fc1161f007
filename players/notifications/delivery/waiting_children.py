"""Noticing that a game waits for a child whom no alert reaches. `flows.waiting_children` tells their guardians."""

from collections.abc import Iterable
from datetime import datetime, timedelta
from uuid import UUID

from ohno_service.base.jobs import followups
from ohno_service.base.models import Fact
from players.families import guardians
from players.notifications.channels import Channel
from players.notifications.delivery import preferences, reach, readers, readiness
from players.notifications.kinds import NotificationKind as Kind
from players.notifications.models import Notification

# How long a child has to move, and a push has to arrive, before a guardian is told.
PATIENCE = timedelta(minutes=10)
KINDS = (Kind.YOUR_TURN, Kind.NUDGED, Kind.INVITED, Kind.TURN_MISSED, Kind.SEAT_AWAY)


def note(entries: Iterable[tuple[UUID, UUID, str, datetime]], *, now: datetime) -> None:
    """Schedule a look at each entry that says a game waits. Each is given as its id, child, kind and time."""
    due_at = {
        entry_id: at + PATIENCE if kind == Kind.YOUR_TURN or reach.by_push(child_id, now=now) else now
        for entry_id, child_id, kind, at in entries
        if kind in KINDS
    }
    followups.schedule(Fact.CHILD_WAITED_FOR, due_at, now=now)


def is_reached(entry: Notification, *, now: datetime) -> bool:
    """Return whether a push or a mail can tell a child of this entry of theirs."""
    child = entry.player
    if reach.by_push(child.id, now=now) and not reach.every_push_failed(entry):
        return True
    is_mailed = readiness.can_send(Channel.EMAIL) and preferences.wanted(child.id, Channel.EMAIL, is_child=True)
    return bool(is_mailed) and any(readers.gets_mail_about(child.id, each) for each in guardians.of(child.id))
