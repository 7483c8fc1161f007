"""The three fixed players that bots are measured against."""

from collections.abc import Sequence
from random import Random

from games.engine.cards import Card
from games.engine.events import Asked, Event
from games.engine.moves import Move, MoveType
from games.engine.views import View


def play_random(view: View, seen: Sequence[Event], random: Random) -> Move:
    return random.choice(view.legal_moves)


def play_tidy(view: View, seen: Sequence[Event], random: Random) -> Move:
    """Get rid of an Oh NO! card whenever possible."""
    return random.choice(_covers(view) or view.legal_moves)


def play_memory(view: View, seen: Sequence[Event], random: Random) -> Move:
    """Play like `play_tidy`, but prefer a kind that the target has asked for and has not been asked for since."""
    held: set[tuple[int, Card]] = set()
    for event in seen:
        if isinstance(event, Asked):
            held.add((event.seat, event.card))
            held.discard((event.target_seat, event.card))
    sure = [move for move in view.legal_moves if move.type is MoveType.ASK and (move.target_seat, move.card) in held]
    return random.choice(_covers(view) or sure or view.legal_moves)


def _covers(view: View) -> list[Move]:
    return [move for move in view.legal_moves if move.type is MoveType.OH_NO]
