"""The cards of the pack, and their order."""

from collections.abc import Iterable
from enum import StrEnum


class Card(StrEnum):
    """One of the twelve kinds, or an Oh NO! card."""

    BEAR = "BEAR"
    ELEPHANT = "ELEPHANT"
    FOX = "FOX"
    FROG = "FROG"
    GIRAFFE = "GIRAFFE"
    LION = "LION"
    MONKEY = "MONKEY"
    OWL = "OWL"
    PANDA = "PANDA"
    PENGUIN = "PENGUIN"
    TIGER = "TIGER"
    ZEBRA = "ZEBRA"
    OH_NO = "OH_NO"


COPIES = 4
KINDS = tuple(card for card in Card if card is not Card.OH_NO)
PACK = tuple(card for card in Card for _ in range(COPIES))

_RANK = {card: rank for rank, card in enumerate(Card)}


def in_order(cards: Iterable[Card]) -> tuple[Card, ...]:
    """Sort a hand, so that its order says nothing of how it came together."""
    return tuple(sorted(cards, key=_RANK.__getitem__))
