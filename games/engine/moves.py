"""The moves that a Caller can make."""

from dataclasses import dataclass
from enum import StrEnum

from games.engine.cards import Card


class MoveType(StrEnum):
    """ASK a seat for a kind, put an OH_NO card on a set, or DRAW when nothing else is legal."""

    ASK = "ASK"
    OH_NO = "OH_NO"
    DRAW = "DRAW"


@dataclass(frozen=True, slots=True)
class Move:
    """One move."""

    type: MoveType
    """What to do."""
    target_seat: int | None = None
    """The seat to ask, or the owner of the set to cover. Null for DRAW."""
    card: Card | None = None
    """The kind to ask for, or the kind of the set to cover. Null for DRAW."""


DRAW = Move(MoveType.DRAW)


def ask(target_seat: int, card: Card) -> Move:
    return Move(MoveType.ASK, target_seat, card)


def oh_no(target_seat: int, card: Card) -> Move:
    return Move(MoveType.OH_NO, target_seat, card)
