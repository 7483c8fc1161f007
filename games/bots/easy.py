"""The easy bot: a forgetful player for a four-year-old to beat."""

from collections.abc import Sequence
from random import Random

from games.engine.events import Event
from games.engine.moves import Move, MoveType
from games.engine.views import View


def play_easy(view: View, seen: Sequence[Event], random: Random) -> Move:
    """Remember nothing, and never spoil a set of someone who is not ahead while there is anything else to do."""
    points = [sum(not laid.covered for laid in sets) for sets in view.sets]
    ahead = [seat for seat, theirs in enumerate(points) if theirs > points[view.seat]]
    asks = [move for move in view.legal_moves if move.type is MoveType.ASK]
    fair_covers = [move for move in view.legal_moves if move.type is MoveType.OH_NO and move.target_seat in ahead]
    return random.choice(fair_covers or asks or view.legal_moves)
