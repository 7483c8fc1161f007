"""Each listed confirmation is opened in a real browser, and its words are compared with the rows that change."""

from uuid import UUID

import pytest
from django.utils import timezone
from playwright.sync_api import expect

from games.play import repairs
from tests.browser.phones import Phone, profile_of, starting_with
from tests.consequences import changed_rows, listed
from tests.support.browser import PHONE, chromium, open_page  # noqa: F401
from tests.support.clients import OverHttp, Person
from tests.support.clock import sweep
from tests.support.families import add_guardian, adult, child_of, token_for
from tests.support.groups import group_of, let_in, pupils_of, season_of
from tests.support.people import befriend
from tests.support.services import wait_for
from tests.support.tables import start

pytestmark = [pytest.mark.browser, pytest.mark.once]
expect.set_options(timeout=30_000)

SURE = "Yes, I’m sure"


@pytest.fixture
def api(live_server):
    return Person("rest", OverHttp(live_server.url))


@pytest.fixture
def phone(open_page, live_server):  # noqa: F811
    def phone(person, place, *beside):
        page = open_page(live_server.url, service_workers="block", **PHONE)
        page.add_init_script(starting_with(preferences={"pace": "instant"}, profiles=profile_of(person, *beside)))
        return Phone(page).visit(place)

    return phone


@pytest.fixture
def places(api, mum, kit, bob):
    """Give Mum something to lose everywhere, and return the ids that the listed places need."""
    dad, gran, eve = add_guardian(mum, kit, adult(api, "Dad")), adult(api, "Gran"), api.guest("Eve", birth_year=1980)
    child_of(mum, "Sis")
    token_for(dad, kit).describe_device(name="Kit's phone", installation_id="hers")
    befriend(mum, bob)
    for asker, asked in ((bob, kit), (eve, kit), (eve, mum)):
        asker.add_friend(friend_code=asked.get_friend_code()["code"])
    mum.approve_friend(child_id=kit.id, player_id=bob.id)
    cousins, school, club = group_of(mum, gran), group_of(mum, name="3B"), group_of(gran, mum, name="Club")
    let_in(mum, cousins, kit, by=mum)
    eve.join_group(code=cousins["join_code"])
    season_of(mum, cousins, table_size=3)
    season_of(mum, school, *pupils_of(mum, school, "Ada", "Ben", "Cleo", "Dev"))
    season_of(gran, club)
    hosted, joined, kits = mum.create_game(seats=4), bob.create_game(seats=4), bob.create_game(seats=4)
    for person, lobby in ((bob, hosted), (mum, joined), (kit, kits)):
        person.join_game(invite_code=lobby["invite_code"])
    start(kit, bob), start(kit, zed := api.guest("Zed"))
    mum.block_player(child_id=kit.id, player_id=zed.id)
    game = start(mum, bob)
    sweep()
    mum.mark_seen(game)
    mum.mark_notifications_read()
    found = {"game": game, "hosted": hosted, "joined": joined, "cousins": cousins, "school": school, "club": club}
    return {"kit": kit.id, **{name: each["id"] for name, each in found.items()}}


def open_question(phone, taps):
    for name in taps:
        (phone.switch(name) if name == "May play" else phone.button(name).first).click()
    question = phone.page.locator("dialog", has=phone.button(SURE)).last
    expect(question.get_by_role("button", name=SURE)).to_be_enabled()
    return question


@pytest.mark.parametrize("name", listed.WEB)
def test_a_confirmation_says_what_then_happens(name, phone, mum, kit, places):
    action = listed.WEB[name]
    hers = phone(mum, action.place.format(**places), *([kit] if name == "sign_a_child_out_here" else []))
    question = open_question(hers, action.taps)
    lines, claims = question.inner_text().splitlines(), question.locator(".consequences li").all_inner_texts()
    before = changed_rows.read()

    with hers.page.expect_response(lambda reply: action.write in (reply.request.post_data or "")):
        question.get_by_role("button", name=SURE).click()
    hers.page.close()
    sweep()

    after = changed_rows.read()
    lost = changed_rows.losses(before, after, {mum.id, kit.id})
    assert after != before
    assert changed_rows.untold(lost, lines, "Mum") == [], lines
    assert changed_rows.untrue(lost, claims) == [], lost


def test_no_preview_changes_a_row(mum, kit, bob, places):
    dad = next(each["player"]["id"] for each in mum.list_guardians(child_id=kit.id)["items"] if not each["first"])
    school = {"group_id": places["school"]}
    pupil = {**school, "player_id": mum.list_login_cards(**school)["items"][0]["player"]["id"]}
    season = {"season_id": mum.list_group_seasons(**school)["items"][0]["id"]}
    child, friend = {"child_id": kit.id}, {"player_id": bob.id}
    asked = {
        "DELETE_ME": {},
        **dict.fromkeys(["DELETE_CHILD", "WITHDRAW_PLAY"], child),
        "REMOVE_GUARDIAN": {"child_id": kit.id, "player_id": dad},
        **dict.fromkeys(["REMOVE_MEMBER", "NEW_LOGIN_CODE"], pupil),
        "DELETE_GROUP": school,
        **dict.fromkeys(["END_ROUND", "CANCEL_SEASON"], season),
        **dict.fromkeys(["REMOVE_FRIEND", "BLOCK_PLAYER"], friend),
    }
    before = changed_rows.read()

    for action, target in asked.items():
        assert mum.list_consequences(action=action, **target)["items"]
    sweep()

    assert changed_rows.read() == before


def test_a_confirmation_whose_code_did_not_load_can_be_tried_again(phone, mum, kit):
    hers = phone(mum, "settings")
    hers.page.route("**/parts/consequences.js", lambda route: route.abort(), times=1)
    hers.tap("Delete my account")
    hers.sees("This could not be loaded")
    expect(hers.button(SURE)).to_have_count(0)

    hers.tap("Try again")
    hers.sees("stickers: Mum, Kit.")


@pytest.mark.main_story
def test_yes_is_offered_only_below_facts_that_have_loaded_and_still_hold(phone, mum, kit):
    hers = phone(mum, "settings")
    held = []
    hers.page.route(
        "**/graphql",
        lambda route: held.append(route) if "consequences" in (route.request.post_data or "") else route.continue_(),
    )
    hers.tap("Delete my account")
    wait_for(lambda: hers.page.evaluate("true") and held, what="the request")
    hers.sees("Loading…")
    expect(hers.button(SURE)).to_have_count(0)

    hers.page.context.set_offline(True)
    hers.page.unroute_all(behavior="ignoreErrors")
    hers.tap("No, go back", "Delete my account")
    expect(hers.button("Try again")).to_be_visible()
    expect(hers.button(SURE)).to_have_count(0)

    hers.page.context.set_offline(False)
    hers.tap("Try again")
    hers.sees("stickers: Mum, Kit.")
    child_of(mum, "Sis")
    hers.tap(SURE)
    hers.sees("Something has changed")
    hers.sees("stickers: Mum, Kit, Sis.")
    assert hers.serious_faults() == []
    assert mum.get_me()

    hers.double_tap(hers.button(SURE))
    hers.sees("Your account has been deleted.")


def test_a_declined_request_leaves_an_open_screen(phone, ann, bob):
    ann.add_friend(friend_code=bob.get_friend_code()["code"])
    hers = phone(ann, "friends")
    hers.sees("Waiting for them")

    bob.remove_friend(player_id=ann.id)

    expect(hers.page.get_by_text("Waiting for them")).to_have_count(0)


def test_a_host_reads_that_they_called_the_game_off_and_a_guest_that_the_host_left(phone, ann, bob):
    lobby = ann.create_game(seats=3)
    bob.join_game(invite_code=lobby["invite_code"])
    ann.leave_game(lobby)

    phone(ann, f"games/{lobby['id']}").sees("You called it off.")
    phone(bob, f"games/{lobby['id']}").sees("The host left.")


@pytest.mark.parametrize("who", ["mum", "kit"])
def test_a_friend_code_that_is_typed_into_join_leads_to_a_request(who, request, phone, bob):
    person = request.getfixturevalue(who)
    theirs = phone(person, "join")

    theirs.type("Invite code", bob.get_friend_code()["code"])
    theirs.tap("Take a seat", "Ask to be friends")

    theirs.sees("Your friends")
    assert [each["player"]["id"] for each in person.list_friends()["items"]] == [bob.id]


def test_neither_play_again_nor_block_is_offered_where_it_cannot_be_done(phone, ann, bob, cat):
    deleted, blocked = bob.resign(start(ann, bob)), cat.resign(start(ann, cat))
    hers = phone(ann, f"games/{blocked['id']}")
    expect(hers.button("Play again")).to_be_visible()

    hers.tap("Game menu", "Befriend or", "Block Cat", SURE)
    hers.sees("Blocked.")
    hers.tap("Game menu", "Befriend or")
    expect(hers.page.locator("dialog p.centre")).to_have_text("Blocked.")
    expect(hers.button("Block")).to_have_count(0)
    bob.delete_me()

    for game in (deleted, blocked):
        hers = phone(ann, f"games/{game['id']}")
        expect(hers.button("New game")).to_be_visible()
        expect(hers.button("Play again")).to_have_count(0)


def test_resigning_says_that_the_game_ends_when_all_the_others_are_away(phone, ann, bob, cat):
    game = start(ann, bob, cat)
    for seat in (1, 2):
        repairs.seat_stand_in(UUID(game["id"]), seat, now=timezone.now())
    ann.mark_seen(game)

    question = open_question(phone(ann, f"games/{game['id']}"), ["Game menu", "Resign"])

    assert "The game ends" in question.inner_text()
    assert ann.resign(game)["status"] == "CANCELLED"
