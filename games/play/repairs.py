"""The changes that staff, or a player's deletion, make to a game. They use the same write path as moves."""

from datetime import datetime
from uuid import UUID

from django.db import transaction

from games.engine.events import CancelReason, SeatStatus
from games.lobby import inviting, seating
from games.models import UNFINISHED, GameStatus, PlayedBy
from games.play import absences, clocks
from games.selectors.tables import Table
from games.writes import changes, locks, store
from ohno_service.base.errors import GameNotActive, InvalidInput
from ohno_service.base.models import Setback
from ohno_service.base.reasons import Reason


def hold(game_id: UUID) -> Table:
    """Lock a game and return its table. Nothing else can change it until the calling transaction ends."""
    return locks.table(game_id)


@transaction.atomic
def extend_deadline(game_id: UUID, seconds: int, *, now: datetime) -> None:
    table = locks.table(game_id)
    absences.require_active(table)
    clocks.add_time(table, seconds, now=now)


@transaction.atomic
def seat_stand_in(game_id: UUID, seat: int, *, now: datetime) -> None:
    """Have a bot stand in for a person, who can take the seat back. If no other person is playing, cancel the game."""
    table = locks.table(game_id)
    absences.require_active(table)
    if seat not in range(len(table.seats)) or not table.seats[seat].person_is_playing:
        raise InvalidInput("No person is playing that seat.")
    absences.seat_stand_in(table, seat, now=now)
    changes.conclude(table, now=now)


@transaction.atomic
def cancel_game(game_id: UUID, *, now: datetime) -> None:
    table = locks.table(game_id)
    if table.game.status not in UNFINISHED:
        raise GameNotActive("This game is already over.", reason=Reason.GAME_OVER)
    store.append(table, PlayedBy.SYSTEM, [store.cancel(table, CancelReason.BY_STAFF, now=now)], now=now)
    changes.conclude(table, now=now)
    Setback.objects.filter(key=game_id.hex).delete()  # No sweep will try the game again, so none would clear these.


@transaction.atomic
def withdraw_player(game_id: UUID, player_id: UUID, *, now: datetime) -> None:
    """Take a player out of a lobby, or resign them from a running game. It is safe to repeat."""
    table = locks.table(game_id)
    seat = table.find_seat(player_id)
    if seat is None or seat.status == SeatStatus.RESIGNED or table.game.status not in UNFINISHED:
        return
    if table.game.status == GameStatus.WAITING:
        seating.unseat(table, seat, PlayedBy.SYSTEM, now=now)
        inviting.review(table, now=now)
    else:
        absences.resign_seat(table, seat.number, PlayedBy.SYSTEM, now=now)
    changes.conclude(table, now=now)
