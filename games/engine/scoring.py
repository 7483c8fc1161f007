"""Scores, the winner and the tie-break."""

from collections import deque
from collections.abc import Iterable

from games.engine.cards import Card
from games.engine.rules import RULEBOOKS
from games.engine.state import CardSet, EndReason, Result, State, TieBreakDraw


def points(sets: Iterable[CardSet]) -> int:
    return sum(not laid.covered for laid in sets)


def end_reason(state: State) -> EndReason | None:
    if len(state.resigned) == state.seats - 1:
        return EndReason.RESIGNED
    if not all(state.hands):
        return EndReason.HAND_EMPTY
    return None if state.pile else EndReason.PILE_EMPTY


def result(state: State, reason: EndReason) -> Result:
    penalty = RULEBOOKS[state.rules_version].oh_no_penalty
    scores = tuple(
        points(sets) - penalty * hand.count(Card.OH_NO) for sets, hand in zip(state.sets, state.hands, strict=True)
    )
    contenders = [seat for seat in range(state.seats) if seat not in state.resigned]
    best = max(scores[seat] for seat in contenders)
    winner, draws = _break_tie([seat for seat in contenders if scores[seat] == best], state.tie_break_deck)
    return Result(winner, scores, reason, draws)


def _break_tie(leaders: list[int], deck: tuple[Card, ...]) -> tuple[int, tuple[TieBreakDraw, ...]]:
    """Draw cards until one leader is left, and return that seat and the draws.

    The four Oh NO! cards put out four seats, so one pack settles even a tie of five.
    """
    waiting = deque(leaders)
    draws: list[TieBreakDraw] = []
    while len(waiting) > 1:
        draw = TieBreakDraw(waiting.popleft(), deck[len(draws)])
        draws.append(draw)
        if draw.card is not Card.OH_NO:
            waiting.append(draw.seat)
    return waiting[0], tuple(draws)
