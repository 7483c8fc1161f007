"""Building the record of a game that is over, and checking a game's rows against its log."""

from collections.abc import Sequence
from dataclasses import replace
from uuid import UUID

from games.engine import events, replay
from games.engine.cards import in_order
from games.engine.legality import IllegalMove
from games.engine.moves import Move
from games.engine.replay import Record, Resignation
from games.models import UNFINISHED, Action, GameStatus, codec
from games.selectors import stored, tables
from games.selectors.tables import Table
from games.selectors.views import GameView
from ohno_service.base.errors import GameNotOver, NotFound, Refusal
from ohno_service.base.reasons import Reason


def record(game: GameView) -> Record:
    found = records_of([game])[game.id]
    if isinstance(found, Refusal):
        raise found
    return found


def records_of(games: Sequence[GameView]) -> dict[UUID, Record | Refusal]:
    """Return each game's record, or the refusal for a game that has none, in three queries at most."""
    found: dict[UUID, Record | Refusal] = {game.id: GameNotOver() for game in games}
    over = tables.load_many([game.id for game in games if game.status not in UNFINISHED])
    for table, log in zip(over, logs_of(over), strict=True):
        found[table.game.id] = (
            of_table(table, log) if table.dealt else NotFound("This game was never dealt.", reason=Reason.NEVER_DEALT)
        )
    return found


def logs_of(some: Sequence[Table]) -> list[list[Action]]:
    """Return each table's whole log, up to the version at which the table was read."""
    logs = stored.actions({table.game.id: (0, table.game.version) for table in some})
    return [logs[table.game.id] for table in some]


def of_table(table: Table, log: Sequence[Action]) -> Record:
    moves: list[Move] = []
    resignations: list[Resignation] = []
    for action in log:
        if move := codec.MOVE.load(action.move):
            moves.append(move)
        elif action.seat is not None and any(map(_is_resignation, codec.EVENTS.load(action.events))):
            resignations.append(Resignation(action.seat, len(moves)))
    shuffle, state = table.shuffle, table.state
    return Record(
        seats=state.seats,
        rules=state.rules,
        rules_version=state.rules_version,
        salt=shuffle.salt,
        deck=shuffle.deck,
        tie_break_deck=shuffle.tie_break_deck,
        moves=tuple(moves),
        resignations=tuple(resignations),
    )


def find_fault(table: Table, log: Sequence[Action]) -> str | None:
    """Return how a game's rows and its log disagree, or None if they agree. The text names no card."""
    if [action.number for action in log] != list(range(1, table.game.version + 1)):
        return "the log has gaps, or does not end at the game's version"
    if not table.dealt:
        return None
    try:
        if table.shuffle.commitment != table.game.commitment:
            return "the deck does not match the commitment"
        if in_order(table.shuffle.deck) != table.state.pack:
            return "the deck is not the pack that the rules call for"
        steps = list(replay.steps(of_table(table, log)))
        logged = [event for action in log for event in codec.EVENTS.load(action.events)]
    except (IllegalMove, ValueError, KeyError, IndexError):
        return "the log cannot be replayed"

    replayed = steps[-1].state
    if table.game.status == GameStatus.CANCELLED:
        replayed = replace(replayed, caller=None, mid_turn=False)
    if replayed != table.state:
        return "the rows differ from a replay of the log"
    if _of_play([event for step in steps for event in step.events]) != _of_play(logged):
        return "the logged events differ from a replay of the moves"
    return None


def _is_resignation(event: events.Event) -> bool:
    return isinstance(event, events.SeatChanged) and event.status is events.SeatStatus.RESIGNED


def _of_play(happened: Sequence[events.Event]) -> list[events.Event]:
    """Return the events without those that a record does not hold: the lobby, absences and cancellations."""
    outside = (events.Joined, events.Left, events.Dealt, events.SeatChanged, events.Cancelled)
    return [event for event in happened if _is_resignation(event) or not isinstance(event, outside)]
