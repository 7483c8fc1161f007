"""Asking what a destructive action would do, on both APIs."""

import re
from uuid import UUID

import pytest
from django.test import Client

from games.play import repairs
from ohno_service.flows import blocks
from players.accounts.models import Player
from players.notifications.delivery import unsubscribe
from tests.support.clients import refused
from tests.support.clock import sweep
from tests.support.families import add_guardian, adult, child_of, code_for, delete_on_the_page, token_for
from tests.support.groups import group_of, pupils_of, read, running_game, season_of, stars
from tests.support.people import befriend, consent
from tests.support.tables import kinds, start


def told(reader, action, **target):
    return [each["text"] for each in reader.list_consequences(action=action, **target)["items"]]


@pytest.fixture
def dad(api, mum, kit):
    return add_guardian(mum, kit, adult(api, "Dad"))


def test_deleting_an_account_names_the_class_the_children_who_go_and_those_who_stay(clock, mum, kit, dad, bob):
    child_of(mum, "Sis")
    pupils = pupils_of(mum, group := group_of(mum, name="3B"), "Ada", "Ben")
    season_of(mum, group, *pupils)
    start(mum, bob)

    assert told(mum, "DELETE_ME") == [
        "Deleted for good, with their results and stickers: Mum, Ada, Ben, Sis.",
        "Kit stays, in the care of Dad.",
        "Kit is signed out on 1 device.",
        "Dad will be told to pair Kit again.",
        "The group “3B” is deleted, with its seasons.",
        "The season of “3B” is called off, and has no podium.",
        "A game against Bob is resigned for Mum.",
        "The game of Ada, Ben is called off.",
    ]
    assert "CHILD_SIGNED_OUT" not in kinds(dad)
    mum.delete_me()
    assert "CHILD_SIGNED_OUT" in kinds(dad)


def test_nobody_is_told_to_pair_a_child_who_was_only_on_the_leavers_own_phone(mum, kit, dad):
    dad.describe_device(name="Phone", installation_id="his phone")
    token_for(dad, kit)

    assert told(dad, "REMOVE_GUARDIAN", child_id=kit.id, player_id=dad.id) == [
        "Kit stays, in the care of Mum.",
        "Kit is signed out on 1 device.",
    ]
    dad.remove_guardian(child_id=kit.id, player_id=dad.id)
    assert "CHILD_SIGNED_OUT" not in kinds(mum)


def test_an_organiser_who_goes_is_told_who_takes_over(api, mum):
    group_of(mum, adult(api, "Gran"))

    assert told(mum, "DELETE_ME")[1:] == ["Gran becomes the organiser of “Cousins”."]


def test_a_preview_gets_the_refusal_that_the_write_would(mum, kit, dad, bob):
    group = group_of(mum, bob)

    with refused("FORBIDDEN", "first guardian"):
        told(dad, "DELETE_CHILD", child_id=kit.id)
    with refused("FORBIDDEN", "organiser"):
        told(bob, "DELETE_GROUP", group_id=group["id"])
    with refused("INVALID_INPUT", "needs an organiser"):
        told(mum, "REMOVE_MEMBER", group_id=group["id"], player_id=mum.id)
    with refused("INVALID_INPUT", "needs a group_id"):
        told(mum, "DELETE_GROUP")
    with refused("FORBIDDEN", "Only a parent"):
        told(kit, "DELETE_ME")


def test_a_suspended_player_can_ask_only_about_what_they_may_still_do(clock, mum, bob):
    Player.objects.filter(id=mum.id).update(suspended_at=clock.now)

    assert told(mum, "DELETE_ME")
    with refused("FORBIDDEN", "suspended"):
        told(mum, "BLOCK_PLAYER", player_id=bob.id)


def test_a_further_guardian_reads_a_made_up_name_for_the_first_guardians_other_child(mum, kit, dad):
    sis = child_of(mum, "Sis")
    sis.join_game(invite_code=kit.create_game(seats=3)["invite_code"])

    assert told(dad, "REMOVE_GUARDIAN", child_id=kit.id, player_id=dad.id)[-1] == (
        f"The game that waits for players with Kit, {sis.get_me()['made_up_name']} gets a new invite code."
    )


def test_one_guardian_learns_nothing_of_anothers_household(mum, kit, dad):
    half = child_of(dad, "Secret")
    start(dad, half)
    group_of(dad, name="Hidden")

    for action, target in (("REMOVE_GUARDIAN", {"player_id": dad.id}), ("DELETE_CHILD", {}), ("DELETE_ME", {})):
        answer = str(mum.list_consequences(action=action, child_id=kit.id, **target))
        assert [each for each in ("Secret", "Hidden", half.id) if each in answer] == []


def test_an_organiser_learns_nothing_of_a_members_other_games(mum, bob, cat):
    season_of(mum, group := group_of(mum, bob))
    start(bob, cat)
    bob.create_game(seats=3)

    assert told(mum, "REMOVE_MEMBER", group_id=group["id"], player_id=bob.id) == [
        "Bob leaves the group “Cousins”.",
        "A game against Mum is resigned for Bob.",
    ]


def test_a_preview_does_not_use_up_the_blocks_of_the_hour(clock, ann, bob, settings):
    settings.RATE_LIMITS = True

    for _ in range(blocks.BLOCKS.most):
        told(ann, "BLOCK_PLAYER", player_id=bob.id)
    ann.block_player(player_id=bob.id)

    assert len(ann.list_blocks()["items"]) == 1


def test_the_sentences_are_in_the_players_language(ann):
    ann.update_me(language="de")

    assert told(ann, "DELETE_ME") == ["Endgültig gelöscht, mit Ergebnissen und Stickern: Ann."]


def test_the_deletion_page_says_who_stays_and_asks_again_if_that_changes(mum, kit, dad):
    browser, email = Client(), "mum@example.com"
    browser.post("/delete-account", {"email": email})
    first = browser.post("/delete-account", {"email": email, "code": (code := code_for(email))}).text
    form = dict(re.findall(r'name="(proof|shown)" value="([^"]*)"', first))
    assert "Kit stays, in the care of Dad." in first

    assert browser.post("/delete-account", {**form, "proof": form["proof"][1:]}).status_code == 422
    dad.remove_guardian(child_id=kit.id, player_id=dad.id)
    again = browser.post("/delete-account", form).text
    assert "nothing was deleted" in again
    assert "stickers: Mum, Kit." in again
    assert mum.get_me()

    assert "has been deleted" in delete_on_the_page(browser, email, code).text
    assert not Player.objects.filter(id__in=[mum.id, kit.id], deleted_at=None).exists()


def test_the_unsubscribe_page_says_whose_mail_stops(mum, kit):
    own, childs = UUID(mum.id), UUID(kit.id)
    consent(mum, kit, "MAIL")

    assert "about your own games" in Client().get(unsubscribe.link(own)).text
    Client().post(unsubscribe.link(own))
    assert mum.list_children()["items"][0]["mail_reminders"]
    assert "about this child" in Client().get(unsubscribe.link(childs, own)).text
    Client().post(unsubscribe.link(childs, own))
    assert not mum.list_children()["items"][0]["mail_reminders"]


def test_a_seasons_game_that_staff_cancel_counts_for_nobody(clock, mum, bob):
    season = season_of(mum, group_of(mum, bob))

    repairs.cancel_game(UUID(running_game(bob)["id"]), now=clock.now)
    sweep()

    assert stars(mum, season) == {"Mum": 0, "Bob": 0}
    assert (read(mum, season)["round"], {each["games"] for each in read(mum, season)["standings"]}) == (2, {0})


def test_a_guardian_is_told_that_playing_is_off_and_not_to_ask_a_parent(mum, kit):
    consent(mum, kit, "PLAY", False)

    reply = mum.send("POST", f"/api/v1/me/children/{kit.id}/pairing-code", {}).json()

    assert (reply["reason"], reply["user_message"]) == ("PLAY_IS_OFF", "Playing is turned off for this child.")


def test_the_end_of_a_request_reaches_those_who_could_see_it_and_nobody_else(mum, kit, ann, bob):
    befriend(ann, bob)
    kit.add_friend(friend_code=bob.get_friend_code()["code"])
    cursors = {each: each.get_updates()["cursor"] for each in (mum, kit, ann, bob)}

    def heard(person):
        return [
            each["friends_of_id"]
            for each in person.get_updates(after=cursors[person])["items"]
            if each.get("friends_of_id")
        ]

    mum.remove_friend(child_id=kit.id, player_id=bob.id)
    assert [heard(each) for each in (mum, kit, bob)] == [[kit.id], [kit.id], []]
    bob.remove_friend(player_id=ann.id)
    assert heard(ann) == [ann.id]
    ann.add_friend(friend_code=mum.get_friend_code()["code"])
    cursors[ann] = ann.get_updates(after=cursors[ann])["cursor"]
    mum.delete_me()
    assert heard(ann) == [ann.id]
