"""Changing a locked table in memory, and saving its rows."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime

from games.engine import events
from games.engine.events import CancelReason, Event, SeatStatus
from games.engine.moves import Move, MoveType
from games.engine.state import State
from games.models import Action, Game, GameStatus, PlayedBy, codec
from games.selectors.tables import Table
from ohno_service.base.db import sql

# All that a move can change. Fewer columns make a cheaper statement.
_OF_PLAY = (
    *("status", "version", "revision", "caller", "mid_turn", "pile_count", "result", "winner", "cancel_reason"),
    *("turns", "moves", "timeouts", "stand_ins", "told_turn", "missed_turn"),
    *("deadline", "deadline_cap", "pauses", "remind_at", "expires_at"),
    *("due_at", "due_for", "held_until", "failures", "ended_at", "updated_at"),
)
_OF_A_SEAT = ("status", "sets", "missed_turns", "oh_nos_played")
_OF_A_HAND = ("cards", "plan", "sure_moves_first", "seen_version", "muted", "private_changes")
_ALL = tuple(field.name for field in Game._meta.fields if not field.primary_key)


def append(
    table: Table,
    by: PlayedBy,
    happened: Sequence[Event],
    *,
    seat: int | None = None,
    move: Move | None = None,
    key: str | None = None,
    now: datetime,
) -> Action:
    game = table.game
    game.version += 1
    game.moves += move is not None
    game.turns += sum(isinstance(event, events.TurnStarted) for event in happened)
    if seat is not None and move and move.type is MoveType.OH_NO:
        table.seats[seat].oh_nos_played += 1
        table.changed_seats.add(seat)
    action = Action(
        game_id=game.id,
        number=game.version,
        seat=seat,
        by=by.value,
        move=codec.MOVE.dump(move),
        events=codec.EVENTS.dump(tuple(happened)),
        key=key,
        created_at=now,
    )
    table.new_actions.append(action)
    table.new_events.extend(happened)
    return action


def take_step(table: Table, after: State, *, now: datetime) -> None:
    """Copy the engine's new state into the table's rows in memory."""
    before, game = table.state, table.game
    for number in range(after.seats):
        if after.hands[number] != before.hands[number]:
            table.hands[number].cards = codec.CARDS.dump(after.hands[number])
            table.changed_hands.add(number)
        if after.sets[number] != before.sets[number]:
            table.seats[number].sets = codec.SETS.dump(after.sets[number])
            table.changed_seats.add(number)
    game.caller, game.mid_turn, game.pile_count = after.caller, after.mid_turn, len(after.pile)
    if after.result:
        game.status, game.result, game.ended_at = GameStatus.FINISHED.value, codec.RESULT.dump(after.result), now
        game.winner = after.result.winner_seat
    table.state = after


def set_status(table: Table, seat: int, status: SeatStatus) -> events.SeatChanged:
    table.seats[seat].status = status.value
    set_missed_turns(table, seat, 0)
    set_plan(table, seat, ())
    table.changed_seats.add(seat)
    return events.SeatChanged(seat, status)


def set_missed_turns(table: Table, seat: int, count: int) -> None:
    if table.seats[seat].missed_turns != count:
        table.seats[seat].missed_turns = count
        table.changed_seats.add(seat)


def set_plan(table: Table, seat: int, plan: tuple[Move, ...]) -> None:
    if plan or table.hands[seat].plan:
        table.hands[seat].plan = codec.MOVES.dump(plan)
        table.changed_hands.add(seat)


def set_seen(table: Table, seat: int, version: int) -> None:
    if version > table.hands[seat].seen_version:
        table.hands[seat].seen_version = version
        table.changed_hands.add(seat)


def cancel(table: Table, reason: CancelReason, *, now: datetime) -> events.Cancelled:
    game = table.game
    if table.is_damaged:
        _clear_the_cards(table)
    elif table.dealt:
        table.state = replace(table.state, caller=None, mid_turn=False)
    game.status, game.cancel_reason, game.ended_at = GameStatus.CANCELLED.value, reason.value, now
    game.caller, game.mid_turn = None, False
    return events.Cancelled(reason)


def _clear_the_cards(table: Table) -> None:
    """Empty the hands and sets of a damaged game that is being cancelled, so that it can be shown again.

    What was played remains in the game's log.
    """
    for hand in table.hands:
        hand.cards, hand.plan = [], []
    for seat in table.seats:
        seat.sets = []
    table.changed_hands.update(range(len(table.hands)))
    table.changed_seats.update(range(len(table.seats)))
    vars(table).pop("state", None)


def save(table: Table) -> None:
    """Write a table's changes, in four statements at most. Nothing is read back."""
    db, game = sql.database(), table.game
    game.revision += 1
    game.held_until, game.failures = None, 0
    only_moves = bool(table.new_actions) and all(action.move for action in table.new_actions)
    sql.update(db, [game], _OF_PLAY if only_moves else _ALL)
    sql.update(db, [table.seats[n] for n in sorted(table.changed_seats)], _OF_A_SEAT)
    sql.update(db, [table.hands[n] for n in sorted(table.changed_hands)], _OF_A_HAND)
    sql.insert(db, table.new_actions)
