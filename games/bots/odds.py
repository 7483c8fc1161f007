"""Where the cards that a seat cannot place probably are."""

from collections.abc import Sequence
from dataclasses import dataclass
from operator import mul

from games.bots import ledger
from games.bots.hunches import CARDS, normalise
from games.engine.cards import COPIES, Card
from games.engine.views import View

ROUNDS = 5
_BENEFIT_OF_DOUBT = 1e-6
_TINY = 1e-9


@dataclass(frozen=True, slots=True)
class Odds:
    copies: dict[int, dict[Card, float]]
    """For each other seat, how many of each card to expect."""
    chance: dict[int, dict[Card, float]]
    """For each other seat, the chance that it holds at least one."""
    draw: dict[Card, float]
    """The chance of each card being next in the pile."""


def estimate(view: View, hands: Sequence[ledger.Notes]) -> Odds:
    others = [seat for seat in range(len(hands)) if seat != view.seat]
    owners = [seat for seat in others for _ in range(hands[seat].unknown)]
    weights = [row for seat in others for row in _weights(hands[seat])]
    unplaced = list(ledger.unplaced(view, hands).values())
    pile, *shares = _fit([[1.0] * len(CARDS), *weights], [view.pile_count] + [1] * len(weights), unplaced)

    copies = {seat: {card: float(hands[seat].known[card]) for card in CARDS} for seat in others}
    chance = {seat: {card: min(1.0, count) for card, count in copies[seat].items()} for seat in others}
    for seat, row in zip(owners, shares, strict=True):
        for card, share in zip(CARDS, row, strict=True):
            copies[seat][card] += share
            chance[seat][card] += (1 - chance[seat][card]) * share
    return Odds(copies, chance, dict(zip(CARDS, pile, strict=True)))


def _weights(hand: ledger.Notes) -> list[list[float]]:
    full = {card for card, count in hand.known.items() if card is not Card.OH_NO and count == COPIES - 1}
    return [
        [
            0.0 if card in full else weight + _BENEFIT_OF_DOUBT
            for card, weight in zip(CARDS, normalise(row), strict=True)
        ]
        for row in hand.hunches.rows
    ]


def _fit(weights: list[list[float]], sizes: list[int], unplaced: list[int]) -> list[list[float]]:
    """Return each place's share of each card, by iterative proportional fitting.

    Each card's weight is scaled until the places together hold just the copies that are unplaced.
    """
    scales = [float(copies) for copies in unplaced]
    shares = weights
    for _ in range(ROUNDS):
        shares = [normalise(list(map(mul, row, scales))) for row in weights]
        placed = [sum(map(mul, column, sizes)) for column in zip(*shares, strict=True)]
        scales = [scale * due / (got + _TINY) for scale, due, got in zip(scales, unplaced, placed, strict=True)]
    return shares
