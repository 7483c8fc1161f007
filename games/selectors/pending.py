"""Finding the planned or forced move that the service would play for the Caller."""

from functools import partial

from games.bots import planning
from games.engine import views
from games.engine.events import Event
from games.engine.moves import Move
from games.models import codec
from games.selectors import log
from games.selectors.tables import Table


def planned_move(table: Table) -> tuple[Move | None, tuple[Move, ...]]:
    """Return the next move of the Caller's plan, or else a forced move, and what is then left of the plan."""
    return _planned(table, sure_moves=True)


def has_planned_move(table: Table) -> bool:
    """Return whether the Caller has a planned or forced move.

    Finding a sure ask needs the log, which is expensive to read. At the start of a turn, that is therefore tried last.
    """
    ways = (True,) if table.game.mid_turn else (False, True)
    return any(_planned(table, sure_moves=each)[0] for each in ways)


def _planned(table: Table, *, sure_moves: bool) -> tuple[Move | None, tuple[Move, ...]]:
    person, caller = table.calling_person, table.game.caller
    if person is None or caller is None or not (table.hands[caller].plan or person.play_forced_moves):
        return None, ()
    hand, view = table.hands[caller], views.view(table.state, caller)
    seen = partial(seen_by_caller, table) if sure_moves and hand.sure_moves_first else None
    move, left = planning.next_move(view, codec.MOVES.load(hand.plan), seen)
    forced = view.legal_moves[0] if person.play_forced_moves and len(view.legal_moves) == 1 else None
    return move or forced, left


def seen_by_caller(table: Table) -> tuple[Event, ...]:
    """Return the events that the Caller has seen, including those of the table's actions that are not stored yet."""
    version, seat = table.game.version, table.game.caller
    assert seat is not None
    if version not in table.seen:
        stored = log.seen_events(table.game.id, seat, version - len(table.new_actions))
        table.seen[version] = (*stored, *views.seen_by(table.new_events, seat))
    return table.seen[version]


def carry_seen(before: Table, after: Table) -> None:
    """Carry the Caller's seen events from one move of a turn to the next, so that the log is read only once."""
    known = before.seen.get(after.game.version - len(after.new_actions))
    if known is not None and after.game.caller == before.game.caller:
        after.seen[after.game.version] = (*known, *views.seen_by(after.new_events, after.game.caller))
