"""Missed turns, stand-ins, coming back, and resigning."""

from datetime import datetime
from uuid import UUID

from django.db import transaction

from games.engine import events, turns
from games.engine.events import CancelReason, SeatStatus
from games.models import GameStatus, PlayedBy
from games.selectors import views
from games.selectors.tables import Table
from games.selectors.views import GameView
from games.writes import announce, changes, locks, store, timers
from ohno_service.base import ids
from ohno_service.base.errors import Forbidden, GameNotActive
from ohno_service.base.reasons import Reason
from players.accounts.selectors.actors import Actor
from players.notifications.kinds import NotificationKind
from players.notifications.models import Notification

MISSED_TURNS_UNTIL_AWAY = 3


def resign(actor: Actor, game_id: str | UUID, *, now: datetime) -> GameView:
    table, _ = resign_player(actor.player_id, game_id, now=now)
    return views.of_table(table, actor.player_id, now=now)


@transaction.atomic
def resign_player(player_id: UUID, game_id: str | UUID, *, now: datetime) -> tuple[Table, bool]:
    """Resign a player from a game. Return its table, and False if they had already resigned, which changes nothing."""
    table = locks.table(ids.parse(game_id, "game"))
    seat = table.seat_of(player_id)
    if seat.status == SeatStatus.RESIGNED:
        return table, False
    require_active(table)
    resign_seat(table, seat.number, PlayedBy.PLAYER, now=now)
    changes.conclude(table, now=now)
    return table, True


@transaction.atomic
def return_to_game(actor: Actor, game_id: str | UUID, *, now: datetime) -> GameView:
    """Give the player their seat back from its stand-in. If they are already playing it, nothing changes."""
    table, seat = locks.table_for(actor, game_id)
    require_active(table)
    if seat.status == SeatStatus.RESIGNED:
        raise Forbidden("You resigned from this game, so you cannot return to it.", reason=Reason.RESIGNED)
    if seat.status == SeatStatus.AWAY:
        back = store.set_status(table, seat.number, SeatStatus.PLAYING)
        store.append(table, PlayedBy.PLAYER, [back], seat=seat.number, now=now)
        if table.game.caller == seat.number:
            timers.restart(table, now=now)
        changes.conclude(table, now=now)
    return views.of_table(table, actor.player_id, now=now)


def require_active(table: Table) -> None:
    if table.game.status != GameStatus.ACTIVE:
        raise GameNotActive()


def note_move(table: Table, seat: int, by: PlayedBy, *, now: datetime) -> list[Notification]:
    """Update a seat's count of missed turns for a move, and return any TURN_MISSED entry to write.

    Call it before the move is applied. A turn with several timed-out moves counts as one missed turn.
    """
    game = table.game
    if by in (PlayedBy.PLAYER, PlayedBy.PLAN):
        store.set_missed_turns(table, seat, 0)
    if by in (PlayedBy.PLAYER, PlayedBy.TIMEOUT):
        game.told_turn = game.turns
    if by is not PlayedBy.TIMEOUT or game.missed_turn == game.turns:
        return []
    game.missed_turn = game.turns
    game.timeouts += 1
    store.set_missed_turns(table, seat, table.seats[seat].missed_turns + 1)
    return announce.entries(table, NotificationKind.TURN_MISSED, [table.seats[seat]], now=now)


def end_missed_turn(table: Table, seat: int, *, now: datetime) -> None:
    if table.game.status == GameStatus.ACTIVE and table.seats[seat].missed_turns >= MISSED_TURNS_UNTIL_AWAY:
        seat_stand_in(table, seat, now=now)


def seat_stand_in(table: Table, seat: int, *, now: datetime) -> None:
    table.game.stand_ins += 1
    away = store.set_status(table, seat, SeatStatus.AWAY)
    store.append(table, PlayedBy.SYSTEM, [away, *_cancel_if_deserted(table, now)], seat=seat, now=now)


def resign_seat(table: Table, seat: int, by: PlayedBy, *, now: datetime) -> None:
    step = turns.resign(table.state, seat)
    store.take_step(table, step.state, now=now)
    store.set_status(table, seat, SeatStatus.RESIGNED)
    store.append(table, by, [*step.events, *_cancel_if_deserted(table, now)], seat=seat, now=now)


def _cancel_if_deserted(table: Table, now: datetime) -> list[events.Event]:
    """Cancel an active game that no person is playing, so that bots never play alone, and return any event."""
    if table.game.status != GameStatus.ACTIVE or any(seat.person_is_playing for seat in table.seats):
        return []
    return [store.cancel(table, CancelReason.NOBODY_LEFT, now=now)]
