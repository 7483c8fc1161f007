"""What happened at a table, in enough detail to animate it.

A field name has one type across all events, so that one GraphQL query can select every event without aliases.
"""

from dataclasses import dataclass
from enum import StrEnum
from typing import Literal

from games.engine.cards import Card
from games.engine.state import Result


class BotLevel(StrEnum):
    """How well a bot plays."""

    EASY = "EASY"
    NORMAL = "NORMAL"
    EXPERT = "EXPERT"


class SeatStatus(StrEnum):
    """Who plays a seat. A bot stands in while it is AWAY, and for good once it has RESIGNED."""

    PLAYING = "PLAYING"
    AWAY = "AWAY"
    RESIGNED = "RESIGNED"


class CancelReason(StrEnum):
    """Why a game was cancelled."""

    HOST_LEFT = "HOST_LEFT"
    NOBODY_LEFT = "NOBODY_LEFT"
    EXPIRED = "EXPIRED"
    BY_STAFF = "BY_STAFF"
    CALLED_OFF = "CALLED_OFF"


@dataclass(frozen=True, slots=True)
class Joined:
    """A person or a bot took the next free seat, before the deal."""

    player_id: str | None
    """The person. Null for a bot."""
    bot: BotLevel | None
    """The bot's level. Null for a person."""
    kind: Literal["JOINED"] = "JOINED"


@dataclass(frozen=True, slots=True)
class Left:
    """A person gave up their seat before the deal. Later seats move up by one."""

    player_id: str | None
    """The person. For a bot that the host took out, its seat's id."""
    kind: Literal["LEFT"] = "LEFT"


@dataclass(frozen=True, slots=True)
class Dealt:
    """The seats got their final numbers, and the cards were dealt."""

    order: tuple[int, ...]
    """For each seat, the provisional number that it had before the deal."""
    pile_count: int
    """Cards left in the pile."""
    commitment: str
    """The hash that binds the service to this shuffle."""
    kind: Literal["DEALT"] = "DEALT"


@dataclass(frozen=True, slots=True)
class HandDealt:
    """A seat got its opening hand."""

    seat: int
    """Whose hand."""
    count: int
    """How many cards."""
    cards: tuple[Card, ...] | None
    """The cards. Null unless the hand is yours."""
    kind: Literal["HAND_DEALT"] = "HAND_DEALT"


@dataclass(frozen=True, slots=True)
class TurnStarted:
    """A seat became the Caller."""

    seat: int
    """The new Caller."""
    kind: Literal["TURN_STARTED"] = "TURN_STARTED"


@dataclass(frozen=True, slots=True)
class Asked:
    """The Caller asked a seat for a kind."""

    seat: int
    """The Caller."""
    target_seat: int
    """Who was asked."""
    card: Card
    """The kind asked for."""
    kind: Literal["ASKED"] = "ASKED"


@dataclass(frozen=True, slots=True)
class HandedOver:
    """The seat that was asked gave all its cards of that kind to the Caller."""

    from_seat: int
    """The giver."""
    to_seat: int
    """The Caller."""
    card: Card
    """The kind."""
    count: int
    """How many changed hands."""
    kind: Literal["HANDED_OVER"] = "HANDED_OVER"


@dataclass(frozen=True, slots=True)
class WentWild:
    """The seat that was asked had none, so the Caller drew a card."""

    seat: int
    """The Caller."""
    drawn: Card | None
    """The card. Null unless it is yours or it was the kind asked for."""
    lucky: bool
    """Whether it was the kind asked for."""
    kind: Literal["WENT_WILD"] = "WENT_WILD"


@dataclass(frozen=True, slots=True)
class Drew:
    """A Caller with no other move drew a card."""

    seat: int
    """The Caller."""
    drawn: Card | None
    """The card. Null unless it is yours."""
    kind: Literal["DREW"] = "DREW"


@dataclass(frozen=True, slots=True)
class SetLaid:
    """Four of a kind went from a hand to the table."""

    seat: int
    """The set's owner."""
    card: Card
    """Its kind."""
    kind: Literal["SET_LAID"] = "SET_LAID"


@dataclass(frozen=True, slots=True)
class SetCovered:
    """The Caller put an Oh NO! card on a set."""

    seat: int
    """The Caller."""
    target_seat: int
    """The set's owner."""
    card: Card
    """The set's kind."""
    kind: Literal["SET_COVERED"] = "SET_COVERED"


@dataclass(frozen=True, slots=True)
class SeatChanged:
    """A person went away, came back or resigned."""

    seat: int
    """Their seat."""
    status: SeatStatus
    """Its new status."""
    kind: Literal["SEAT_CHANGED"] = "SEAT_CHANGED"


@dataclass(frozen=True, slots=True)
class Finished:
    """The game finished."""

    result: Result
    """The scores, the winner and any tie-break."""
    kind: Literal["FINISHED"] = "FINISHED"


@dataclass(frozen=True, slots=True)
class Cancelled:
    """The game ended with no result."""

    reason: CancelReason
    """Why."""
    kind: Literal["CANCELLED"] = "CANCELLED"


Event = (
    Joined
    | Left
    | Dealt
    | HandDealt
    | TurnStarted
    | Asked
    | HandedOver
    | WentWild
    | Drew
    | SetLaid
    | SetCovered
    | SeatChanged
    | Finished
    | Cancelled
)
