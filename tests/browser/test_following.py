"""The board, the group's page and the games to watch follow what happens, and ask for nothing meanwhile."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.test_classes import PROJECTOR
from tests.support.groups import group_of, move_once, pupils_of, running_game, season_of
from tests.support.tables import start

pytestmark = [pytest.mark.browser, pytest.mark.once]

KEEP_SOCKETS = """const Real = WebSocket;
window.sockets = [];
window.WebSocket = function (...asked) { return sockets[sockets.push(new Real(...asked)) - 1] }; 0"""
# Runs every repeating timer now, so that a poll would show at once.
KEEP_TIMERS = """const repeat = setInterval;
window.timers = [];
window.setInterval = (run, ms) => (timers.push(run), repeat(run, ms)); 0"""


def queries_of(phone):
    """Return a list that gains the name of each GraphQL query that this phone sends from now on."""
    asked = []
    phone.page.on("request", lambda request: asked.extend(re.findall(r"query (\w+)", request.post_data or "")))
    return asked


def leaders(phone):
    return phone.page.locator(".standing").get_by_role("img", name="3 stars")


@pytest.fixture
def school(mum):
    """A class of seven in a season of one round. Gia sits out."""
    *playing, gia = pupils_of(mum, group := group_of(mum), "Ada", "Ben", "Cleo", "Dev", "Ella", "Finn", "Gia")
    season = season_of(mum, group, *playing, rounds=1)
    move_once(*playing)
    return group, season, list({running_game(each)["id"]: each for each in playing}.values()), gia


def test_a_pupil_on_the_groups_page_sees_each_result_and_the_next_season_without_reading_again(phone, mum, school):
    group, _, losers, gia = school
    pupil = phone(gia).visit(f"groups/{group['id']}")
    pupil.sees("Round 1 of 1")
    losers[0].resign(running_game(losers[0]))
    expect(leaders(pupil)).to_have_count(1)
    asked = queries_of(pupil)

    losers[1].resign(running_game(losers[1]))

    expect(leaders(pupil)).to_have_count(2)
    assert asked == []
    losers[2].resign(running_game(losers[2]))
    pupil.sees("The season is over!")
    season_of(mum, group, *losers[:2], rounds=3)
    pupil.sees("Round 1 of 3")
    pupil.sees("Earlier seasons")


def test_the_board_catches_up_after_a_dropped_connection(phone, mum, school):
    _, season, losers, _ = school
    board = phone(mum, **PROJECTOR)
    board.page.add_init_script(KEEP_SOCKETS)
    board.launch_at(f"seasons/{season['id']}/tables").sees("Tables finished: 0 of 3")

    board.page.context.set_offline(True)
    board.page.evaluate("sockets.forEach((socket) => socket.close())")
    losers[0].resign(running_game(losers[0]))
    board.sees("Reconnecting")
    board.page.context.set_offline(False)

    board.sees("Tables finished: 1 of 3")
    board.until("sockets.at(-1).readyState === 1")
    losers[1].resign(running_game(losers[1]))
    board.sees("Tables finished: 2 of 3")


def test_a_guardians_home_gains_her_childs_game_and_sees_it_end_with_no_timer(phone, mum, kit, bob):
    parent = phone(mum)
    parent.page.add_init_script(KEEP_TIMERS)
    parent.launch_at("").sees("New game")

    game = start(kit, bob)
    parent.sees("Being played")
    bob.resign(game)
    parent.sees("Game over")

    asked = queries_of(parent)
    parent.page.evaluate("timers.forEach((run) => run()); fetch('/healthz').then(() => 0)")
    assert asked == []
