"""A position and its moves as the numbers that the expert's network reads.

The order and scale of each are fixed by the files in weights/: a change here needs the same change in
benchmarks/train_expert.c, and a new fit.
"""

from collections import Counter
from collections.abc import Sequence
from statistics import fmean

from games.bots import ledger, odds
from games.engine import scoring
from games.engine.cards import COPIES, KINDS, Card
from games.engine.events import Event
from games.engine.moves import Move, MoveType
from games.engine.rules import RULEBOOKS
from games.engine.views import View

_ASK_FEATURES = 23


class Position:
    """An unfinished game as the Caller understands it."""

    def __init__(self, view: View, seen: Sequence[Event]) -> None:
        self.view = view
        self.hands = ledger.read(view, seen)
        self.odds = odds.estimate(view, self.hands)
        self.others = list(self.odds.copies)
        self.held = Counter(view.hand)
        self.shown = self.hands[view.seat].known
        self.kinds = [card for card in self.held if card is not Card.OH_NO]
        self.sure_sets = sum(self.held[card] + self._known_elsewhere(card) == COPIES for card in self.kinds)
        self.fewest_unknown = min(self.hands[seat].unknown for seat in self.others)
        self.points = [scoring.points(sets) for sets in view.sets]

        penalty = RULEBOOKS[view.rules_version].oh_no_penalty
        self.score = self.points[view.seat] - penalty * self.held[Card.OH_NO]
        self.scores = {seat: self.points[seat] - penalty * self.odds.copies[seat][Card.OH_NO] for seat in self.others}
        self.rivals = [seat for seat in self.others if seat not in view.resigned]
        self.best_rival_score = max(self.scores[seat] for seat in self.rivals)
        self.lead = self.score - self.best_rival_score

    def of_table(self) -> list[float]:
        return [
            *self._stage(),
            *self._own_hand(),
            *self._standing(),
            *self._other_hands(),
            *self._kinds(),
            *self._guesses(),
            *self._splits(),
            *self._hidden(),
            *self._ending(),
            *self._covers(),
        ]

    def of_move(self, move: Move) -> list[float]:
        assert move.target_seat is not None and move.card is not None
        if move.type is MoveType.OH_NO:
            return [1.0, *self._target(move.target_seat), *[0.0] * _ASK_FEATURES]
        return [0.0, *self._target(move.target_seat), *self._ask(move.target_seat, move.card)]

    def _stage(self) -> list[float]:
        view = self.view
        return [
            len(self.others) == 1,
            (len(self.others) - 1) / 3,
            view.rules.any_set_plays_again,
            view.mid_turn,
            view.pile_count / 40,
            1 / view.pile_count,
            sum(map(len, view.sets)) / len(KINDS),
        ]

    def _own_hand(self) -> list[float]:
        held, kinds, sure_sets = self.held, self.kinds, self.sure_sets
        return [
            sum(held[card] for card in kinds) / 8,
            len(kinds) / 6,
            1 / max(len(kinds), 1),
            held[Card.OH_NO] / 2,
            held[Card.OH_NO] > 0,
            sum(self._known_elsewhere(card) > 0 for card in kinds) / 3,
            sure_sets / 2,
            sure_sets == len(kinds),
            sum(not self.shown[card] for card in kinds) / 4,
            sum(held[card] == 3 for card in kinds) / 3,
        ]

    def _standing(self) -> list[float]:
        mine, lead = self.points[self.view.seat], self.lead
        return [
            mine / 4,
            (sum(self.points) - mine) / 4,
            (mine - max(self.points[seat] for seat in self.rivals)) / 3,
            lead / 3,
            max(-1.5, min(1.5, lead)),
        ]

    def _other_hands(self) -> list[float]:
        sizes = [self.view.hand_counts[seat] for seat in self.others]
        return [
            1 / min(sizes),
            fmean(sizes) / 8,
            1 / (1 + self.fewest_unknown),
            fmean([self.odds.copies[seat][Card.OH_NO] for seat in self.others]),
            5 * self.odds.draw[Card.OH_NO],
        ]

    def _kinds(self) -> list[float]:
        """Return features for how complete the kinds are, and for what a draw would add to.

        The kinds fall in three groups: own and secret, own and shown, and other players'.
        """
        spread, draws = [0.0] * 9, [0.0] * 3
        for card in KINDS:
            if held := self.held[card]:
                spread[(3 if self.shown[card] else 0) + held - 1] += 0.5
                draws[held == 3] += 2 * self.odds.draw[card]
            elif theirs := self._known_elsewhere(card):
                spread[6 + min(theirs, 3) - 1] += 0.5
                draws[2] += 2 * self.odds.draw[card]
        return spread + draws

    def _guesses(self) -> list[float]:
        chances = {
            card: max(self.odds.chance[seat][card] for seat in self.others)
            for card in self.kinds
            if not self._known_elsewhere(card)
        }
        return [
            2 * sum(chance for card, chance in chances.items() if self.shown[card]),
            sum(chance for card, chance in chances.items() if not self.shown[card]),
            2 * max(chances.values(), default=0),
            any(self.shown[card] for card in chances),
        ]

    def _splits(self) -> list[float]:
        """Return how many kinds are split each way between this hand and the known cards of the others."""
        splits = Counter((self.held[card], self._known_elsewhere(card)) for card in self.kinds)
        return [splits[split] / 2 for split in [(1, 1), (1, 2), (1, 3), (2, 1), (2, 2), (3, 1)]]

    def _hidden(self) -> list[float]:
        """Return features for what the others' unknown cards likely add to: a group of `_kinds`, or an unseen kind."""
        hidden = [0.0] * 8
        for card in KINDS:
            held, known, copies = self.held[card], self._known_elsewhere(card), self._copies_elsewhere(card)
            if held and known:
                continue
            if self.shown[card]:
                hidden[3 + held - 1] += 4 * copies
            elif held:
                hidden[held - 1] += 2 * copies
            elif known:
                hidden[6] += 2 * (copies - known)
            else:
                hidden[7] += copies / 2
        return hidden

    def _ending(self) -> list[float]:
        """Return features for how near each hand and the pile are to running out, and who would then be ahead."""
        loose = len(self.kinds) - self.sure_sets
        theirs_only = sum(not self.held[card] and self._known_elsewhere(card) > 0 for card in KINDS)
        return [
            loose == 1,
            loose == 2,
            theirs_only / 4,
            theirs_only == 0,
            self.fewest_unknown == 0,
            self.fewest_unknown == 1,
            1 / (1 + theirs_only + self.fewest_unknown),
            max(-1.5, min(1.5, (self.lead + self.sure_sets) / 2)),
            self.view.pile_count % 2,
            self.view.pile_count <= 4,
        ]

    def _covers(self) -> list[float]:
        mine = self.points[self.view.seat]
        theirs = sum(self.points) - mine
        return [
            mine == 0,
            theirs == 0,
            (sum(map(len, self.view.sets)) - sum(self.points)) / 2,
            min(theirs, self.held[Card.OH_NO]),
            min(1, self._copies_elsewhere(Card.OH_NO)),
        ]

    def _target(self, seat: int) -> list[float]:
        view = self.view
        return [
            1 / view.hand_counts[seat],
            self.hands[seat].unknown / 6,
            sum(card is not Card.OH_NO for card in self.hands[seat].known) / 5,
            self.odds.copies[seat][Card.OH_NO],
            (self.scores[seat] - self.score) / 3,
            self.scores[seat] > self.best_rival_score - 0.25,
            seat in view.resigned,
            (seat - view.seat - 1) % len(self.hands) / len(self.others),
        ]

    def _ask(self, seat: int, card: Card) -> list[float]:
        held, there, chance = self.held[card], self.hands[seat].known[card], self.odds.chance[seat][card]
        return [
            held == 1,
            held == 2,
            held == 3,
            self.shown[card] > 0,
            (held - self.shown[card]) / 3,
            chance,
            chance * (held == 3),
            chance * (held == 2),
            0 if there else 3 * chance,
            self.odds.copies[seat][card] / 2,
            5 * self.odds.draw[card],
            there > 0,
            there / 3,
            held + there == COPIES,
            there == self.view.hand_counts[seat],
            sum(self.odds.copies[other][card] for other in self.others if other != seat) / 2,
            self._known_elsewhere(card) > there,
            there > 0 and held + there == 2,
            there > 0 and held + there == 3,
            3 * (self.odds.copies[seat][card] - there),
            4 * chance if self.shown[card] and not there else 0,
            not there and chance < 0.01,
            self.shown[card] > 0 and held == 3,
        ]

    def _copies_elsewhere(self, card: Card) -> float:
        return sum(self.odds.copies[seat][card] for seat in self.others)

    def _known_elsewhere(self, card: Card) -> int:
        return sum(self.hands[seat].known[card] for seat in self.others)
