"""What the public events of a game prove about each hand. Any onlooker could keep this ledger."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

from games.bots.hunches import DOUBT, Hunches
from games.engine import events as e
from games.engine.cards import COPIES, KINDS, Card
from games.engine.views import View


@dataclass(slots=True)
class Notes:
    """What is known of one hand: the cards that play has revealed, and notes on each of the rest, oldest first."""

    known: Counter[Card] = field(default_factory=Counter)
    ruled_out: list[set[Card]] = field(default_factory=list)
    """For each unknown card, what it cannot be."""
    hunches: Hunches = field(default_factory=Hunches)

    @property
    def unknown(self) -> int:
        return len(self.ruled_out)

    def add_unknown(self, *ruled_out: Card) -> None:
        self.ruled_out.append(set(ruled_out))
        self.hunches.add_unknown(*ruled_out)

    def name_newest(self, card: Card) -> None:
        self.ruled_out.pop()
        self.hunches.rows.pop()
        self.known[card] += 1

    def reveal(self, card: Card, count: int) -> None:
        """Record that the hand holds at least `count` copies of `card`."""
        for _ in range(count - self.known[card]):
            self._name_one(card)

    def rule_out(self, card: Card) -> None:
        for ruled_out in self.ruled_out:
            ruled_out.add(card)
        self.hunches.weigh({card: 0.0})

    def _name_one(self, card: Card) -> None:
        candidates = [index for index, ruled_out in enumerate(self.ruled_out) if card not in ruled_out]
        # We strike off the oldest candidate. It may really have been another, whose place the oldest then takes,
        # so the others keep only what is true of the oldest too.
        for index in candidates[1:]:
            self.ruled_out[index] &= self.ruled_out[candidates[0]]
        del self.ruled_out[candidates[0]]
        self.hunches.name_one(card)
        self.known[card] += 1


def read(view: View, seen: Sequence[e.Event]) -> list[Notes]:
    """Return the notes on each seat's hand, in seat order. `seen` must hold every event since the deal."""
    ledger = _Ledger([Notes() for _ in view.hand_counts], [0] * len(view.hand_counts), set(Card) - set(view.pack))
    for event in seen:
        ledger.record(event)
    return ledger.hands


def unplaced(view: View, hands: Sequence[Notes]) -> dict[Card, int]:
    """Return how many copies of each card this seat cannot locate: those in the pile or among others' unknown cards."""
    copies = dict.fromkeys(Card, 0) | Counter(view.pack)
    for card in view.hand:
        copies[card] -= 1
    for seat, sets in enumerate(view.sets):
        for laid in sets:
            copies[laid.card] = 0
            copies[Card.OH_NO] -= laid.covered
        if seat != view.seat:
            for card, count in hands[seat].known.items():
                copies[card] -= count
    return copies


@dataclass(slots=True)
class _Ledger:
    hands: list[Notes]
    open_sets: list[int]
    absent: set[Card]
    """The kinds that are not in the pack."""
    previous: e.Event | None = None

    def record(self, event: e.Event) -> None:
        match event:
            case e.Asked():
                self.hands[event.seat].reveal(event.card, 1)
                self._weigh_choice(event)
            case e.WentWild():
                self._go_wild(event)
            case e.HandedOver():
                self._lose_all(event.from_seat, event.card, event.count)
                self.hands[event.to_seat].known[event.card] += event.count
            case e.SetLaid():
                self._lay(event)
            case e.SetCovered():
                self.hands[event.seat].reveal(Card.OH_NO, 1)
                self.hands[event.seat].known -= Counter([Card.OH_NO])
                self.open_sets[event.target_seat] -= 1
            case e.Drew():
                hand = self.hands[event.seat]
                hand.reveal(Card.OH_NO, hand.known[Card.OH_NO] + hand.unknown)
                hand.add_unknown(*self.absent)
            case e.HandDealt():
                for _ in range(event.count):
                    self.hands[event.seat].add_unknown(*self.absent)
            case e.SeatChanged():
                return
        self.previous = event

    def _go_wild(self, event: e.WentWild) -> None:
        asked = self.previous
        assert isinstance(asked, e.Asked)
        self._lose_all(asked.target_seat, asked.card, 0)
        if event.lucky:
            self.hands[event.seat].known[asked.card] += 1
        else:
            self.hands[event.seat].add_unknown(asked.card, *self.absent)

    def _lay(self, event: e.SetLaid) -> None:
        if isinstance(self.previous, e.WentWild) and not self.previous.lucky:
            self.hands[event.seat].name_newest(event.card)
        self._lose_all(event.seat, event.card, COPIES)
        self.open_sets[event.seat] += 1

    def _lose_all(self, seat: int, card: Card, count: int) -> None:
        hand = self.hands[seat]
        hand.reveal(card, count)
        del hand.known[card]
        hand.rule_out(card)

    def _weigh_choice(self, asked: e.Asked) -> None:
        """Update the hunches about the asker's hand from the ask that they chose.

        Most players cover a set when they can, take a sure ask before a guess, and guess any kind that they hold.
        """
        hand = self.hands[asked.seat]
        others = [seat for seat in range(len(self.hands)) if seat != asked.seat]
        factors: dict[Card, float] = {}
        if isinstance(self.previous, e.TurnStarted) and any(self.open_sets[seat] for seat in others):
            factors[Card.OH_NO] = DOUBT
        if not self.hands[asked.target_seat].known[asked.card]:
            unnamed = [card for card in KINDS if card not in hand.known]
            kinds = len(KINDS) - len(unnamed) + hand.unknown / 2
            factors |= dict.fromkeys(unnamed, kinds / (kinds + 1))
            factors |= {card: DOUBT for seat in others for card in self.hands[seat].known if card is not Card.OH_NO}
        hand.hunches.weigh(factors)
