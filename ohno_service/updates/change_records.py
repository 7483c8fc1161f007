"""Writing change records, which put into a player's feed the changes that `discovery` cannot find by itself."""

from collections.abc import Collection, Iterable, Sequence
from datetime import datetime, timedelta
from enum import StrEnum
from itertools import islice
from typing import Any
from uuid import UUID, uuid4

from django.db.models import Exists, OuterRef, QuerySet

from ohno_service.base import paging
from ohno_service.base.db import sql
from ohno_service.base.jobs import wake
from ohno_service.updates.models import Feed, FeedItem

# How much older than its commit a row's time may be. It is this long in case the clock is set back.
WINDOW = timedelta(days=1)
_ROWS_AT_ONCE = 100


class Kind(StrEnum):
    """What a feed item is about. `updates.kinds.KINDS` says how each kind is found and shown."""

    GAME = "GAME"
    NOTIFICATION = "NOTIFICATION"
    REACTION = "REACTION"
    INVITATION = "INVITATION"
    READ = "READ"
    REVISED_ENTRY = "REVISED_ENTRY"
    GONE_REACTION = "GONE_REACTION"
    MAYBE_DEALT_WITH = "UNTIDY"  # The values are stored, so they must not change.
    CHEER = "CHEER"
    GROUP = "GROUP"
    STICKER = "STICKER"
    ME = "ME"
    FRIENDS = "FRIENDS"
    WATCHABLE = "WATCHABLE"
    CHILD = "CHILD"


def start_feed(player_id: UUID, *, now: datetime) -> Feed:
    """Return a player's feed, and make it if they have none. The caller holds the player's lock."""
    start = {"first": (number := paging.microseconds(now)), "last": number, "since": now - WINDOW, "numbered_at": now}
    return Feed.objects.get_or_create(player_id=player_id, defaults=start)[0]


def note(kind: Kind, row_id: UUID, player_ids: Collection[UUID], *, now: datetime) -> None:
    """Record a change that leaves no row to be found, such as a seat that is gone."""
    write([FeedItem(player_id=each, kind=kind.value, row_id=row_id, at=now) for each in player_ids])


def note_read(player_id: UUID, entry_ids: Sequence[UUID] | None, *, now: datetime) -> None:
    """Record that these inbox entries have been read, if the player has a feed. None means all their entries."""
    if sql.run(sql.database(), "SELECT 1 FROM notifications_feed WHERE player_id = %s", [player_id.hex]):
        write([of_reading(player_id, entry_ids, now=now)])


def of_reading(player_id: UUID, entry_ids: Sequence[UUID] | None, *, now: datetime) -> FeedItem:
    read_ids = None if entry_ids is None else [str(each) for each in entry_ids]
    return FeedItem(player_id=player_id, kind=Kind.READ.value, row_id=uuid4(), read_ids=read_ids, at=now)


def insert(items: Iterable[FeedItem]) -> None:
    waiting = iter(items)
    while some := list(islice(waiting, _ROWS_AT_ONCE)):
        sql.insert(sql.database(), some)


def write(items: Sequence[FeedItem]) -> None:
    """Store change records, and wake their players' streams after the commit."""
    if items:
        insert(items)
        wake.after_commit(topics={wake.topic("player", item.player_id) for item in items})


def write_for_each(
    kind: str, rows: QuerySet[Any], owner: str = "player_id", about: str = "pk", *, now: datetime
) -> None:
    """Write a change record about each row, for the player in its `owner` column. Skip players who have no feed."""
    followed = rows.filter(Exists(Feed.objects.filter(player_id=OuterRef(owner))))
    pairs: Iterable[tuple[UUID, UUID]] = followed.order_by().values_list(owner, about)
    waiting = iter(pairs)
    while some := list(islice(waiting, 10 * _ROWS_AT_ONCE)):
        write([FeedItem(player_id=player_id, kind=str(kind), row_id=row_id, at=now) for player_id, row_id in some])
