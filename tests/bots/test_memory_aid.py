"""What a seat knows for certain."""

from collections import Counter

import pytest

from games.bots import ledger, memory, odds
from games.engine.cards import Card
from tests.support import simulated
from tests.support.positions import NAMES, Position, words

pytestmark = pytest.mark.once


def known(table, name, other):
    hands = memory.known_hands(table.view(name), table.seen_by(name))
    hand = next(hand for hand in hands if hand.seat == NAMES.index(other))
    return words(hand.holds), words(hand.lacks), hand.unknown_count


def test_an_ask_and_a_hand_over_tell_the_whole_table():
    table = Position(a="fox owl", b="bear fox fox", c="lion")
    assert known(table, "c", "a") == ("", "", 2)

    table.ask("a", "b", "fox")

    assert known(table, "c", "a") == ("fox fox fox", "", 1)
    assert known(table, "c", "b") == ("", "fox", 1)


def test_go_wild_proves_a_lack_only_until_that_seat_draws():
    table = Position(a="fox owl", b="bear frog")

    table.ask("a", "b", "fox")
    assert known(table, "a", "b") == ("", "fox", 2)

    table.ask("b", "a", "bear")
    assert known(table, "a", "b") == ("bear", "", 2)


def test_a_forced_draw_shows_a_hand_of_oh_no_cards():
    table = Position(a="oh_no*2", b="bear")

    table.draw("a")

    assert known(table, "b", "a") == ("oh_no oh_no", "", 1)


def test_my_own_cards_count_towards_what_others_cannot_hold():
    table = Position(a="fox owl", b="bear frog", c="fox*3", d="lion")

    table.ask("a", "d", "fox")

    assert known(table, "c", "b") == ("", "fox", 2)
    assert known(table, "d", "b") == ("", "", 2)


def test_all_that_it_claims_is_true_of_the_real_hands():
    held = lacked = 0
    for number, game in enumerate(simulated.full_and_quick(120)):
        moments = list(game.moments())
        for state, history in moments[number % 7 :: 7] + moments[-2:]:
            seat = number % state.seats
            hands = memory.known_hands(*simulated.knowledge(state, history, seat))
            assert [hand.seat for hand in hands] == [other for other in range(state.seats) if other != seat]
            for hand in hands:
                real = state.hands[hand.seat]
                assert Counter(hand.holds) <= Counter(real)
                assert set(hand.lacks) <= set(state.pack) - set(real)
                assert len(hand.holds) + hand.unknown_count == len(real)
                held, lacked = held + len(hand.holds), lacked + len(hand.lacks)
    assert held > 1000 and lacked > 1000


@pytest.mark.parametrize("quick", [False, True])
def test_once_the_pile_is_empty_two_players_know_each_others_hands(quick):
    ends = [list(game.moments())[-1] for game in simulated.games(400, quick) if game.record.seats == 2]
    ends = [(state, history) for state, history in ends if not state.pile]

    assert ends
    for state, history in ends:
        assert memory.known_hands(*simulated.knowledge(state, history, 0))[0].holds == state.hands[1]


def test_the_odds_fill_each_hand_and_never_deny_a_card_that_is_there():
    for game in simulated.full_and_quick(12):
        for state, history in list(game.moments())[:-1:5]:
            view, seen = simulated.knowledge(state, history, state.caller)
            estimate = odds.estimate(view, ledger.read(view, seen))
            assert estimate.draw[state.pile[0]] > 0
            assert not any(estimate.draw[card] for card in Card if card not in state.pack)
            for seat, copies in estimate.copies.items():
                assert sum(copies.values()) == pytest.approx(len(state.hands[seat]), abs=0.01)
                assert all(0 < estimate.chance[seat][card] <= 1 for card in Card if card in state.hands[seat])
