"""What the service would play by itself for the person whose turn it is."""

from games.engine import legality
from games.engine.moves import Move
from games.models import codec
from games.selectors.tables import Table


def planned_move(table: Table) -> tuple[Move | None, tuple[Move, ...]]:
    """The first legal move of the Caller's plan, or else a forced one, and what is then left of the plan."""
    person, caller = table.calling_person, table.game.caller
    if person is None or caller is None or not (table.hands[caller].plan or person.play_forced_moves):
        return None, ()
    legal = legality.legal_moves(table.state, caller)
    plan = codec.MOVES.load(table.hands[caller].plan)
    for index, move in enumerate(plan):
        if move in legal:
            return move, plan[index + 1 :]
    return (legal[0] if person.play_forced_moves and len(legal) == 1 else None), ()
