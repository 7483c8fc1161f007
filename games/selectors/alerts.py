"""What the delivery of alerts needs to know about games, as `screening.GameFacts` describes it."""

from collections.abc import Collection
from uuid import UUID

from django.db.models import F

from games.engine.events import SeatStatus
from games.models import Seat
from games.selectors import conditions, tables
from players.notifications.about import While
from players.notifications.kinds import NotificationKind
from players.notifications.models import Notification


def is_current(notification: Notification) -> bool:
    """Return whether an entry's alert is still worth sending."""
    return bool(conditions.current_among([notification.id]))


def is_dealt_with(notification: Notification) -> bool:
    return bool(conditions.dealt_with_among([notification.id]))


def company(notification: Notification) -> list[str]:
    """Return the pictures of the other seats in an entry's game.

    The list is empty if the entry has no game, or says that its reader was removed from the game.
    """
    found = tables.load_many([notification.game_id] if notification.game_id else [])
    if not found or NotificationKind(notification.kind).about.unread_while is While.UNSEATED:
        return []
    seats = zip(found[0].seats, found[0].pictures(), strict=True)
    return [picture for seat, picture in seats if seat.player_id != notification.player_id]


def badge(player_ids: Collection[UUID]) -> int:
    """Count the games that wait for a move of these players."""
    return Seat.objects.filter(player__in=player_ids, status=SeatStatus.PLAYING.value, game__caller=F("number")).count()
