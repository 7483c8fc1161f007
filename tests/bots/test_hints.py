"""Hints, and the truth of their reasons."""

from collections import Counter
from random import Random

import pytest

from games.bots import hints, memory
from games.bots.hints import Hint, HintCode, HintReason
from games.engine.cards import Card
from games.engine.events import Asked
from games.engine.moves import DRAW, MoveType, ask
from tests.support import simulated
from tests.support.positions import Position

pytestmark = pytest.mark.once


def test_the_hint_is_to_take_the_set_that_another_seat_gave_away():
    table = Position(a="fox owl", b="bear fox*3 frog", c="lion tiger")
    table.ask("a", "c", "fox")

    hint = hints.hint(table.view("b"), table.seen_by("b"), Random(1))
    assert hint == Hint(ask(0, Card.FOX), HintReason(HintCode.COMPLETES_SET, 0, Card.FOX, 1))


def test_a_sure_ask_comes_before_a_cover():
    table = Position(a="fox owl | lion", b="bear fox frog oh_no", c="panda tiger")
    table.ask("a", "c", "fox")

    hint = hints.hint(table.view("b"), table.seen_by("b"), Random(1))
    assert hint == Hint(ask(0, Card.FOX), HintReason(HintCode.KNOWN_TO_HOLD, 0, Card.FOX, 1))


def outlook(move, hands):
    """Say what the memory aid shows of a move."""
    if move.type is not MoveType.ASK:
        return "no ask"
    target = next(hand for hand in hands if hand.seat == move.target_seat)
    return "sure" if move.card in target.holds else "miss" if move.card in target.lacks else "guess"


@pytest.mark.parametrize(("quick", "count"), [(False, 12), (True, 36)], ids=["full", "quick"])
def test_a_hint_never_passes_over_what_the_memory_aid_shows_to_be_certain(quick, count):
    passed_over, random = Counter(), Random(1)
    for game in simulated.games(count, quick):
        for state, history in list(game.moments())[:-1]:
            view, seen = simulated.knowledge(state, history, state.caller)
            hands = memory.known_hands(view, seen)
            choices = {outlook(move, hands) for move in view.legal_moves}
            if len(choices) > 1 and choices & {"sure", "miss"}:
                hinted = outlook(hints.hint(view, seen, random).move, hands)
                assert hinted == "sure" if "sure" in choices else hinted != "miss"
                passed_over.update((hinted, other) for other in choices)
    assert all(passed_over["sure", other] >= 5 for other in ("guess", "miss", "no ask"))
    assert passed_over["guess", "miss"] >= 5


def test_a_stuck_caller_is_told_to_draw():
    table = Position(a="oh_no", b="bear")

    assert hints.hint(table.view("a"), table.seen_by("a"), Random(1)) == Hint(DRAW, HintReason(HintCode.ONLY_MOVE))


def is_true(reason, move, state, history):
    if reason.code is HintCode.ONLY_MOVE:
        return move == DRAW
    hand = state.hands[state.caller]
    mine, theirs = hand.count(reason.card), state.hands[reason.seat].count(reason.card)
    asked_for = {event.card for event in history if isinstance(event, Asked) and event.seat == state.caller}
    return (reason.seat, reason.card) == (move.target_seat, move.card) and {
        HintCode.COMPLETES_SET: theirs == reason.count == 4 - mine,
        HintCode.KNOWN_TO_HOLD: theirs >= reason.count >= 1,
        HintCode.NEARLY_A_SET: mine == reason.count == 3,
        HintCode.WORTH_A_TRY: mine == reason.count,
        HintCode.GO_WILD: theirs == 0 and mine == reason.count,
        HintCode.KEEPS_SECRETS: theirs == 0 and mine == reason.count and reason.card in asked_for,
        HintCode.SHED_OH_NO: move.type is MoveType.OH_NO and hand.count(Card.OH_NO) == reason.count,
    }[reason.code]


def test_every_reason_is_true_of_the_real_position_whichever_move_is_hinted():
    codes, random = set(), Random(1)
    for game in simulated.full_and_quick(24):
        for state, history in list(game.moments())[:-1:2]:
            view, seen = simulated.knowledge(state, history, state.caller)
            hint, any_move = hints.hint(view, seen, random), random.choice(view.legal_moves)
            assert hint.move in view.legal_moves
            for move, reason in (hint.move, hint.reason), (any_move, hints.explain(view, seen, any_move)):
                assert is_true(reason, move, state, history)
                codes.add(reason.code)
    assert codes >= set(HintCode) - {HintCode.ONLY_MOVE}
