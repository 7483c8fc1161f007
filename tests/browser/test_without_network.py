"""The curtain and the buttons that start a game, when the network has gone."""

import pytest
from playwright.sync_api import expect

from tests.browser.phones import API, round_a_tablet
from tests.support.people import befriend
from tests.support.services import wait_for
from tests.support.tables import actions, ask, start

pytestmark = [pytest.mark.browser, pytest.mark.once]

UNREACHABLE = "We can’t reach the game just now."


def cut(phone):
    phone.page.context.set_offline(True)


def at_bobs_curtain(phone, ann, bob, game):
    """Ann has taken Bob's fox, and then asked in vain."""
    tablet = round_a_tablet(phone, ann, game, ann, bob)
    tablet.page.locator(".beckoning").click()
    tablet.ask("2 foxes", "Bob")
    tablet.sees("Go again!")
    tablet.ask("1 bear", "Bob")
    tablet.sees("Pass it to Bob")
    return tablet


@pytest.mark.parametrize("reloaded", [False, True], ids=["at once", "after a reload"])
def test_the_curtain_opens_on_the_true_hand_and_its_move_is_sent_later(phone, ann, bob, game, reloaded):
    tablet = at_bobs_curtain(phone, ann, bob, game)
    if reloaded:
        tablet.until(f"localStorage['ohno.profile.{bob.id}.copy']?.includes('\"myTurn\":true')")
        tablet.page.evaluate("navigator.serviceWorker.ready.then(() => 0)")
    cut(tablet)
    if reloaded:
        tablet.page.reload()

    tablet.page.locator(".beckoning", has_text="Bob").click()

    expect(tablet.button("2 pandas")).to_be_visible()
    expect(tablet.button("fox")).to_have_count(0)
    tablet.ask("1 owl", "Ann")
    tablet.sees("Sending your move")
    tablet.page.context.set_offline(False)
    assert wait_for(lambda: actions(bob, game, game["version"] + 2), what="the move")[0]["move"] == ask(0, "owl")


def test_a_hand_that_was_stored_before_the_turn_is_shown_and_cannot_be_played(phone, ann, bob, game):
    tablet = at_bobs_curtain(phone, ann, bob, game)
    tablet.page.locator(".beckoning").click()
    tablet.tap("Let’s play")
    tablet.page.context.route(
        API, lambda route: route.abort() if ann.token in route.request.headers["authorization"] else route.fallback()
    )
    tablet.ask("1 tiger", "Ann")

    tablet.page.locator(".beckoning", has_text="Ann").click()

    tablet.sees("These were your cards.")
    expect(tablet.button("3 foxes")).to_be_visible()
    expect(tablet.ready).to_have_count(0)
    tablet.page.context.unroute_all()
    tablet.page.evaluate("dispatchEvent(new Event('online'))")
    tablet.tap("Let’s play")
    tablet.sees("Your turn! Tap a card")


@pytest.mark.parametrize("button", ["Play a bot", "Make the game", "Play Bob", "Play again", "Take a seat"])
def test_a_game_that_cannot_be_started_says_so_and_does_not_open_later(phone, ann, bob, button):
    befriend(ann, bob)
    over, lobby = bob.resign(start(ann, bob)), bob.create_game(seats=2)
    places = {"Make the game": "new", "Play Bob": "friends", "Play again": f"games/{over['id']}"}
    mine = phone(ann).visit((places | {"Take a seat": f"join/{lobby['invite_code']}"}).get(button, ""))
    offered = mine.button(button).first  # Bob is listed as a friend, and again as a past opponent.
    expect(offered).to_be_visible()
    cut(mine)

    offered.click()

    mine.sees(UNREACHABLE)
    mine.page.context.set_offline(False)
    mine.visit("new").tap("Make the game")  # This waits its turn behind any earlier tap.
    mine.sees("Waiting for players")
    assert {each["id"] for each in ann.list_games()["items"]} - {over["id"]} == {mine.game_id}


def test_a_newcomer_whose_name_has_not_come_is_told_too(phone):
    newcomer = phone(service_workers="block")
    newcomer.page.route(API, lambda route: route.abort())
    newcomer.page.reload()

    newcomer.tap("Play now")

    newcomer.sees(UNREACHABLE)
