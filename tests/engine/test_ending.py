"""The end, the score, ties and resigning."""

import pytest

from games.engine import events
from games.engine.legality import IllegalMove
from games.engine.state import EndReason, Result
from tests.support.positions import NAMES, Position

pytestmark = pytest.mark.once


def draws(table):
    return ", ".join(f"{NAMES[draw.seat]} {draw.card.lower()}" for draw in table.result.tie_break)


def test_the_set_that_empties_a_hand_counts_and_a_covered_one_does_not():
    table = Position(a="fox*3", b="fox bear | lion!")

    assert table.ask("a", "b", "fox")[-1] == events.Finished(Result(0, (1, 0), EndReason.HAND_EMPTY))
    assert table.caller is None
    assert table.legal_moves("a") == table.legal_moves("b") == ()


def test_handing_over_a_last_card_ends_the_game():
    table = Position(a="fox owl", b="fox | lion")

    table.ask("a", "b", "fox")

    assert table.result == Result(1, (0, 1), EndReason.HAND_EMPTY)


def test_covering_with_a_last_card_ends_the_game():
    table = Position(a="oh_no | fox", b="bear | lion")

    table.cover("a", "b", "lion")

    assert table.result == Result(0, (1, 0), EndReason.HAND_EMPTY)


def test_an_oh_no_card_drawn_last_costs_two_and_scores_below_zero_stand():
    table = Position(a="fox | owl", b="oh_no*2", pile="oh_no")

    table.ask("a", "b", "fox")

    assert table.result == Result(0, (-1, -4), EndReason.PILE_EMPTY)


def test_a_lucky_last_card_ends_the_game_and_its_set_counts():
    table = Position(a="fox*3 owl", b="bear", pile="fox")

    table.ask("a", "b", "fox")

    assert table.result == Result(0, (1, 0), EndReason.PILE_EMPTY)


def test_when_a_hand_and_the_pile_empty_together_the_hand_is_the_reason():
    table = Position(a="fox*3", b="bear", pile="fox")

    table.ask("a", "b", "fox")

    assert table.result.end_reason is EndReason.HAND_EMPTY


def test_only_the_leaders_draw_in_a_tie_and_an_oh_no_card_puts_one_out():
    table = Position(a="fox", b="bear | lion", c="frog | owl", pile="zebra", tie_break="fox bear oh_no")

    table.ask("a", "b", "fox")

    assert (draws(table), table.winner) == ("b fox, c bear, b oh_no", "c")


def test_one_pack_settles_a_tie_of_five():
    table = Position(a="fox", b="bear", c="frog", d="owl", e="lion", pile="zebra", tie_break="oh_no fox oh_no*3")

    table.ask("a", "b", "fox")

    assert (draws(table), table.winner) == ("a oh_no, b fox, c oh_no, d oh_no, e oh_no", "b")


def test_the_last_seat_that_has_not_resigned_wins_whatever_the_score():
    table = Position(a="fox | lion", b="oh_no", c="bear")

    assert table.resign("c") == (events.SeatChanged(2, events.SeatStatus.RESIGNED),)
    table.resign("a")

    assert table.result == Result(1, (1, -2, 0), EndReason.RESIGNED)


def test_a_resigned_seat_plays_on_but_neither_wins_nor_draws_in_a_tie():
    table = Position(a="fox | lion", b="bear", c="frog", pile="zebra", tie_break="oh_no")

    table.resign("a")
    table.ask("a", "b", "fox")

    assert (table.result.scores, draws(table), table.winner) == ((1, 0, 0), "b oh_no", "c")


def test_nobody_resigns_twice_or_after_the_end():
    table = Position(a="fox", b="bear", c="frog", pile="zebra")
    table.resign("b")
    with pytest.raises(IllegalMove, match="no longer playing"):
        table.resign("b")

    table.ask("a", "b", "fox")
    with pytest.raises(IllegalMove, match="no longer playing"):
        table.resign("c")
