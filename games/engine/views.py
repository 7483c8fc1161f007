"""What one seat may know: its view of the table, and its share of each event."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import assert_never

from games.engine import events as e
from games.engine import legality, packs
from games.engine.cards import Card
from games.engine.moves import Move
from games.engine.rules import Rules
from games.engine.state import CardSet, State


@dataclass(frozen=True, slots=True)
class View:
    seat: int
    rules: Rules
    rules_version: int
    hand: tuple[Card, ...]
    hand_counts: tuple[int, ...]
    sets: tuple[tuple[CardSet, ...], ...]
    pile_count: int
    caller: int | None
    mid_turn: bool
    resigned: frozenset[int]
    legal_moves: tuple[Move, ...]

    @property
    def pack(self) -> tuple[Card, ...]:
        return packs.pack(len(self.hand_counts), self.rules, self.rules_version)


def view(state: State, seat: int) -> View:
    return View(
        seat=seat,
        rules=state.rules,
        rules_version=state.rules_version,
        hand=state.hands[seat],
        hand_counts=tuple(len(hand) for hand in state.hands),
        sets=state.sets,
        pile_count=len(state.pile),
        caller=state.caller,
        mid_turn=state.mid_turn,
        resigned=state.resigned,
        legal_moves=legality.legal_moves(state, seat),
    )


def seen_by(happened: Iterable[e.Event], seat: int | None) -> tuple[e.Event, ...]:
    """Return the events without what `seat` may not see. Pass None for an onlooker."""
    return tuple(_seen(event, seat) for event in happened)


def _seen(event: e.Event, seat: int | None) -> e.Event:
    """Return one event as `seat` may see it. Every kind is named here, so a new one cannot be public by accident."""
    match event:
        case e.HandDealt():
            return e.HandDealt(event.seat, event.count, event.cards if event.seat == seat else None)
        case e.WentWild():
            return e.WentWild(event.seat, event.drawn if event.lucky or event.seat == seat else None, event.lucky)
        case e.Drew():
            return e.Drew(event.seat, event.drawn if event.seat == seat else None)
        case e.Asked() | e.HandedOver() | e.TurnStarted() | e.SetLaid() | e.SetCovered():
            return event
        case e.Joined() | e.Left() | e.Dealt() | e.SeatChanged() | e.Finished() | e.Cancelled():
            return event
        case _:
            assert_never(event)
