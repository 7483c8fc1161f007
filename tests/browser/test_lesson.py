"""A lesson runs from the board, with a pupil who is absent, one who is late and one who is too slow."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.test_classes import PROJECTOR, SURE
from tests.support.clients import Person
from tests.support.groups import group_of, move_once, pupils_of, running_game, season_of, tables
from tests.support.services import wait_for

pytestmark = [pytest.mark.browser, pytest.mark.once]


def playing(teacher, group):
    season = teacher.list_group_seasons(group_id=group["id"])["items"][0]
    return season, {each["player"]["display_name"] for each in season["standings"] if each["playing"]}


@pytest.mark.timeout(600)
def test_each_pupil_sees_the_result_then_the_stars_and_then_the_next_table(phone, api, mum):
    present = pupils_of(mum, group := group_of(mum), "Ada", "Ali Muhammad", "Ali Muhammad 2", "Slow Sam")
    late_card, _ = mum.add_pupils(group_id=group["id"], names=["Late Lou", "Off Sick"])["items"]
    screens = [phone(each, pace="relaxed") for each in present]
    board = phone(mum, **PROJECTOR).visit(f"groups/{group['id']}")
    board.tap("Start a season")
    board.sees("2 have not signed in")
    board.page.get_by_role("radio", name="No limit").first.press("Space")
    board.tap("Leave them out", "Deal the first round")
    board.sees("Tables finished: 0 of 2")
    first_games = [running_game(each) for each in present]
    for screen, game in zip(screens, first_games, strict=True):
        expect(screen.page).to_have_url(re.compile(game["id"]))
    for name in board.page.locator(".name").all():
        assert name.evaluate("(name) => name.scrollWidth <= name.clientWidth"), "A name is cut off"

    late = phone().visit(f"card/{late_card['login_code']}")
    late.sees("Hello, Late Lou!")
    board.sees("Deal Late Lou in")
    board.double_tap(board.button("Deal Late Lou in"))
    board.tap("Who plays")
    board.type("A child who has no card", "New Nia")
    board.tap("Add and deal in")
    board.page.get_by_text("Show New Nia their card").click()
    expect(board.page.locator(".login-card code")).to_be_visible()
    board.tap("Close", "Take New Nia out")
    wait_for(lambda: playing(mum, group)[1] == {"Ada", "Ali Muhammad", "Ali Muhammad 2", "Slow Sam", "Late Lou"})

    move_once(*present[:3])
    screens[0].visit("")
    for screen in screens:
        screen.page.evaluate(
            "window.steps = []; addEventListener('hashchange', () => steps.push(location.hash.split('/')[1])); 0"
        )
    board.tap("End the round", SURE)
    for screen in screens:
        expect(screen.page.get_by_role("list", name="Scores")).to_be_visible()
    screens[3].sees("Make a move next time, to earn stars.")
    for screen in screens:
        screen.until("steps.includes('seasons')")
    board.sees("Round 2 of 3")
    for screen, pupil in zip([*screens, late], [*present, Person("rest", api.transport, late.token)], strict=True):
        expect(screen.page).to_have_url(re.compile(running_game(pupil)["id"]))
    assert [each.page.evaluate("steps.slice(-2)") for each in screens] == [["seasons", "games"]] * 4

    for number in (2, 3):
        board.sees(f"Round {number} of 3")
        board.tap("End the round", SURE)
    board.sees("The season is over!")
    before, chosen = playing(mum, group)
    slow = next(each for each in before["standings"] if each["player"]["display_name"] == "Slow Sam")
    assert slow["stars"] == 0
    board.tap("Another season")
    board.sees("Round 1 of 3")
    assert playing(mum, group)[1] == chosen


def test_an_organiser_sees_that_a_table_with_a_block_exists_and_ends_it(phone, mum, ann, bob, cat, api):
    group = group_of(mum, ann, bob, cat, dan := api.guest("Dan", birth_year=1980))
    season = season_of(mum, group, ann, bob, cat, dan, rounds=1)
    mum.block_player(player_id=ann.id)
    board = phone(mum, **PROJECTOR).visit(f"seasons/{season['id']}/tables")

    for words in ("Tables finished: 0 of 2", "A table that you cannot watch"):
        board.sees(words)
    assert len(tables(mum, season)) == 1
    board.tap("End the round")
    expect(board.page.get_by_text("Bots finish the game of")).to_have_count(2)
    board.tap(SURE)

    board.sees("The season is over!")
