"""The full state of a dealt game, secrets included."""

from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Self, TypeVar

from games.engine import packs
from games.engine.cards import Card, in_order
from games.engine.rules import Rules

T = TypeVar("T")


class EndReason(StrEnum):
    """Why a game finished."""

    HAND_EMPTY = "HAND_EMPTY"
    PILE_EMPTY = "PILE_EMPTY"
    RESIGNED = "RESIGNED"


@dataclass(frozen=True, slots=True)
class CardSet:
    """Four of a kind, face up on the table."""

    card: Card
    """Its kind."""
    covered: bool = False
    """Whether an Oh NO! card lies on it, which takes its point away."""


@dataclass(frozen=True, slots=True)
class TieBreakDraw:
    """One draw of a tie-break."""

    seat: int
    """Who drew."""
    card: Card
    """What they drew. An Oh NO! card puts them out."""


@dataclass(frozen=True, slots=True)
class Result:
    """How a game finished."""

    winner_seat: int
    """The winner. A seat that resigned never wins."""
    scores: tuple[int, ...]
    """By seat: uncovered sets, less 2 for each Oh NO! card in hand."""
    end_reason: EndReason
    """Why the game finished."""
    tie_break: tuple[TieBreakDraw, ...] = ()
    """The draws that settled a tie, in order. Empty if there was none."""


@dataclass(frozen=True, slots=True)
class State:
    rules: Rules
    rules_version: int
    hands: tuple[tuple[Card, ...], ...]
    sets: tuple[tuple[CardSet, ...], ...]
    pile: tuple[Card, ...]
    tie_break_deck: tuple[Card, ...]
    caller: int | None = 0
    mid_turn: bool = False
    resigned: frozenset[int] = frozenset()
    result: Result | None = None

    @property
    def seats(self) -> int:
        return len(self.hands)

    @property
    def pack(self) -> tuple[Card, ...]:
        return packs.pack(self.seats, self.rules, self.rules_version)

    def add(self, seat: int, card: Card, count: int = 1) -> Self:
        return replace(self, hands=_with(self.hands, seat, in_order(self.hands[seat] + (card,) * count)))

    def remove(self, seat: int, card: Card, count: int = 1) -> Self:
        hand = self.hands[seat]
        first = hand.index(card)  # Hands are sorted, so copies lie together.
        return replace(self, hands=_with(self.hands, seat, hand[:first] + hand[first + count :]))

    def draw(self, seat: int) -> tuple[Self, Card]:
        return replace(self, pile=self.pile[1:]).add(seat, self.pile[0]), self.pile[0]

    def with_sets(self, seat: int, sets: tuple[CardSet, ...]) -> Self:
        return replace(self, sets=_with(self.sets, seat, sets))


def _with(items: tuple[T, ...], index: int, item: T) -> tuple[T, ...]:
    return (*items[:index], item, *items[index + 1 :])
