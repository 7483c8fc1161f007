"""Signing in, children and quiet hours in the web app."""

from datetime import UTC, datetime, timedelta

import pytest
from playwright.sync_api import expect

from tests.support.clients import Person
from tests.support.people import consent, matched
from tests.support.services import wait_for
from tests.support.tables import start

pytestmark = [pytest.mark.browser, pytest.mark.once]


def sign_in(phone, api, email, answer=None):
    if answer:
        phone.tap(answer)
    phone.type("Email address", email.upper())
    phone.tap("Mail me a code")
    phone.sees("We mailed a code")
    phone.type("The code", f" {api.get_sandbox_email_code(email=email)['code']} ")
    phone.page.get_by_role("button", name="Sign in").click()
    phone.sees("You are signed in.")


@pytest.mark.main_story
def test_a_guest_signs_in_and_finds_their_game_on_a_new_phone(phone, api, ann, game, email):
    sign_in(phone(ann).visit("sign-in"), api, email, "Yes, it is the same person")

    new = phone()
    new.tap("Sign in")
    sign_in(new, api, email)

    expect(new.page.locator(".game-row")).to_contain_text(["Bob"])


@pytest.mark.main_story
def test_a_parent_adds_a_child_sets_their_quiet_hours_and_pairs_their_tablet(phone, api, ann, email):
    parent, tablet = phone(ann, timezone_id="Asia/Calcutta"), phone()
    parent.tap("Children", "Sign in")
    sign_in(parent, api, email, "Yes, it is the same person")
    parent.type("Child’s name", "Little one")
    parent.tap("Add", "Manage Little one")
    parent.page.get_by_role("switch", name="Keep nights quiet").click()
    parent.type("From", "19:30")
    with parent.page.expect_response(lambda reply: "19:30" in (reply.request.post_data or "")):
        parent.tap("Save quiet hours")
    parent.tap("Get a pairing code")

    tablet.tap("Sign in", "This is a child’s device")
    tablet.type("Pairing code", parent.page.locator("strong.code").inner_text().lower())
    tablet.tap("Pair this device")

    tablet.sees("Little one")
    child = Person("rest", api.transport, tablet.token).get_me()
    assert child["quiet_hours"] == {"start": "19:30", "end": "07:00"}
    assert child["time_zone"] in ("Asia/Calcutta", "Asia/Kolkata")
    tablet.tap("New game")
    tablet.sees("People I invite")
    expect(tablet.page.get_by_role("radio", name="Anyone")).to_have_count(0)


def test_deleting_the_account_resigns_its_games(phone, ann, bob, game):
    leaving = phone(ann)

    leaving.tap("Settings", "Delete my account", "Yes, I’m sure")

    expect(leaving.button("Play now")).to_be_visible()
    assert bob.get_game(game)["result"]["end_reason"] == "RESIGNED"


def test_signing_in_on_grandmas_tablet_adds_a_profile_beside_hers(phone, api, mum, email):
    gran = api.guest("Grandma")
    game, tablet = start(gran, mum), phone(gran)

    tablet.tap("switch player", "Sign in")
    tablet.sees("A guest on this device, with 1 game")
    sign_in(tablet, api, email, "No, keep Grandma too")

    tablet.tap("switch player", "Grandma")
    expect(tablet.page.locator(".game-row")).to_contain_text(["Your turn"])
    assert gran.get_game(game)["status"] == "ACTIVE"


@pytest.mark.parametrize(("answer", "games"), [("No, keep Ann too", 0), ("Yes, it is the same person", 1)])
def test_pairing_asks_before_it_merges(phone, mum, kit, ann, game, answer, games):
    tablet = phone(ann).visit("pair")

    tablet.tap(answer)
    tablet.type("Pairing code", mum.create_pairing_code(child_id=kit.id)["code"])
    tablet.tap("Pair this device")

    tablet.sees("You are signed in.")
    assert len(kit.list_games()["items"]) == games


def test_a_guest_on_an_iphone_is_offered_a_code_before_the_advice_to_install_and_it_brings_their_games(
    phone, ann, game
):
    safari = phone(ann, user_agent="Mozilla/5.0 (iPhone; CPU iPhone OS 18_0 like Mac OS X) Safari/604.1")
    safari.page.add_init_script("delete window.PushManager")
    safari.launch_at("settings")
    alerts = safari.page.locator("section", has_text="Add to Home Screen")
    assert alerts.inner_text().index("Get a code") < alerts.inner_text().index("tap Share")
    alerts.get_by_role("button", name="Get a code").click()

    installed = phone()
    installed.tap("Sign in", "I have a code from my other device")
    installed.type("Pairing code", alerts.locator("strong.code").inner_text())
    installed.tap("Pair this device")

    expect(installed.page.locator(".game-row")).to_contain_text(["Bob"])
    expect(installed.button("Children")).to_be_visible()


def test_a_child_who_may_not_play_is_told_to_ask_and_a_new_guest_there_is_young(phone, api, mum, kit):
    tablet = phone(kit)
    tablet.sees("No games on the go")

    consent(mum, kit, "PLAY", False)

    tablet.sees("Ask a grown-up")
    tablet.tap("Play with family and friends")
    tablet.sees("People I invite")
    assert not Person("rest", api.transport, tablet.token).get_account()["may_meet_strangers"]


def test_two_switches_on_a_slow_line_are_both_saved_and_one_that_fails_goes_back(phone, mum, kit):
    parent = phone(mum).visit(f"family/{kit.id}")
    first, second = parent.switch("May be matched"), parent.switch("May appear")
    first.wait_for()
    parent.slow_down()

    first.click()
    second.click()

    wait_for(lambda: (child := mum.list_children()["items"][0])["may_meet_strangers"] and child["may_be_listed"])
    assert first.is_checked() and second.is_checked()

    parent.page.context.set_offline(True)
    first.click()
    parent.sees("We can’t reach the game")
    expect(first).to_be_checked()


def test_a_parent_approves_undoes_a_block_and_signs_a_lost_tablet_out(phone, api, mum, kit, ann, bob):
    consent(mum, kit, "STRANGERS")
    matched(kit, bob, turn_seconds=4321)
    kit.block_player(player_id=bob.id)
    ann.add_friend(friend_code=kit.get_friend_code()["code"])
    tablet = phone(kit)
    wait_for(lambda: mum.get_child_overview(child_id=kit.id)["devices"][0]["name"])
    parent = phone(mum).visit(f"family/{kit.id}")
    parent.sees("A stranger")
    parent.sees("Web app · last used")
    assert parent.serious_faults() == []

    asker, blocked = (each.get_me()["made_up_name"] for each in (ann, bob))
    parent.tap(f"Approve {asker}", f"Unblock {blocked}", "Sign it out", "Yes, I’m sure")

    tablet.sees("Ask a grown-up")
    page = mum.get_child_overview(child_id=kit.id)
    assert (page["friends"][0]["status"], page["blocks"]) == ("FRIENDS", [])


def test_a_vacation_of_a_few_seconds_leaves_thirty_days_which_can_all_be_taken(phone, ann):
    ann.start_vacation(until=(datetime.now(UTC) + timedelta(days=3)).isoformat())
    mine = phone(ann).visit("settings")

    mine.tap("End my vacation")
    mine.sees("You have 30 days left")
    mine.type("Days away", "30")
    mine.tap("Start vacation")

    mine.sees("Your clocks stand still until")
