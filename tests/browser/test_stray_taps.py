"""Taps that come early or fast, and the browser's Back."""

import pytest
from playwright.sync_api import expect

from tests.support.groups import group_of
from tests.support.tables import ask, play, play_out

pytestmark = [pytest.mark.browser, pytest.mark.once]

# The narrator's pauses never end, so only a tap moves it on.
HOLD_PAUSES = """const timer = setTimeout;
window.setTimeout = (work, ms, ...rest) => ms !== 1300 * 0.45 && timer(work, ms, ...rest); 0"""


@pytest.mark.parametrize("mine", [False, True], ids=["their turn", "my own move"])
def test_taps_that_hurry_a_move_do_not_play_the_card_that_was_picked(phone, ann, bob, game, mine):
    table = phone(ann if mine else bob, game, pace="relaxed", reduced_motion="reduce")
    table.sees("Your turn!" if mine else "Play my next turns")
    table.page.evaluate(HOLD_PAUSES)
    play(ann, game, ask(1, "fox" if mine else "bear"))
    table.sees("You asked Bob" if mine else "Ann asked you")
    table.tap("1 owl")
    face = table.page.locator(".seat")

    face.click()
    table.sees("Bob gave you" if mine else "Ann drew a card")
    face.click()
    expect(table.ready).to_be_visible()
    face.click()

    expect(table.page.get_by_role("dialog", name="Sets")).to_be_visible()
    assert ann.get_game(game)["version"] == game["version"] + 1


def test_ten_fast_taps_on_next_are_ten_steps_and_so_are_those_on_previous(phone, ann, bob, game):
    play_out([ann, bob], game)
    replay = phone(ann).visit(f"games/{game['id']}/replay")
    replay.sees("Move 0 of")

    for name, pairs, reached in (("Next move", 5, 10), ("Previous move", 2, 6)):
        for _ in range(pairs):
            replay.double_tap(replay.button(name))
        replay.sees(f"Move {reached} of")


def test_back_closes_a_sheet_and_then_leaves_the_game(phone, ann, game):
    table = phone(ann)
    table.page.locator(".game-row").click()
    sheets = table.page.get_by_role("dialog")

    for opener in ("Game menu", "React", "Moves"):
        table.tap(opener)
        expect(sheets).to_have_count(1)
        table.page.go_back()
        expect(sheets).to_have_count(0)
        expect(table.ready).to_be_visible()
    table.page.go_back()

    table.sees("Play a bot")


def test_back_closes_only_the_sheet_in_front(phone, ann, game):
    table = phone(ann, game)
    table.tap("Game menu", "Resign")

    for left in (2, 1):
        expect(table.page.locator("dialog[open]")).to_have_count(left)
        table.page.go_back()

    expect(table.page.locator("dialog[open]")).to_have_count(0)
    assert (table.game_id, ann.get_game(game)["status"]) == (game["id"], "ACTIVE")


def test_sheets_that_were_closed_or_left_by_a_link_cost_no_extra_back(phone, ann, game):
    table = phone(ann)
    table.page.locator(".game-row").click()
    table.tap("Moves", "Close", "React", "Close", "Game menu", "How to play")
    table.sees("Collect four of a kind")

    table.page.go_back()
    expect(table.ready).to_be_visible()
    table.page.go_back()

    table.sees("Play a bot")


def test_back_closes_a_sheet_away_from_the_table_too(phone, mum, bob):
    group = group_of(mum, bob)
    organiser = phone(mum).visit(f"groups/{group['id']}")
    organiser.tap("Start a season")
    expect(organiser.page.get_by_role("dialog")).to_be_visible()

    organiser.page.go_back()

    expect(organiser.page.get_by_role("dialog")).to_have_count(0)
    expect(organiser.button("Start a season")).to_be_visible()
