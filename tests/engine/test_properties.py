"""What holds at every step of every game."""

from collections import Counter
from itertools import pairwise

import pytest

from games.engine import events as e
from games.engine import legality, replay, views
from games.engine.cards import COPIES, KINDS, Card, in_order
from games.engine.moves import DRAW
from games.engine.state import EndReason
from tests.support import simulated
from tests.support.positions import every_card

pytestmark = pytest.mark.once


@pytest.fixture(scope="module", params=[False, True], ids=["full", "quick"])
def games(request):
    return simulated.games(120, quick=request.param)


@pytest.fixture(scope="module")
def states(games):
    return [step.state for game in games for step in game.steps]


def test_there_are_always_the_same_cards(states):
    assert all(in_order(every_card(state)) == state.pack for state in states)


def test_no_set_stays_in_a_hand(states):
    assert not any(hand.count(card) == COPIES for state in states for hand in state.hands for card in KINDS)


def test_the_caller_alone_has_a_move_and_draws_only_for_want_of_another(states):
    for state in states:
        assert (state.caller is None) == (state.result is not None)
        for seat in range(state.seats):
            moves = legality.legal_moves(state, seat)
            assert bool(moves) == (seat == state.caller)
            assert DRAW not in moves or moves == (DRAW,)


def test_every_game_ends_with_the_best_seat_that_has_not_resigned_winning(games):
    ends = [game.steps[-1].state for game in games]

    assert {state.result.end_reason for state in ends} == set(EndReason)
    for state in ends:
        scores = {seat: score for seat, score in enumerate(state.result.scores) if seat not in state.resigned}
        assert scores[state.result.winner_seat] == max(scores.values())


def test_a_replay_gives_the_same_states_and_events(games):
    for game in games:
        assert tuple(replay.steps(game.record)) == game.steps


def test_a_seats_events_account_for_every_change_to_its_hand(games):
    for game in games[:40]:
        for before, after in pairwise(game.steps):
            for seat in range(game.record.seats):
                hand = Counter(before.state.hands[seat])
                for event in views.seen_by(after.events, seat):
                    hand.update(change_to_hand(event, seat))
                assert hand == Counter(after.state.hands[seat])


def change_to_hand(event, seat):
    match event:
        case e.HandedOver():
            return {event.card: event.count * ((event.to_seat == seat) - (event.from_seat == seat))}
        case e.WentWild() | e.Drew() if event.seat == seat:
            return {event.drawn: 1}
        case e.SetLaid() if event.seat == seat:
            return {event.card: -COPIES}
        case e.SetCovered() if event.seat == seat:
            return {Card.OH_NO: -1}
    return {}
