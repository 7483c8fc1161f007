"""Signing in, children and quiet hours in the web app."""

from uuid import uuid4

import pytest
from playwright.sync_api import expect

from tests.support.clients import Person

pytestmark = [pytest.mark.browser, pytest.mark.once]


@pytest.fixture
def email():
    return f"{uuid4().hex}@example.com"


def sign_in(phone, api, email):
    phone.type("Email address", email.upper())
    phone.tap("Mail me a code")
    phone.sees("We mailed a code")
    phone.type("The code", f" {api.get_sandbox_email_code(email=email)['code']} ")
    phone.page.get_by_role("button", name="Sign in").click()
    phone.sees("You are signed in.")


def test_a_guest_signs_in_and_finds_their_game_on_a_new_phone(phone, api, ann, game, email):
    sign_in(phone(ann).visit("sign-in"), api, email)

    new = phone()
    new.tap("Sign in")
    sign_in(new, api, email)

    expect(new.page.locator(".game-row")).to_contain_text(["Bob"])


def test_a_parent_adds_a_child_sets_their_quiet_hours_and_pairs_their_tablet(phone, api, ann, email):
    parent, tablet = phone(ann, timezone_id="Asia/Calcutta"), phone()
    parent.tap("Children", "Sign in")
    sign_in(parent, api, email)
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
