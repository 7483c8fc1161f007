"""Choosing the next move of a plan, and suggesting a plan, from what one seat knows."""

from collections.abc import Callable, Sequence
from itertools import cycle, islice, takewhile

from games.bots import ledger, memory, odds
from games.engine.cards import Card
from games.engine.events import Event, HandedOver, TurnStarted
from games.engine.moves import DRAW, Move, MoveType, ask, oh_no
from games.engine.views import View

Plan = tuple[Move, ...]


def next_move(view: View, plan: Plan, seen: Callable[[], Sequence[Event]] | None = None) -> tuple[Move | None, Plan]:
    """Return the Caller's next move from the plan, or None, and what is then left of the plan.

    Passing `seen` turns on "sure moves first", which changes two things:
    - A sure move is played ahead of the plan, and uses up none of it.
    - An ask that has already succeeded in this turn is skipped, unless the Caller has no other move.
    """
    moves = view.legal_moves
    if plan and seen:
        if sure := _sure_move(view, seen):
            return sure, plan
        taken = _taken_this_turn(seen())
        moves = tuple(move for move in moves if move not in taken) or moves
    for index, move in enumerate(plan):
        if move in moves:
            return move, plan[index + 1 :]
    return None, ()


def suggest(view: View, seen: Sequence[Event], length: int) -> Plan:
    """Return a suggested plan: any covers first, then an ask for each kind in the hand, the likeliest first."""
    chance = odds.estimate(view, ledger.read(view, seen)).chance
    open_sets = [(seat, laid.card) for seat in chance for laid in view.sets[seat] if not laid.covered]
    covers = [oh_no(*each) for each in open_sets[: view.hand.count(Card.OH_NO)]]
    kinds = [card for card in dict.fromkeys(view.hand) if card is not Card.OH_NO]
    best = {card: max((chance[seat][card], seat) for seat in chance) for card in kinds}
    asks = [ask(best[card][1], card) for card in sorted(kinds, key=lambda card: best[card][0], reverse=True)]
    return (*covers, *islice(cycle(asks or [DRAW]), length))[:length]


def _sure_move(view: View, seen: Callable[[], Sequence[Event]]) -> Move | None:
    for move in view.legal_moves:
        if move.type is MoveType.OH_NO:
            return move
    return next(iter(memory.sure_asks(view, memory.known_hands(view, seen()))), None)


def _taken_this_turn(seen: Sequence[Event]) -> set[Move]:
    """Return the asks that have succeeded since the turn began. Each would now be sure to miss."""
    turn = takewhile(lambda event: not isinstance(event, TurnStarted), reversed(seen))
    return {ask(event.from_seat, event.card) for event in turn if isinstance(event, HandedOver)}
