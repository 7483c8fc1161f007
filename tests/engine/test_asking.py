"""Asking, going wild and laying sets."""

import pytest

from games.engine import events
from games.engine.cards import Card
from games.engine.legality import IllegalMove
from games.engine.moves import DRAW, Move, MoveType, ask
from games.engine.rules import Rules
from tests.support.positions import Position

pytestmark = pytest.mark.once

HOUSE_RULE_OFF = Rules(any_set_plays_again=False)


def test_all_cards_of_the_kind_change_hands_and_the_caller_goes_on():
    table = Position(a="fox owl", b="bear fox fox")

    assert table.ask("a", "b", "fox") == (events.Asked(0, 1, Card.FOX), events.HandedOver(1, 0, Card.FOX, 2))
    assert (table.hand("a"), table.hand("b"), table.caller) == ("fox fox fox owl", "bear", "a")


def test_the_caller_may_ask_any_other_seat_for_any_kind_held():
    table = Position(a="fox fox owl oh_no", b="bear", c="lion")

    assert table.legal_moves("a") == (ask(1, Card.FOX), ask(1, Card.OWL), ask(2, Card.FOX), ask(2, Card.OWL))
    assert table.legal_moves("b") == ()


def test_a_lucky_draw_keeps_the_turn_and_an_unlucky_one_stays_secret():
    table = Position(a="fox owl", b="bear frog", pile="fox lion zebra")

    table.ask("a", "b", "fox")
    assert table.caller == "a"
    assert table.last_draw_seen_by("b") == "fox"

    table.ask("a", "b", "owl")
    assert table.caller == "b"
    assert table.hand("a") == "fox fox lion owl"
    assert table.last_draw_seen_by("a") == "lion"
    assert table.last_draw_seen_by("b") is None
    assert table.last_draw_seen_by(None) is None


def test_the_turn_passes_to_the_left_whoever_was_asked_and_comes_round():
    table = Position(a="fox", b="bear", c="owl", pile="zebra*3 lion")

    assert table.ask("a", "c", "fox")[-1] == events.TurnStarted(1)
    assert table.ask("b", "a", "bear")[-1] == events.TurnStarted(2)
    assert table.ask("c", "b", "owl")[-1] == events.TurnStarted(0)


@pytest.mark.parametrize("rules", [Rules(), HOUSE_RULE_OFF])
@pytest.mark.parametrize(("b", "pile"), [("fox bear", "zebra"), ("bear", "fox zebra")])
def test_a_set_of_the_kind_asked_for_is_laid_and_the_caller_plays_again(b, pile, rules):
    table = Position(a="fox*3 owl", b=b, pile=pile, rules=rules)

    assert table.ask("a", "b", "fox")[-1] == events.SetLaid(0, Card.FOX)
    assert (table.hand("a"), table.sets("a"), table.caller) == ("owl", "fox", "a")


@pytest.mark.parametrize(("rules", "caller"), [(Rules(), "a"), (HOUSE_RULE_OFF, "b")])
def test_the_house_rule_says_whether_a_set_drawn_by_chance_keeps_the_turn(rules, caller):
    table = Position(a="fox*3 owl", b="bear", pile="fox zebra", rules=rules)

    table.ask("a", "b", "owl")

    assert (table.sets("a"), table.caller) == ("fox", caller)
    assert table.last_draw_seen_by("b") is None
    assert events.SetLaid(0, Card.FOX) in table.seen_by("b")


@pytest.mark.parametrize(
    ("name", "move", "cause"),
    [
        ("b", ask(0, Card.BEAR), "Only the Caller"),
        ("a", ask(1, Card.BEAR), "a kind that you hold"),
        ("a", ask(1, Card.OH_NO), "Nobody may ask for Oh NO!"),
        ("a", ask(0, Card.FOX), "another player's seat"),
        ("a", ask(2, Card.FOX), "another player's seat"),
        ("a", ask(-1, Card.FOX), "another player's seat"),
        ("a", Move(MoveType.ASK, 1), "needs a target seat and a card"),
        ("a", Move(MoveType.OH_NO, None, Card.FOX), "needs a target seat and a card"),
        ("a", DRAW, "no other move"),
        ("a", Move(MoveType.DRAW, 1), "names no seat or card"),
    ],
)
def test_an_illegal_move_is_refused_with_its_cause(name, move, cause):
    with pytest.raises(IllegalMove, match=cause):
        Position(a="fox oh_no", b="bear oh_no").play(name, move)
