"""Finding the games, inbox entries and reactions that a player's feed does not list as they now stand."""

from datetime import datetime
from uuid import UUID

from django.db.models import Exists, F, OuterRef

from games.models import Game
from games.selectors import reactions
from players.notifications import feed, inbox
from players.notifications.feed import Kind
from players.notifications.models import FeedItem


def oldest(player_id: UUID, since: datetime) -> list[FeedItem]:
    """A batch and one more of each kind, so that the caller can tell whether any are left."""
    return _find(player_id, since, None, "at", feed.AT_ONCE + 1)


def newest(player_id: UUID, since: datetime, until: datetime) -> list[FeedItem]:
    """Likewise, and newest first."""
    return sorted(_find(player_id, since, until, "-at", feed.AT_ONCE + 1), key=lambda item: item.at, reverse=True)


def between(player_id: UUID, since: datetime, until: datetime) -> list[FeedItem]:
    return _find(player_id, since, until, "at", None)


def _find(player_id: UUID, since: datetime, until: datetime | None, order: str, most: int | None) -> list[FeedItem]:
    listed = FeedItem.objects.filter(player_id=player_id, row_id=OuterRef("id"))
    current = listed.filter(version=OuterRef("version"), at=OuterRef("updated_at"))
    games = Game.objects.filter(~Exists(current), seats__player_id=player_id).annotate(at=F("updated_at"))
    told = inbox.readable().filter(~Exists(listed), player_id=player_id).annotate(at=F("created_at"))
    heard = reactions.readable().filter(~Exists(listed), recipient_id=player_id).annotate(at=F("created_at"))
    span = {"at__gt": since, **({"at__lte": until} if until else {})}
    return [
        FeedItem(player_id=player_id, kind=kind.value, row_id=row_id, at=at, version=max(version, default=0))
        for kind, rows in (
            (Kind.GAME, games.values_list("id", "at", "version")),
            (Kind.NOTIFICATION, told.values_list("id", "at")),
            (Kind.REACTION, heard.values_list("id", "at")),
        )
        for row_id, at, *version in rows.filter(**span).order_by(order)[:most]
    ]
