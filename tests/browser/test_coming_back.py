"""What waits for someone who opens the web app again."""

import re
from datetime import UTC, datetime, timedelta

import pytest
from playwright.sync_api import expect

from tests.support.people import befriend
from tests.support.services import wait_for
from tests.support.tables import USUAL, ask, play, start

pytestmark = [pytest.mark.browser, pytest.mark.once]


@pytest.mark.main_story
def test_the_inbox_has_a_badge_and_leads_to_the_invitation(phone, ann, bob):
    befriend(ann, bob)
    home = phone(bob)
    ann.create_game(seats=2, invite=[bob.id])
    expect(home.button("Inbox")).to_contain_text("1")

    home.tap("Inbox")
    home.sees("You are invited")
    assert home.serious_faults() == []
    home.tap("New: You are invited")
    home.sees("Ann wants to play")
    assert home.serious_faults() == []
    home.tap("Not this time")

    expect(home.button("Inbox")).not_to_contain_text("1")


def test_links_of_the_first_release_find_the_invitation_and_the_child(phone, ann, mum, kit):
    befriend(ann, mum)
    phone(mum, ann.create_game(seats=2, invite=[mum.id])).sees("Ann wants to play")
    phone(mum, start(kit, ann, deck=USUAL), beside=[kit]).sees("Your turn! Tap a card")


def test_a_removed_player_is_told_at_once(phone, ann, bob):
    lobby = ann.create_game(seats=3)
    bob.join_game(invite_code=lobby["invite_code"])
    waiting = phone(bob, lobby)
    waiting.sees("Ann")

    ann.remove_player(lobby, player_id=bob.id)

    waiting.sees("took you out of a game")


def test_a_reaction_waits_on_home_and_at_the_table_and_is_shown_once(phone, ann, bob, game):
    ann.react(game, emote="LOVE")
    home = phone(bob)
    home.page.get_by_role("img", name="Love it!").click()
    home.sees("Ann said: Love it!")
    home.tap("Let’s play")
    wait_for(lambda: not bob.get_home()["unseen_reactions"], what="the reaction to be seen")


def test_a_game_that_ended_meanwhile_has_its_recap_and_then_its_result(phone, ann, bob, game):
    play(ann, game, ask(1, "fox"))
    ann.resign(game)
    back = phone(bob, game)
    back.sees("You gave away")
    expect(back.over).to_have_count(0)
    back.tap("See how it ended")
    back.sees("You win!")


def test_a_cancelled_game_is_listed_with_why(phone, ann, bob):
    lobby = ann.create_game(seats=3)
    bob.join_game(invite_code=lobby["invite_code"])
    ann.leave_game(lobby)
    phone(bob).sees("Cancelled. The host left.")


def test_one_tap_plans_my_next_turns_and_they_are_played(phone, ann, bob, game):
    table = phone(bob, game)
    table.tap("Play my next turns")
    expect(table.button("Take out of the plan")).to_have_count(5)
    assert table.serious_faults() == []
    table.button("Take out of the plan").first.click()
    expect(table.button("Take out of the plan")).to_have_count(4)
    assert bob.get_game(game)["sure_moves_first"]

    play(ann, game, ask(1, "lion"))

    wait_for(lambda: "PLAN" in [each["by"] for each in ann.list_actions(game)["items"]], what="the plan")


def test_two_quick_additions_to_a_plan_both_stand_on_a_slow_line(phone, bob, game):
    table = phone(bob, game)
    table.page.get_by_role("button", name="Plan", exact=True).click()
    table.slow_down()
    table.ask("1 fox", "Ann")
    table.ask("1 owl", "Ann")

    expect(table.button("Take out of the plan")).to_have_count(2)
    assert [move["card"] for move in bob.get_game(game)["plan"]] == ["FOX", "OWL"]


def test_a_clock_that_pauses_while_i_watch_says_until_when(phone, ann, bob):
    begins = datetime.now(UTC) + timedelta(hours=2)
    ann.update_me(quiet_hours={"start": f"{begins:%H}:00", "end": f"{begins + timedelta(hours=3):%H}:00"})
    watching = phone(bob, timezone_id="UTC", locale="en-GB")
    watching.page.clock.install()
    watching.visit(f"games/{start(ann, bob, deck=USUAL)['id']}").sees("hours left")

    # Each reply sets the app's clock to the server's, which would undo the jump.
    watching.page.context.set_offline(True)
    watching.page.clock.fast_forward("02:00:00")

    watching.sees(f"Paused until {(begins + timedelta(hours=3)).hour}:00")


def test_a_child_who_asks_for_a_friend_is_sent_to_their_grown_up(phone, ann, kit):
    table = phone(kit, start(kit, ann, deck=USUAL))
    table.tap("Game menu", "Befriend or report", "Add as a friend")
    table.sees("ask your grown-up")


def unread(person):
    return [each["kind"] for each in person.list_notifications()["items"] if not each["read"]]


@pytest.mark.parametrize("ending", ["GAME_OVER", "REMOVED_FROM_LOBBY"])
def test_what_i_watch_happen_to_a_lobby_is_read(phone, ann, bob, ending):
    lobby = ann.create_game(seats=3)
    bob.join_game(invite_code=lobby["invite_code"])
    phone(bob, lobby).sees("Ann")

    if ending == "GAME_OVER":
        ann.leave_game(lobby)
    else:
        ann.remove_player(lobby, player_id=bob.id)

    assert wait_for(lambda: unread(bob) == [], what="the entry to be read")
    assert [each["kind"] for each in bob.list_notifications()["items"]] == [ending]


def test_moves_made_while_the_app_was_in_the_background_come_as_a_recap(phone, ann, bob, game):
    table = phone(bob, game)
    table.sees("Ann’s turn")
    table.go_to_the_background()

    play(ann, game, ask(1, "fox"))
    version = play(ann, game, ask(1, "bear"))["game"]["version"]
    # A hidden tab on plain HTTP syncs only once a minute, or when the network changes.
    table.page.evaluate("dispatchEvent(new Event('online'))")
    table.until(f"Object.values(localStorage).join().includes('\"version\":{version}')")
    table.come_back()

    table.sees("You gave away")
    assert bob.get_recap(game)["cards_lost"] == ["FOX"]
    table.tap("Let’s play")
    table.go_to_the_background()
    wait_for(lambda: not bob.get_recap(game)["actions"], what="the moves to be seen")


def test_the_time_left_does_not_follow_the_devices_clock(phone, ann, bob):
    table = phone(ann)
    table.page.clock.install(time=datetime.now(UTC) + timedelta(hours=2))
    table.launch_at(f"games/{start(ann, bob, deck=USUAL, turn_seconds=3600)['id']}")
    table.sees("60 min left")

    table.page.clock.set_system_time(datetime.now(UTC))
    table.page.clock.run_for(45_000)

    table.sees(re.compile("(59|60) min left"))
