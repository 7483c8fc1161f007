"""Writing to, reading and marking a player's inbox."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from uuid import UUID

from django.db import transaction
from django.db.models import QuerySet, Subquery, Value
from django.db.models.functions import Coalesce
from django.utils import timezone

from ohno_service.base import ids, paging
from ohno_service.base.db import rows as db_rows
from ohno_service.base.db import sql
from ohno_service.base.errors import InvalidInput
from ohno_service.base.jobs import sweeps, wake
from ohno_service.updates import change_records
from ohno_service.updates.models import Feed
from players import contact
from players.accounts.models import Player
from players.accounts.selectors.actors import Actor
from players.accounts.selectors.profiles import PlayerView
from players.accounts.services import locks
from players.notifications import unread as notification_unread
from players.notifications.kinds import ChildChange, NotificationKind
from players.notifications.models import Delivery, Notification

MARK_JOB = "inbox"
_MARK_SWEEP = "mark the inbox read of player"
_MARKED_AT_ONCE = 5000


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
    """Whether it has been marked read, or has been dealt with."""
    actor: PlayerView | None = None
    """The player who caused it, if one did."""
    invitation_id: UUID | None = None
    """The invitation that it is about, if any."""
    child_id: UUID | None = None
    """For a parent: the child whom it is about."""
    url: str = ""
    """Where it leads. The web app serves it, and an installed app can claim it."""
    title: str = ""
    """A few words, in my language."""
    body: str = ""
    """A sentence in my language, with pictures and no names."""
    group_id: UUID | None = None
    """The group that it is about, if any."""
    change: ChildChange | None = None
    """For CHILD_CHANGED: what the actor, who is another guardian, has done."""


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
    actor: Player | None = None,
    now: datetime,
    **more: object,
) -> Notification:
    """Return an unsaved inbox entry, for `write`. `more` holds the values of further columns."""
    cause = {"actor_id": actor.id, "picture": actor.avatar} if actor and not actor.deleted_at else {}
    when = {"created_at": now, "dispatch_at": now}
    return Notification(player_id=player_id, kind=kind.value, game_id=game_id, turn=turn, **when, **{**cause, **more})


def write(entries: Sequence[Notification]) -> None:
    """Store inbox entries, skipping duplicates. Call it in the transaction of the change that they are about."""
    if entries:
        sql.insert(sql.database(), entries, skip_duplicates=True)
        wake.after_commit(topics=[wake.topic("player", row.player_id) for row in entries])


def erase(entries: QuerySet[Notification]) -> None:
    """Delete entries with their deliveries. Outside a transaction, each batch is committed by itself."""
    while erase_some(entries):
        pass


@transaction.atomic
def erase_some(entries: QuerySet[Notification]) -> bool:
    """Delete one batch of these entries, and return whether there were any.

    The rows are locked first, to wait for any worker that is adding a delivery to them.
    """
    some = Notification.objects.filter(id__in=entries.order_by().values("id")[:500])
    if batch := list(some.select_for_update(of=("self",)).order_by("id").values_list("id", flat=True)):
        list(Delivery.objects.filter(notification__in=batch).select_for_update().values_list("id"))
        change_records.write_for_each(
            change_records.Kind.REVISED_ENTRY, Notification.objects.filter(id__in=batch), now=timezone.now()
        )
        Notification.objects.filter(id__in=batch).only("id").delete()
    return bool(batch)


def rows(actor: Actor) -> QuerySet[Notification]:
    return Notification.objects.filter(player_id=actor.player_id)


def views_of(entries: Sequence[Notification], reader: Actor) -> list[NotificationView]:
    """Return the views of the reader's entries. Load the entries through `whole`, or each costs extra queries.

    An entry about a child also shows the names that the child sees.
    """
    visible = {
        child_id: contact.visible_profiles(
            (row.actor for row in entries if row.actor and row.child_id == child_id), reader, child_id
        )
        for child_id in {row.child_id for row in entries}
    }
    return [_view(row, visible[row.child_id][row.actor_id] if row.actor_id else None) for row in entries]


def views_by_id(reader: Actor, entry_ids: Sequence[UUID]) -> dict[UUID, NotificationView]:
    """Return the views, by id, of those of these entries that the reader still has.

    It takes one statement, unless the name of an entry's actor depends on more than the reader's own ties.
    """
    found, doubtful = {}, []
    for row, typed in notification_unread.with_actors(reader.player_id, entry_ids):
        if row.actor and (row.child_id or (reader.made_by and row.actor.is_child)):
            doubtful.append(row)
        else:
            found[row.id] = _view(row, contact.visible_profile(row.actor, typed=typed) if row.actor else None)
    return found | {each.id: each for each in views_of(doubtful, reader)}


def _view(row: Notification, actor: PlayerView | None) -> NotificationView:
    return db_rows.view(NotificationView, row, kind=NotificationKind(row.kind), actor=actor, change=row.child_change)


def whole(entries: QuerySet[Notification]) -> QuerySet[Notification]:
    return entries.select_related("player", "actor", "child")


def page(actor: Actor, cursor: str | None = None, limit: int | None = None) -> paging.Page[NotificationView]:
    found = paging.newest_first(whole(rows(actor)), cursor, limit)
    return paging.Page(views_of(found.items, actor), found.cursors, found.more)


def unread(player_id: UUID) -> QuerySet[Notification]:
    """Return a player's unread entries.

    Entries up to the feed's `read_until` count as read, although `mark_rest` has not updated them yet. `unread.source`
    is the same rule in SQL.
    """
    mark = Coalesce(Subquery(Feed.objects.filter(player_id=player_id).values("read_until")), Value(paging.EPOCH))
    return Notification.objects.filter(player_id=player_id, read=False, created_at__gt=mark)


def unread_count(actor: Actor) -> int:
    return notification_unread.count(actor.player_id)


def mark_read(actor: Actor, notification_ids: Sequence[str] | None, *, now: datetime) -> Unread:
    """Mark these entries read, or all of them if the ids are None, and return how many are still unread."""
    if notification_ids is not None and len(notification_ids) > paging.MAX_LIMIT:
        raise InvalidInput(
            f"Mark at most {paging.MAX_LIMIT} notifications at once, or leave out the ids for all.", field="ids"
        )
    chosen = None if notification_ids is None else [ids.parse(text, "notification") for text in notification_ids]
    set_read(actor.player_id, chosen, now=now)
    return Unread(unread_count(actor))


@transaction.atomic
def set_read(player_id: UUID, entry_ids: Sequence[UUID] | None, *, now: datetime) -> None:
    """Mark these entries read, or all of them if the ids are None, and tell the player's other devices."""
    if _mark_all(player_id, now) if entry_ids is None else notification_unread.mark(player_id, entry_ids):
        change_records.note_read(player_id, entry_ids, now=now)


def _mark_all(player_id: UUID, now: datetime) -> bool:
    """Mark a whole inbox read, and return whether anything was unread.

    In a very long inbox only the newest batch is updated now. The `mark_rest` job updates the older entries.
    """
    if rest := _past_a_batch(unread(player_id)):
        locks.player(player_id)
        change_records.start_feed(player_id, now=now)
        Feed.objects.filter(player_id=player_id).update(read_until=rest)
        wake.after_commit(jobs=[MARK_JOB])
    return bool(unread(player_id).update(read=True) or rest)


def mark_rest(*, now: datetime) -> int:
    waiting = Feed.objects.filter(read_until__isnull=False)
    return sweeps.each(_MARK_SWEEP, sweeps.due(_MARK_SWEEP, waiting, 10, now=now), _mark_some, now=now)


def _past_a_batch(entries: QuerySet[Notification]) -> datetime | None:
    times = entries.order_by("-created_at").values_list("created_at", flat=True)
    return next(iter(times[_MARKED_AT_ONCE : _MARKED_AT_ONCE + 1]), None)


def _mark_some(player_id: UUID) -> None:
    own = Feed.objects.filter(player_id=player_id)
    if until := own.values_list("read_until", flat=True).first():
        left = Notification.objects.filter(player_id=player_id, read=False, created_at__lte=until)
        if not Notification.objects.filter(id__in=left.values("id")[:_MARKED_AT_ONCE]).update(read=True):
            own.filter(read_until=until).update(read_until=None)
