"""Leaving signs in players' feeds, for the changes that a reader could not find from the rows alone."""

from collections.abc import Iterable, Sequence
from datetime import datetime
from itertools import islice
from typing import Any
from uuid import UUID

from django.db.models import Exists, OuterRef, QuerySet

from ohno_service.base.db import sql
from ohno_service.base.jobs import wake
from players.notifications.models import Feed, FeedItem

_ROWS_AT_ONCE = 100


def insert(items: Iterable[FeedItem]) -> None:
    waiting = iter(items)
    while some := list(islice(waiting, _ROWS_AT_ONCE)):
        sql.insert(sql.database(), some)


def leave(items: Sequence[FeedItem]) -> None:
    """Store signs that have no number yet, and wake their players' streams after the commit."""
    if items:
        insert(items)
        wake.after_commit(topics={wake.topic("player", item.player_id) for item in items})


def leave_for_each(
    kind: str, rows: QuerySet[Any], owner: str = "player_id", about: str = "pk", *, now: datetime
) -> None:
    """Leave a sign about each row for the player in its `owner` column, if that player follows their updates."""
    followed = rows.filter(Exists(Feed.objects.filter(player_id=OuterRef(owner))))
    pairs: Iterable[tuple[UUID, UUID]] = followed.order_by().values_list(owner, about)
    waiting = iter(pairs)
    while some := list(islice(waiting, 10 * _ROWS_AT_ONCE)):
        leave([FeedItem(player_id=player_id, kind=str(kind), row_id=row_id, at=now) for player_id, row_id in some])
