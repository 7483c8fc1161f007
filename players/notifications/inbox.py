"""Writing to, reading and marking a player's inbox."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from uuid import UUID

from django.db import transaction
from django.db.models import QuerySet

from ohno_service.base import ids, kinds, paging, sql, wake
from ohno_service.base.errors import InvalidInput
from players.notifications.kinds import NotificationKind
from players.notifications.models import Delivery, Notification
from players.selectors.actors import Actor


@dataclass(frozen=True, slots=True)
class NotificationView:
    """One entry of the inbox."""

    id: UUID
    """The entry's id."""
    kind: NotificationKind
    """What it is about."""
    game_id: UUID | None
    """The game that it is about, if any."""
    created_at: datetime
    """When it was written."""
    read: bool
    """Whether it has been marked read."""


@dataclass(frozen=True, slots=True)
class Unread:
    """The state of the inbox."""

    unread: int
    """How many entries are still unread."""


def entry(
    player_id: UUID,
    kind: NotificationKind,
    game_id: UUID | None = None,
    turn: int = 0,
    *,
    actor_id: UUID | None = None,
    now: datetime,
) -> Notification:
    return Notification(
        player_id=player_id,
        kind=kind.value,
        game_id=game_id,
        turn=turn,
        actor_id=actor_id,
        created_at=now,
        dispatch_at=now,
    )


def write(entries: Sequence[Notification]) -> None:
    """Call this in the transaction of the change that it tells of. An entry that is already there is skipped."""
    if entries:
        sql.insert(sql.database(), entries, skip_repeats=True)
        wake.after_commit(topics=[wake.topic("player", row.player_id) for row in entries])


@transaction.atomic
def erase(entries: QuerySet[Notification]) -> None:
    """Delete entries with their deliveries. The locks wait out a worker that is adding a delivery or an attempt."""
    while batch := list(entries.select_for_update(of=("self",)).order_by("id").values_list("id", flat=True)[:500]):
        list(Delivery.objects.filter(notification__in=batch).select_for_update().values_list("id"))
        Notification.objects.filter(id__in=batch).delete()


def readable() -> QuerySet[Notification]:
    """The entries of the kinds that this release knows."""
    return Notification.objects.filter(kind__in=kinds.known(NotificationKind))


def rows(actor: Actor) -> QuerySet[Notification]:
    return readable().filter(player_id=actor.player_id)


def view(row: Notification) -> NotificationView:
    return NotificationView(row.id, NotificationKind(row.kind), row.game_id, row.created_at, row.read)


def page(actor: Actor, cursor: str | None = None, limit: int | None = None) -> paging.Page[NotificationView]:
    return paging.newest_first(rows(actor), cursor, limit).map(view)


def unread_count(actor: Actor) -> int:
    return rows(actor).filter(read=False).count()


def mark_read(actor: Actor, notification_ids: Sequence[str] | None) -> Unread:
    """Mark these entries, or with None all of them."""
    unread = rows(actor).filter(read=False)
    if notification_ids is not None:
        if len(notification_ids) > paging.MAX_LIMIT:
            raise InvalidInput(f"Mark at most {paging.MAX_LIMIT} notifications at once, or leave out the ids for all.")
        unread = unread.filter(id__in=[ids.parse(text, "notification") for text in notification_ids])
    unread.update(read=True)
    return Unread(unread_count(actor))
