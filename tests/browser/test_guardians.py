"""Guardians, devices and watching, followed to the other end."""

from datetime import UTC, datetime

import pytest
from playwright.sync_api import expect

from tests.browser.test_families import sign_in
from tests.support.clients import Person
from tests.support.families import add_guardian, adult_at, child_of
from tests.support.people import befriend, consent
from tests.support.services import wait_for
from tests.support.tables import USUAL, ask, play, start

pytestmark = [pytest.mark.browser, pytest.mark.once]


@pytest.mark.main_story
def test_a_second_guardian_comes_says_no_and_is_removed_in_mid_game(phone, api, mum, kit):
    dad = adult_at(api, "Dad")
    hers, his = phone(mum).visit(f"family/{kit.id}"), phone(dad).visit("family")
    hers.type("Their email address", dad.get_account()["email"].upper())
    hers.tap("Get a code for them")
    his.type("Guardian code", hers.page.locator("strong.code").inner_text().lower())
    his.tap("Continue")
    his.sees("First guardian")
    expect(hers.page.locator("strong.code")).to_have_count(0)
    expect(his.button("Delete this child")).to_have_count(0)

    consent(mum, kit, "STRANGERS")
    his.page.reload()
    his.switch("May be matched").click()
    wait_for(lambda: mum.list_children()["items"][0]["vetoes"])
    hers.page.reload()
    hers.switch("May be matched").click()
    expect(hers.page.locator(".toast")).to_contain_text("because of a no from Dad")
    expect(hers.switch("May be matched")).not_to_be_checked()
    assert hers.serious_faults() == []

    game = start(dad, kit, deck=USUAL)
    his.visit(f"games/{game['id']}").ask("2 foxes", "Kit")
    hers.tap("Remove Dad", "Yes, I’m sure")

    his.ask("1 owl", kit.get_me()["made_up_name"])
    his.sees("Go again!")
    his.visit(f"family/{kit.id}").sees("You are not a guardian of this child")
    hers.page.reload()
    expect(hers.switch("May be matched")).not_to_be_checked()


@pytest.mark.main_story
def test_a_grandparent_watches_what_happened_and_a_child_sees_who_cheered(phone, api, mum, kit):
    sis, gran = child_of(mum, "Sis"), api.guest("Gran")
    gran.update_me(avatar="KOALA")
    for child in (kit, sis):
        start(gran, child)
        consent(mum, child, "WATCHERS")
    game = start(kit, sis, deck=USUAL)
    play(kit, game, ask(1, "fox"))
    hers = phone(gran)
    hers.tap("Kit, Sis")
    hers.sees("Sis gave Kit 1 fox.")
    hers.page.get_by_role("button", name="Watch", exact=True).click()
    tablet = phone(kit, game)
    tablet.sees("Go again!")

    hers.tap("Love it!")
    expect(tablet.page.locator(".cheer img[src$='avatars/KOALA.svg']")).to_be_visible()
    expect(tablet.page.locator(".cheer img[src$='emotes/LOVE.svg']")).to_be_visible()
    tablet.ask("1 bear", "Sis")

    hers.sees("Kit drew a card.")
    assert "PENGUIN" not in hers.page.content() and hers.serious_faults() == []
    later = phone(sis)
    later.page.get_by_role("img", name="Gran cheered: Love it!").click()
    expect(later.page.locator(".messages img[src$='avatars/KOALA.svg']")).to_be_visible()
    later.tap("Let’s play", "Game menu")
    later.switch("Mute reactions, cheers").click()
    wait_for(lambda: sis.get_game(game)["muted"])
    consent(mum, sis, "WATCHERS", False)
    hers.sees("You cannot watch this game")


def test_a_lost_tablet_is_found_among_two_alike_and_signed_out_whole(phone, api, mum, kit):
    def elsewhere():
        return api.signed_in(api.pair_device(code=mum.create_my_pairing_code()["code"]))

    tablet, parent = phone(kit, beside=[elsewhere()]), phone(mum)
    wait_for(lambda: all(each["installation"] for each in mum.list_devices()["items"]))

    parent.tap("Settings", "Devices")
    devices = parent.page.get_by_role("group")
    expect(devices).to_have_count(2)
    expect(devices.first).to_contain_text("This device")
    expect(devices.last).to_contain_text("Mum, Kit")
    assert devices.first.get_attribute("aria-label") != devices.last.get_attribute("aria-label")
    parent.visit(f"family/{kit.id}").tap("Sign it out", "Yes, I’m sure")

    tablet.sees("Ask a grown-up")
    assert [each["current"] for each in mum.list_devices()["items"]] == [True]


def test_a_child_who_was_signed_out_here_can_be_let_in_again_and_a_used_code_goes(phone, api, mum, kit, bob):
    parent = phone(mum, beside=[kit]).visit("family")
    parent.until("localStorage['ohno.profiles'].split('isMinor').length > 2")
    bob.add_friend(friend_code=kit.get_friend_code()["code"])
    parent.sees("Waiting for your approval")
    parent.tap("Manage Kit", "Get a pairing code")
    kit.sign_out()

    api.pair_device(code=parent.page.locator("strong.code").inner_text())
    parent.sees("Their device is paired.")
    expect(parent.page.locator("strong.code")).to_have_count(0)
    parent.tap("Let them play on this device")

    expect(parent.page.locator(".me")).to_contain_text("Kit")
    assert Person("rest", api.transport, parent.token).get_me()["id"] == kit.id


def test_a_guardian_blocks_an_adult_whom_the_child_met_by_a_code(phone, api, mum, kit, bob):
    add_guardian(mum, kit, dad := adult_at(api, "Dad"))
    start(bob, kit), start(mum, kit)
    his = phone(dad).visit(f"family/{kit.id}")

    his.tap("Block Bob", "Yes, I’m sure")

    expect(his.button("Unblock Bob")).to_be_visible()
    expect(his.button("Block Mum")).to_have_count(0)


def test_whoever_starts_a_sign_in_again_is_asked_again(phone, ann, email):
    tablet = phone(ann).visit("sign-in")
    tablet.tap("Yes, it is the same person")
    tablet.type("Email address", email)
    tablet.tap("Mail me a code")
    tablet.sees("We mailed a code")
    tablet.page.reload()

    tablet.tap("Start again")

    tablet.sees("Is this you?")


def test_signing_in_to_keep_my_games_keeps_them(phone, api, ann, game, mum, email):
    mine = phone(ann)
    mine.tap("Settings", "Sign in to keep them")

    sign_in(mine, api, email)

    assert [each["id"] for each in mum.list_games()["items"]] == [game["id"]]


def test_an_adult_who_was_taken_for_a_child_is_told_before_any_mail_and_can_put_it_right(phone, api, email):
    guest = api.guest("Ann", birth_year=datetime.now(UTC).year)
    mine = phone(guest).visit("new")
    mine.sees("ask a parent to add you")
    mine.visit("sign-in/settings/keep").sees("Ann counts as a child")

    mine.type("your birth year", "1980")
    mine.tap("Save")
    sign_in(mine, api, email)

    assert guest.get_account()["may_meet_strangers"]


def test_a_young_guest_is_asked_the_sum_too(phone, api, ann):
    tablet = phone(api.guest("Lou", birth_year=datetime.now(UTC).year), beside=[ann])
    tablet.until("localStorage['ohno.profiles'].includes('\"isMinor\":true')")

    tablet.visit("profiles").tap("Ann")

    tablet.sees("Grown-ups only")


def test_nobody_whom_i_have_blocked_is_offered_a_nudge_and_declining_says_what_it_does(phone, api, ann, bob, game):
    table = phone(bob, game)
    table.tap("Game menu")
    expect(table.button("Nudge Ann")).to_be_visible()
    table.tap("Close")
    bob.block_player(player_id=ann.id)
    with table.page.expect_response(lambda reply: "Blocked" in (reply.request.post_data or "")):
        table.tap("Game menu")
    table.settle()
    expect(table.button("Nudge Ann")).to_have_count(0)

    befriend(api.guest("Cat"), bob)
    (dan := api.guest("Dan")).add_friend(friend_code=bob.get_friend_code()["code"])
    table.visit("friends").tap(f"Say no to {dan.get_me()['made_up_name']}")
    table.sees("They get no message.")
