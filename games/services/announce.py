"""Who is told about a change at a table."""

from collections.abc import Iterable, Iterator
from datetime import datetime

from games.engine import events
from games.engine.events import CancelReason, SeatStatus
from games.models import GameStatus, Seat
from games.selectors.tables import Table
from players.notifications import inbox
from players.notifications.kinds import NotificationKind as Kind
from players.notifications.models import Notification


def entries(table: Table, kind: Kind, seats: Iterable[Seat], *, now: datetime) -> list[Notification]:
    """For the people at these seats. Bots and deleted players have no inbox."""
    return [
        inbox.entry(seat.player_id, kind, table.game.id, table.game.moves, now=now)
        for seat in seats
        if seat.player_id and table.people[seat.player_id].deleted_at is None
    ]


def of_events(table: Table, *, now: datetime) -> list[Notification]:
    return [entry for kind, seats in _audiences(table) for entry in entries(table, kind, seats, now=now)]


def of_turn(table: Table, *, now: datetime) -> list[Notification]:
    """Once per turn, and only when the game is really waiting for a person."""
    game = table.game
    if game.caller is None or table.calling_person is None or game.told_turn == game.turns:
        return []
    game.told_turn = game.turns
    return entries(table, Kind.YOUR_TURN, [table.seats[game.caller]], now=now)


def _audiences(table: Table) -> Iterator[tuple[Kind, list[Seat]]]:
    for event in table.new_events:
        match event:
            case events.Dealt():
                yield Kind.GAME_STARTED, table.seats
            case events.Cancelled(reason=CancelReason.HOST_LEFT):
                yield Kind.GAME_OVER, [seat for seat in table.seats if seat.player_id != table.game.host_id]
            case events.Finished() | events.Cancelled():
                yield Kind.GAME_OVER, table.seats
            case events.SeatChanged(status=SeatStatus.AWAY):
                yield Kind.SEAT_AWAY, [table.seats[event.seat]]
            case events.SeatChanged(status=SeatStatus.RESIGNED) if table.game.status == GameStatus.ACTIVE:
                yield Kind.OPPONENT_LEFT, [seat for seat in table.seats if seat.status != SeatStatus.RESIGNED]
