"""Telling a child's guardians what one of them has changed."""

from datetime import datetime, timedelta
from uuid import UUID

from ohno_service.updates import change_records
from ohno_service.updates.models import Feed
from players.families import guardians
from players.notifications import inbox
from players.notifications.kinds import ChildChange, NotificationKind
from players.notifications.models import Notification

_ALERTED_AGAIN_AFTER = timedelta(hours=1)


def changed(child_id: UUID, by: UUID, change: ChildChange, *, now: datetime) -> None:
    """Notify a child's other guardians of a change, and the apps of all of them. Call it with the child locked.

    The same change within an hour gets an entry and no alert, so that flicking a switch cannot pester anyone.
    """
    adults = {each.id: each for each in guardians.of(child_id)}
    if adults:
        following = Feed.objects.filter(player__in=adults).values_list("player", flat=True)
        change_records.note(change_records.Kind.CHILD, child_id, list(following), now=now)
    if (actor := adults.pop(by, None)) and adults:
        kind, about = NotificationKind.CHILD_CHANGED, {"child_id": child_id, "change": change.value}
        repeated = Notification.objects.filter(actor=by, created_at__gt=now - _ALERTED_AGAIN_AFTER, **about).exists()
        entries = [
            inbox.entry(each, kind, actor=actor, now=now, child_id=child_id, change=change.value) for each in adults
        ]
        for entry in entries if repeated else ():
            entry.dispatch_at = None
        inbox.write(entries)


def maybe_dealt_with(child_id: UUID, *, now: datetime) -> None:
    """Have the apps of a child's guardians look for entries about the child that no longer need them."""
    waiting = Notification.objects.filter(child=child_id, kind=NotificationKind.BLOCKED_IN_GAME.value, read=False)
    change_records.write_for_each(change_records.Kind.MAYBE_DEALT_WITH, waiting, about="player_id", now=now)
