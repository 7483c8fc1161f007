"""Covering sets, and being stuck with nothing but Oh NO! cards."""

import pytest

from games.engine import events
from games.engine.cards import Card
from games.engine.legality import IllegalMove
from games.engine.moves import DRAW, oh_no
from tests.support.positions import Position

pytestmark = pytest.mark.once


def test_an_oh_no_card_covers_one_set_and_ends_the_turn():
    table = Position(a="fox oh_no*2", b="bear", c="frog | lion owl")

    assert table.cover("a", "c", "owl") == (events.SetCovered(0, 2, Card.OWL), events.TurnStarted(1))
    assert (table.hand("a"), table.sets("c"), table.caller) == ("fox oh_no", "lion owl!", "b")


@pytest.mark.parametrize(
    ("a", "target", "card", "cause"),
    [
        ("fox oh_no", "b", "lion", "no uncovered set"),
        ("fox oh_no", "b", "frog", "no uncovered set"),
        ("fox oh_no | frog", "a", "frog", "another player's seat"),
        ("fox", "b", "owl", "hold no Oh NO! card"),
    ],
)
def test_a_cover_needs_the_card_and_an_open_set_of_another_player(a, target, card, cause):
    with pytest.raises(IllegalMove, match=cause):
        Position(a=a, b="bear | lion! owl").cover("a", target, card)


@pytest.mark.parametrize("a", ["fox owl oh_no", "fox*3 owl oh_no"])
def test_playing_again_is_the_same_turn_so_a_cover_waits_for_the_next(a):
    table = Position(a=a, b="bear fox | lion")

    table.ask("a", "b", "fox")
    with pytest.raises(IllegalMove, match="first thing in a turn"):
        table.cover("a", "b", "lion")

    table.ask("a", "b", "owl")
    table.ask("b", "a", "bear")
    table.cover("a", "b", "lion")
    assert table.sets("b") == "lion!"


def test_four_oh_no_cards_are_not_a_set():
    table = Position(a="fox oh_no*3", b="bear", pile="oh_no zebra")

    table.ask("a", "b", "fox")

    assert (table.hand("a"), table.sets("a"), table.caller) == ("fox oh_no oh_no oh_no oh_no", "", "b")


@pytest.mark.parametrize(("a", "b"), [("oh_no", "bear"), ("oh_no | fox", "bear"), ("oh_no", "bear | fox!")])
def test_with_only_oh_no_cards_and_nothing_to_cover_the_caller_draws_in_secret(a, b):
    table = Position(a=a, b=b, pile="owl zebra")
    assert table.legal_moves("a") == (DRAW,)

    table.draw("a")

    assert (table.hand("a"), table.caller) == ("owl oh_no", "b")
    assert (table.last_draw_seen_by("a"), table.last_draw_seen_by("b")) == ("owl", None)


def test_with_only_oh_no_cards_and_an_open_set_the_caller_must_cover():
    assert Position(a="oh_no", b="bear | fox").legal_moves("a") == (oh_no(1, Card.FOX),)


def test_left_with_only_oh_no_cards_mid_turn_the_caller_draws():
    table = Position(a="fox*3 oh_no", b="bear fox | lion")

    table.ask("a", "b", "fox")
    assert table.legal_moves("a") == (DRAW,)

    table.draw("a")
    assert table.caller == "b"
