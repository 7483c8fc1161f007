"""Playing a move. People, plans, bots and timeouts all go through `submit`."""

from dataclasses import dataclass
from datetime import datetime
from uuid import UUID

from django.db import transaction

from games.engine import legality, turns
from games.engine.moves import Move
from games.models import Action, GameStatus, PlayedBy, Seat, codec
from games.play import absences
from games.selectors import log, pending, stored, views
from games.selectors.log import Played
from games.selectors.tables import Table
from games.writes import changes, locks, store, timers
from ohno_service.base import errors, ids, text
from ohno_service.base.reasons import Reason
from players.accounts.selectors.actors import Actor


@dataclass(frozen=True, slots=True)
class Command:
    """A move to submit. A person's move names the player, and any other move is played for the Caller."""

    game_id: UUID
    move: Move
    expected_version: int
    by: PlayedBy
    player_id: UUID | None = None
    key: str | None = None
    client: str = ""
    """The name under which the player's app waits, if it keeps the reply and need not be woken for this move."""


def make_move(
    actor: Actor,
    game_id: str | UUID,
    move: Move,
    expected_version: int,
    key: str | None = None,
    *,
    client: str = "",
    now: datetime,
) -> Played:
    digest = None if key is None else ids.digest(text.check_key(key))
    command = Command(
        ids.parse(game_id, "game"), move, expected_version, PlayedBy.PLAYER, actor.player_id, digest, client
    )
    table, action = submit(command, now=now)
    game = views.of_table(table, actor.player_id, now=now)
    return Played(game, log.view(action, game.my_seat))


@transaction.atomic(durable=True)
def submit(command: Command, *, now: datetime) -> tuple[Table, Action]:
    """Check, play and store a move, and return the table and the action. A retry returns the earlier action.

    It refuses to run inside another transaction (`durable`), so a return means that the move is committed.
    """
    table, earlier_number = locks.table_and_earlier_action(command.game_id, command.player_id, command.key)
    own_seat = table.seat_of(command.player_id) if command.player_id else None

    # A retry carries an old version, so look for it before any other check.
    if earlier := _earlier(table, command, own_seat, earlier_number):
        return table, earlier
    seat = _check_turn(table, command, own_seat, now)
    try:
        step = turns.apply(table.state, seat, command.move)
    except legality.IllegalMove as error:
        raise errors.IllegalMove(str(error)) from None

    told = absences.note_move(table, seat, command.by, now=now)
    if command.by is PlayedBy.PLAN:
        store.set_plan(table, seat, pending.planned_move(table)[1])
    store.take_step(table, step.state, now=now)
    action = store.append(table, command.by, step.events, seat=seat, move=command.move, key=command.key, now=now)
    if command.by is PlayedBy.PLAYER:
        store.set_seen(table, seat, action.number)

    timed_out = command.by is PlayedBy.TIMEOUT
    if timed_out and not step.keeps_turn:
        absences.end_missed_turn(table, seat, now=now)
    if not (timed_out and step.keeps_turn):  # Otherwise keep the old deadline, so the whole turn times out.
        timers.restart(table, now=now)
    changes.conclude(table, tell=told, unheard_by={command.player_id: command.client}, now=now)
    return table, action


def _earlier(table: Table, command: Command, own_seat: Seat | None, number: int | None) -> Action | None:
    """Return the action that was already played with this idempotency key, if any. Refuse a key used for another move.

    `number` comes from the statement that locked the game. It is missing once the log has been packed, so the log of an
    ended game is searched.
    """
    game, found = table.game, []
    if number:
        found = stored.of_game(game.id, number - 1, number)
    elif game.ended_at and command.key and own_seat:
        log = stored.of_game(game.id, 0, game.version)
        found = [each for each in log if (each.key, each.seat) == (command.key, own_seat.number)]
    if found and codec.MOVE.load(found[0].move) != command.move:
        raise errors.IdempotencyKeyReused("This key was already used for a different move.")
    return found[0] if found else None


def _check_turn(table: Table, command: Command, own_seat: Seat | None, now: datetime) -> int:
    game = table.game
    if game.status != GameStatus.ACTIVE or game.caller is None:
        raise errors.GameNotActive()
    if command.expected_version != game.version:
        raise errors.StaleVersion(f"The game has moved on: it is at version {game.version}. Fetch it again.")
    if own_seat and not own_seat.person_is_playing:
        raise errors.NotYourTurn(
            f"A bot is playing your seat, because its status is {own_seat.status}.", reason=Reason.BOT_HAS_YOUR_SEAT
        )
    if own_seat and own_seat.number != game.caller:
        raise errors.NotYourTurn()

    # Clocks and plans lie outside the version, so either may have changed since the move was chosen.
    if command.by is PlayedBy.TIMEOUT and (game.deadline is None or game.deadline > now):
        raise errors.StaleVersion("The deadline has moved.")
    if command.by is PlayedBy.PLAN and pending.planned_move(table)[0] != command.move:
        raise errors.StaleVersion("The plan has changed.")
    return game.caller
