"""Separated parents, a blocked adult and a child with one tablet, and the other screens of the rules of contact."""

import pytest
from playwright.sync_api import expect

from tests.browser.phones import Phone, profile_of, starting_with
from tests.support.browser import PHONE
from tests.support.clients import OverHttp, Person
from tests.support.families import add_guardian, adult_at, child_of
from tests.support.groups import group_of, pupils_of
from tests.support.people import consent, matched
from tests.support.services import Server, wait_for
from tests.support.tables import USUAL

pytestmark = [pytest.mark.browser, pytest.mark.once]

SURE = "Yes, I’m sure"
LURE = "Kit call me 07700 900123"


def holds(phone, text):
    """Whether the page or the storage holds this text."""
    return text in phone.page.content() + phone.page.evaluate("JSON.stringify(localStorage)")


@pytest.mark.main_story
def test_a_blocked_adult_reaches_the_child_no_more_whatever_the_other_parent_does(phone, api, mum, bob):
    kit, dad = child_of(mum, "Kit"), adult_at(api, "Dad")
    add_guardian(mum, kit, dad)
    hers, his, bobs, tablet = phone(mum), phone(dad), phone(bob), phone(kit)
    game = bob.create_game(seats=2, deck=USUAL)
    tablet.tap("Join")
    tablet.type("Invite code", game["invite_code"])
    tablet.tap("Take a seat")
    bobs.visit(f"games/{game['id']}").ask("1 lion", "Kit")
    expect(tablet.page.get_by_role("log")).to_contain_text("Bob")
    tablet.visit("").sees("Bob")

    hers.slow_down()
    hers.visit(f"family/{kit.id}").tap("Block Bob")
    hers.double_tap(hers.button(SURE))
    hers.sees("Blocked, but still in a game with Kit")
    bobs.visit("settings").type("Name", LURE)
    bobs.page.get_by_role("button", name="Save", exact=True).click()
    bobs.sees("Saved.")

    made_up = bob.get_me()["made_up_name"]
    for place in ("", f"games/{game['id']}", "inbox", "friends"):
        tablet.visit(place).sees(made_up)
        assert not holds(tablet, LURE)
        wait_for(lambda: not holds(tablet, "Bob"), what="the stored copy, which is saved a moment later")
    bobs.visit("").sees(kit.get_me()["made_up_name"])

    his.visit("inbox").sees("blocked a player")
    his.tap("A game goes on after a block")
    his.sees("Blocked by Mum")
    expect(his.button("Unblock")).to_have_count(0)
    assert his.serious_faults() == []
    his.tap("End the game with Bob")
    his.tap(SURE)
    expect(hers.button("End the game")).to_have_count(0)
    expect(hers.button("Unblock Bob")).to_be_visible()
    tablet.visit("").sees("Ended")
    assert kit.get_game(game)["status"] == "FINISHED"


def test_the_childs_profile_on_her_fathers_phone_shows_nothing_of_her_mothers_household(phone, api, mum, kit):
    dad, sis = add_guardian(mum, kit, adult_at(api, "Dad")), child_of(mum, "Xylo")
    consent(mum, sis, "WATCHERS")
    sis.create_game(seats=2, bots=["EASY"])
    tablet, hers, his = phone(kit), phone(mum, user_agent="iPhone Safari"), phone(dad, user_agent="Android Chrome")
    tablet.sees("Xylo")
    for parent in (hers, his):
        parent.visit(f"family/{kit.id}").tap("Let them play on this device")
        parent.sees("Shall we play?")
    hers.sees("Xylo")

    his.visit("friends").sees("Add a friend")
    assert not holds(his, "Xylo")
    devices = phone(api.signed_in(api.pair_device(code=dad.create_my_pairing_code()["code"]))).visit("devices")
    devices.sees("Chrome on Android")
    expect(devices.page.get_by_role("group")).to_have_count(3)  # His two, and Kit's own tablet.
    assert not holds(devices, "iPhone")


@pytest.mark.parametrize("age", [7, 40])
def test_play_now_is_one_tap_and_the_year_is_asked_before_the_first_stranger(phone, api, age):
    new = phone()
    new.tap("Play now")
    expect(new.page.locator("main.table")).to_be_visible()
    me, year = Person("rest", api.transport, new.token), int(api.get_meta()["server_time"][:4]) - age

    new.visit("new").page.get_by_role("radio", name="Anyone").click()
    new.page.get_by_role("radio", name="5").click()
    new.tap("Find players")
    question = new.page.locator("dialog")
    assert not {"13", "child", "adult", "old", "stranger"} & set(question.inner_text().lower().split())
    expect(question.get_by_label("In which year were you born?")).to_have_value("")
    assert new.serious_faults() == []
    new.type("In which year were you born?", str(year))
    new.double_tap(new.button("Go on"))

    if age < 13:
        new.sees("ask a parent to add you")
        expect(new.page.get_by_role("radio", name="Anyone")).to_have_count(0)
    else:
        new.page.wait_for_url("**/games/*")
    waiting = me.list_games(status="WAITING")["items"]
    assert (me.get_me()["birth_year"], len(waiting)) == (year, age > 13)
    for game in waiting:
        me.leave_game(game)


@pytest.mark.parametrize("way", ["asks", "accepts"])
def test_a_guest_who_was_matched_without_a_year_is_asked_for_it_before_a_friendship(phone, mum, ann, way):
    game = matched(mum, ann)
    ann.mark_seen(game)
    if way == "asks":
        hers = phone(ann, game)
        hers.tap("Game menu", "Befriend or", "Add as a friend")
    else:
        mum.add_friend(player_id=ann.id)
        hers = phone(ann).visit("friends")
        hers.sees("Met only as a stranger, in a game. This name is made up.")
        hers.tap("Accept")

    hers.type("In which year were you born?", "1985")
    hers.tap("Go on")

    expected = ["WAITING_FOR_THEM" if way == "asks" else "FRIENDS"]
    wait_for(lambda: [each["status"] for each in ann.list_friends()["items"]] == expected, what="the friendship")


def test_a_guardian_reads_how_her_child_met_someone_who_asks(phone, mum, kit, bob):
    bob.add_friend(friend_code=kit.get_friend_code()["code"])

    hers = phone(mum).visit(f"family/{kit.id}")

    hers.sees("Asked by a friend code. This name is made up.")


def test_a_teacher_finds_and_undoes_a_pupils_block(phone, mum):
    group = group_of(mum, name="3B")
    ada, ben = pupils_of(mum, group, "Ada", "Ben")
    ada.block_player(player_id=ben.id)
    hers = phone(mum).visit(f"groups/{group['id']}/members")

    hers.sees("Has blocked 1 player")
    hers.tap("Manage Ada")
    hers.sees("never paired")
    hers.tap("Unblock Ben")

    expect(hers.page.get_by_text("Has blocked")).to_have_count(0)
    assert ada.list_blocks()["items"] == []


def test_a_guest_who_was_made_round_a_lost_tablet_is_named_and_signed_out_with_it(phone, mum, kit):
    tablet = phone(kit)
    tablet.tap("Play together here", "Add Kit", "Add Rocket" if kit.get_me()["avatar"] != "ROCKET" else "Add Cat")
    tablet.type("Name of player 2", "Tom")
    tablet.tap("Deal the cards")
    wait_for(lambda: any(each["visitor"] for each in mum.list_devices()["items"]), what="the guest's sign-in")
    hers = phone(mum).visit("devices")

    hers.tap("Sign it out")
    hers.sees("unless they are signed in elsewhere: Tom.")
    hers.tap(SURE)

    expect(hers.page.get_by_role("group")).to_have_count(1)
    tablet.page.reload()
    wait_for(lambda: not holds(tablet, "Tom") and not holds(tablet, kit.id), what="both profiles to go")


def test_a_server_without_strangers_offers_none(open_page, tmp_path):
    with Server(OHNO_DATA_DIR=tmp_path, OHNO_SANDBOX=1, OHNO_STRANGERS="off") as server:
        kit = child_of(mum := adult_at(Person("rest", OverHttp(server.url)), "Mum"))
        page = open_page(server.url, **PHONE)
        page.add_init_script(starting_with(profiles=profile_of(mum)))
        hers = Phone(page).visit(f"family/{kit.id}")

        expect(hers.switch("May play")).to_be_visible()
        expect(hers.switch("strangers").or_(hers.switch("leaderboard"))).to_have_count(0)
        with page.expect_response(lambda reply: "MayMeet" in (reply.request.post_data or "")):
            hers.visit("new")
        hers.settle()
        assert "Bots" in page.content() and "Anyone</span>" not in page.content() and "birth year" not in page.content()
