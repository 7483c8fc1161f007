"""The shuffle, the commitment to it, and the deal."""

import hashlib
from dataclasses import dataclass
from random import Random

from games.engine import events, packs, turns
from games.engine.cards import PACK, Card, in_order
from games.engine.rules import Rules
from games.engine.state import State


@dataclass(frozen=True, slots=True)
class Shuffle:
    """Everything random in one game: the two decks, and the salt of their commitment."""

    deck: tuple[Card, ...]
    tie_break_deck: tuple[Card, ...]
    salt: str

    @property
    def commitment(self) -> str:
        text = f"{self.salt}:{','.join(self.deck)}:{','.join(self.tie_break_deck)}"
        return hashlib.sha256(text.encode()).hexdigest()


def shuffle(random: Random, pack: tuple[Card, ...] = PACK) -> Shuffle:
    """Shuffle a game's pack. The tie-break always has all 52 cards, because it may need four Oh NO! cards."""
    return Shuffle(
        deck=tuple(random.sample(pack, len(pack))),
        tie_break_deck=tuple(random.sample(PACK, len(PACK))),
        salt=f"{random.getrandbits(256):064x}",
    )


def deal(
    shuffled: Shuffle, seats: int, rules: Rules, rules_version: int, order: tuple[int, ...] | None = None
) -> turns.Step:
    """Deal the hands, lay any sets, and start the first turn.

    `order` only goes into the Dealt event, where it says how the lobby's seats were renumbered.
    """
    dealt = seats * packs.hand_size(seats, rules, rules_version)
    hands = tuple(in_order(shuffled.deck[seat:dealt:seats]) for seat in range(seats))
    state = State(rules, rules_version, hands, ((),) * seats, shuffled.deck[dealt:], shuffled.tie_break_deck)

    happened: list[events.Event] = [events.Dealt(order or tuple(range(seats)), len(state.pile), shuffled.commitment)]
    happened += [events.HandDealt(seat, len(hand), hand) for seat, hand in enumerate(hands)]
    for seat in range(seats):
        laid = turns.lay_sets(state, seat)
        state = laid.state
        happened += laid.events
    return turns.Step(state, (*happened, events.TurnStarted(0)))
