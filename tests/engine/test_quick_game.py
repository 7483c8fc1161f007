"""The quick game's pack, its deal and its length."""

from collections import Counter
from random import Random

import pytest

from games.engine import deal, packs
from games.engine.cards import PACK, in_order
from games.engine.rules import Rules
from games.management import arena
from tests.support.positions import cards

pytestmark = pytest.mark.once

QUICK = Rules(quick=True)
SIX_KINDS = "bear elephant fox frog giraffe lion"


@pytest.mark.parametrize(("seats", "more"), [(2, ""), (3, "monkey"), (4, "monkey owl"), (5, "monkey owl panda")])
def test_the_pack_has_four_more_kinds_than_seats_and_each_hand_has_five_cards(seats, more):
    shuffled = deal.shuffle(Random(1), packs.pack(seats, QUICK, 1))

    state = deal.deal(shuffled, seats, QUICK, 1).state

    assert Counter(shuffled.deck) == Counter(cards(f"{SIX_KINDS} {more}") * 4 + cards("oh_no*2"))
    assert in_order(shuffled.tie_break_deck) == PACK
    assert state.hands == tuple(in_order(shuffled.deck[seat : 5 * seats : seats]) for seat in range(seats))
    assert state.pile == shuffled.deck[5 * seats :]


@pytest.mark.parametrize("seats", [2, 3, 4, 5])
def test_it_takes_about_twelve_turns_and_ten_cards_at_any_table(seats):
    match = arena.Match(("memory",) * seats, games=40, seed=0, rules=QUICK)
    total = arena.Tally()
    for first, *_ in arena.play(match, processes=1):
        total.add(first)

    assert 10 <= arena.value_at(0.5, total.turns) <= 13
    assert 9 <= arena.value_at(0.5, total.largest_hands) <= 11
