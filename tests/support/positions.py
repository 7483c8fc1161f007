"""A table written as one line of text, for telling engine tests as stories."""

from collections import Counter
from dataclasses import replace

from games.engine import legality, turns, views
from games.engine.cards import COPIES, PACK, Card, in_order
from games.engine.events import Drew, HandDealt, WentWild
from games.engine.moves import DRAW, ask, oh_no
from games.engine.rules import Rules, newest_version
from games.engine.state import CardSet, State

NAMES = "abcde"


def cards(text):
    """Parse text such as `fox*3 owl oh_no` into cards, in the order written."""
    words = [word.partition("*") for word in text.split()]
    return tuple(Card(name.upper()) for name, _, times in words for _ in range(int(times or 1)))


def words(some):
    return " ".join(card.lower() for card in some)


def stacked(text):
    """Return a full pack that starts with these cards."""
    rest = list(PACK)
    for card in cards(text):
        rest.remove(card)
    return (*cards(text), *rest)


def every_card(state):
    held = [card for hand in state.hands for card in hand]
    laid = [card for sets in state.sets for s in sets for card in [s.card] * COPIES + [Card.OH_NO] * s.covered]
    return [*held, *laid, *state.pile]


class Position:
    """A game's state, written as text. The seats are `a` to `e`, and `a` is the Caller.

    `a="fox owl | bear lion!"` gives a hand and then its sets, where `!` marks a covered set. A pile that ends in `...`
    goes on with the rest of the pack, which any code that counts cards needs.
    """

    def __init__(self, pile="zebra*3 ...", tie_break="", rules=None, **seats):
        written = [seats[name].partition("|") for name in NAMES[: len(seats)]]
        self.state = State(
            rules=rules or Rules(),
            rules_version=newest_version(),
            hands=tuple(in_order(cards(hand)) for hand, _, _ in written),
            sets=tuple(
                tuple(CardSet(*cards(word.rstrip("!")), covered=word.endswith("!")) for word in sets.split())
                for _, _, sets in written
            ),
            pile=cards(pile.removesuffix("...")),
            tie_break_deck=stacked(tie_break),
        )
        if pile.endswith("..."):
            rest = Counter(PACK) - Counter(every_card(self.state))
            self.state = replace(self.state, pile=(*self.state.pile, *rest.elements()))
        self.events = [HandDealt(seat, len(hand), hand) for seat, hand in enumerate(self.state.hands)]

    def play(self, name, move):
        return self._record(turns.apply(self.state, NAMES.index(name), move))

    def ask(self, name, target, card):
        return self.play(name, ask(NAMES.index(target), *cards(card)))

    def cover(self, name, target, card):
        return self.play(name, oh_no(NAMES.index(target), *cards(card)))

    def draw(self, name):
        return self.play(name, DRAW)

    def resign(self, name):
        return self._record(turns.resign(self.state, NAMES.index(name)))

    @property
    def caller(self):
        return None if self.state.caller is None else NAMES[self.state.caller]

    @property
    def result(self):
        return self.state.result

    @property
    def winner(self):
        return NAMES[self.result.winner_seat]

    def hand(self, name):
        return words(self.state.hands[NAMES.index(name)])

    def sets(self, name):
        return " ".join(laid.card.lower() + "!" * laid.covered for laid in self.state.sets[NAMES.index(name)])

    def legal_moves(self, name):
        return legality.legal_moves(self.state, NAMES.index(name))

    def view(self, name):
        return views.view(self.state, NAMES.index(name))

    def seen_by(self, name):
        return views.seen_by(self.events, None if name is None else NAMES.index(name))

    def last_draw_seen_by(self, name):
        drawn = [event.drawn for event in self.seen_by(name) if isinstance(event, WentWild | Drew)][-1]
        return drawn and drawn.lower()

    def _record(self, step):
        self.state = step.state
        self.events += step.events
        return step.events
