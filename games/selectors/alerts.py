"""What the delivery of alerts needs to know about games, as `screening.GameFacts` describes it."""

from collections.abc import Collection
from datetime import datetime
from uuid import UUID

from django.db.models import F

from games.engine.events import SeatStatus
from games.models import Seat
from games.selectors import conditions, reports, tables
from players.accounts.models import Player
from players.notifications.delivery.letters import GameReport
from players.notifications.kinds import NotificationKind
from players.notifications.models import Notification


def is_current(notification: Notification) -> bool:
    """Return whether an entry's alert is still worth sending."""
    return bool(conditions.current_among([notification.id]))


def is_dealt_with(notification: Notification) -> bool:
    return bool(conditions.dealt_with_among([notification.id]))


def report(notification: Notification, reader: Player, *, now: datetime) -> GameReport:
    """Return what a mail says of an entry's game. It is empty if the entry has none."""
    found = tables.load_undamaged([notification.game_id] if notification.game_id else [])
    player_id = notification.child_id or notification.player_id
    if found and (seat := found[0].find_seat(player_id)):
        return reports.of_seat(found[0], seat, reader, now=now)
    is_invitation = notification.kind in (NotificationKind.INVITED, NotificationKind.CHILD_WAITED_FOR)
    return reports.of_invitation(found[0], reader) if found and is_invitation else GameReport()


def badge(player_ids: Collection[UUID]) -> int:
    """Count the games that wait for a move of these players."""
    return Seat.objects.filter(player__in=player_ids, status=SeatStatus.PLAYING.value, game__caller=F("number")).count()
