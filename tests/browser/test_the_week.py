"""What a family meets between turns: links, news that is seen, and a child's page."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.support.families import add_guardian, adult_at, child_of
from tests.support.people import befriend
from tests.support.services import wait_for
from tests.support.tables import play_turn, start

pytestmark = pytest.mark.browser

NUMBERS = ["six", "seven", "eight", "nine"]


def unread(person, kind):
    return [each for each in person.list_notifications()["items"] if each["kind"] == kind and not each["read"]]


def test_someone_with_an_account_signs_in_at_an_invite_link_and_takes_the_seat_as_themselves(phone, api, mum, bob):
    game, email = bob.create_game(seats=2), mum.get_account()["email"]
    new = phone()
    new.page.goto(f"/join/{game['invite_code']}")
    new.tap("Join the game", "I have played before")
    new.type("Email address", email)
    new.tap("Mail me a code")
    new.sees("We mailed a code")
    new.type("The code", api.get_sandbox_email_code(email=email)["code"])
    new.page.get_by_role("button", name="Sign in").click()
    new.sees("is joining")
    new.tap("Take a seat")

    expect(new.page.locator("main.table")).to_be_visible()
    assert mum.get_game(game)["status"] == "ACTIVE"


def test_news_is_read_once_its_own_screen_has_been_seen(phone, api, mum, kit, bob):
    befriend(mum, bob), befriend(bob, other := api.guest("Cat"))
    asker = next(each for each in (mum, bob, other) if unread(each, "FRIEND_ACCEPTED"))
    phone(asker).visit("friends").sees("everyone at its table has allowed watching")
    wait_for(lambda: not unread(asker, "FRIEND_ACCEPTED"))

    dad = add_guardian(mum, kit, adult_at(api, "Dad"))
    dad.update_child(child_id=kit.id, display_name="Kitty")
    assert unread(mum, "GUARDIANS_CHANGED") and unread(mum, "CHILD_CHANGED")
    phone(mum).visit(f"family/{kit.id}").sees("Kitty")
    wait_for(lambda: not unread(mum, "GUARDIANS_CHANGED") + unread(mum, "CHILD_CHANGED"))

    mum.remove_guardian(child_id=kit.id, player_id=dad.id)
    phone(dad).visit("inbox").sees("no longer a guardian")
    wait_for(lambda: not unread(dad, "NO_LONGER_GUARDIAN"))


def test_a_childs_page_has_their_export_and_the_switch_for_waiting_games(phone, mum, kit):
    hers = phone(mum).visit(f"family/{kit.id}")
    with hers.page.expect_download() as saved:
        hers.tap("Download their data")
    assert json.loads(saved.value.path().read_text())["player"]["id"] == kit.id

    hers.page.get_by_role("switch", name="Tell me when a game waits").click()
    wait_for(lambda: not mum.list_children()["items"][0]["tell_me_of_turns"])


def test_on_a_siblings_tablet_the_alert_about_a_waiting_child_opens_behind_the_gate(phone, mum, kit, bob):
    bob.update_me(birth_year=1950)
    game = start(bob, kit)
    play_turn(bob, game)
    bob.nudge(game)
    (entry,) = wait_for(lambda: unread(mum, "CHILD_WAITED_FOR"))
    sis = child_of(mum, "Sis")
    tablet = phone(mum).visit(f"family/{sis.id}")
    tablet.tap("Let them play on this device")
    tablet.sees("Shall we play?")

    tablet.page.goto(entry["url"])
    tablet.tap("I am Mum")
    tablet.sees("Grown-ups only")
    a, b = (
        NUMBERS.index(each) + 6 for each in re.findall("|".join(NUMBERS), tablet.page.locator(".field").inner_text())
    )
    tablet.type("What is", str(a * b))
    tablet.tap("Continue")
    tablet.tap("Open as Kit", "Let’s play")

    expect(tablet.page.get_by_role("group", name="Your cards")).to_be_visible()
