"""The pack, the deal and the commitment."""

import hashlib
from collections import Counter
from dataclasses import replace
from random import Random

import pytest

from games.engine import deal, events, replay, rules
from games.engine.cards import KINDS, PACK, Card, in_order
from games.engine.legality import IllegalMove
from games.engine.moves import DRAW
from games.engine.rules import Rulebook, Rules
from games.engine.state import CardSet
from tests.support.positions import stacked, words

pytestmark = pytest.mark.once

SHUFFLE = deal.shuffle(Random(1))


def test_the_pack_is_twelve_named_kinds_and_oh_no_four_times_each():
    assert words(KINDS) == "bear elephant fox frog giraffe lion monkey owl panda penguin tiger zebra"
    assert Counter(PACK) == dict.fromkeys([*KINDS, Card.OH_NO], 4)


def test_a_shuffle_is_two_different_full_packs_and_a_long_salt():
    assert in_order(SHUFFLE.deck) == in_order(SHUFFLE.tie_break_deck) == PACK
    assert SHUFFLE.deck != SHUFFLE.tie_break_deck
    assert len(bytes.fromhex(SHUFFLE.salt)) * 8 >= 128


@pytest.mark.parametrize(("seats", "size"), [(2, 7), (3, 5), (4, 5), (5, 5)])
def test_cards_go_round_the_table_and_the_rest_is_the_pile(seats, size):
    step = deal.deal(SHUFFLE, seats, Rules(), 1)

    for seat, hand in enumerate(step.state.hands):
        assert hand == in_order(SHUFFLE.deck[i] for i in range(seats * size) if i % seats == seat)
    assert step.state.pile == SHUFFLE.deck[seats * size :]
    assert step.state.caller == 0
    assert step.events[-1] == events.TurnStarted(0)


def test_the_deal_announces_the_seating_the_pile_and_the_commitment():
    step = deal.deal(SHUFFLE, 3, Rules(), 1, order=(2, 0, 1))

    assert step.events[0] == events.Dealt((2, 0, 1), 37, SHUFFLE.commitment)


def test_a_set_in_the_deal_is_laid_at_once_and_earns_no_turn():
    step = deal.deal(replace(SHUFFLE, deck=stacked("owl fox lion fox owl fox lion fox")), 2, Rules(), 1)

    assert step.state.sets[1] == (CardSet(Card.FOX),)
    assert len(step.state.hands[1]) == 3
    assert step.events[-2:] == (events.SetLaid(1, Card.FOX), events.TurnStarted(0))
    assert not step.state.mid_turn


def test_the_commitment_is_the_published_hash():
    text = SHUFFLE.salt + ":" + ",".join(SHUFFLE.deck) + ":" + ",".join(SHUFFLE.tie_break_deck)

    assert SHUFFLE.commitment == hashlib.sha256(text.encode("utf-8")).hexdigest()


@pytest.mark.parametrize("change", [{"deck": PACK}, {"tie_break_deck": PACK}, {"salt": "00"}])
def test_changing_any_part_of_the_shuffle_changes_the_commitment(change):
    assert replace(SHUFFLE, **change).commitment != SHUFFLE.commitment


def test_a_record_replays_under_its_own_rules_after_newer_ones_arrive(monkeypatch):
    monkeypatch.setitem(rules.RULEBOOKS, 2, Rulebook(hand_size_for_two=6))
    old = replay.Record(2, Rules(), 1, SHUFFLE.salt, SHUFFLE.deck, SHUFFLE.tie_break_deck, (), ())

    assert rules.newest_version() == 2
    assert len(next(replay.steps(old)).state.hands[0]) == 7
    assert len(next(replay.steps(replace(old, rules_version=2))).state.hands[0]) == 6


@pytest.mark.parametrize(
    ("resignations", "cause"), [((), "only when you have no other"), ((replay.Resignation(0, 0),), "after the end")]
)
def test_a_record_that_cannot_have_happened_is_refused(resignations, cause):
    record = replay.Record(2, Rules(), 1, SHUFFLE.salt, SHUFFLE.deck, SHUFFLE.tie_break_deck, (DRAW,), resignations)

    with pytest.raises(IllegalMove, match=cause):
        list(replay.steps(record))
