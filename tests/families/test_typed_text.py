"""What someone types is shown only to those who know them, and a block ends that."""

import json

import pytest

from tests.support.clients import refused
from tests.support.families import adult, child_of
from tests.support.groups import group_of, let_in, members, pupils_of, season_of
from tests.support.people import befriend, consent, matched
from tests.support.reading import where
from tests.support.tables import USUAL, ask, play, start

pytestmark = pytest.mark.usefixtures("clock")

LURE = "Kit call me 07700 900123"


def names_at(game):
    return {seat["player"]["display_name"] for seat in game["seats"]}


def made_up(person):
    return person.get_me()["made_up_name"]


def blocked_names(person, **whose):
    return [each["display_name"] for each in person.list_blocks(**whose)["items"]]


@pytest.mark.parametrize("name", ["Amir Butt", "Idiots", "Ann"])
def test_adult_strangers_see_only_made_up_names_until_they_are_friends(api, bob, name):
    ann = api.guest(name, birth_year=1980)
    game = matched(ann, bob, rated=True)
    ann.resign(game)

    assert where(f'"{name}"', bob, game_id=[game["id"]]) == []
    assert names_at(bob.get_game(game)) == {made_up(ann), "Bob"}
    befriend(bob, ann)
    assert names_at(bob.get_game(game)) == {name, "Bob"}


def test_nothing_that_a_blocked_adult_types_reaches_the_child_even_in_her_old_games(mum, kit, bob):
    old, game = start(bob, kit), start(bob, kit, deck=USUAL)
    bob.resign(old), play(bob, game, ask(1, "lion"))
    cursor = kit.get_updates()["cursor"]

    mum.block_player(child_id=kit.id, player_id=bob.id)
    resent = kit.get_updates(after=cursor, limit=200)["items"]
    bob.update_me(display_name=LURE)

    for text in (LURE, '"Bob"'):
        assert where(text, kit, game_id=[old["id"], game["id"]]) == []
    assert LURE not in json.dumps(kit.get_updates(after=cursor, limit=200))
    assert [names_at(each["game"]) for each in resent if each["game"]] == [{"Kit", made_up(bob)}] * 2
    revised = [each["revised_notification"] for each in resent if each["revised_notification"]]
    assert {each["actor"]["display_name"] for each in revised if each["actor"]} == {made_up(bob)}
    assert where('"Kit"', bob, game_id=[old["id"], game["id"]]) == []
    assert (blocked_names(mum, child_id=kit.id), blocked_names(kit)) == (["Bob"], [made_up(bob)])


def test_a_list_of_blocks_keeps_the_name_that_was_seen_and_undoing_one_brings_the_names_back(ann, bob, cat):
    game = start(ann, bob)
    for other in (bob, cat):
        ann.block_player(player_id=other.id)
        other.update_me(display_name="Changed")

    assert sorted(blocked_names(ann)) == sorted(["Bob", made_up(cat)])
    ann.unblock_player(player_id=bob.id)
    assert names_at(ann.get_game(game)) == {"Ann", "Changed"}


def test_a_blocked_parent_cannot_reach_her_through_his_own_childs_name(api, mum, kit):
    tom = child_of(bob := adult(api, "Bob"), "Tom")
    game, lobby = start(tom, kit, deck=USUAL), tom.create_game(seats=3)
    play(tom, game, ask(1, "lion"))
    mum.block_player(child_id=kit.id, player_id=bob.id)

    bob.update_child(child_id=tom.id, display_name=LURE)

    assert names_at(kit.join_game(invite_code=lobby["invite_code"])) == {"Kit", made_up(tom)}
    assert where(LURE, kit, game_id=[game["id"]]) == []
    picked = tom.get_name_suggestions()["names"][0]
    tom.update_me(display_name=picked)
    assert names_at(kit.get_game(game)) == {"Kit", picked}


def test_a_blocked_organiser_cannot_reach_her_through_the_groups_name_or_a_pupils(api, mum, kit):
    group = let_in(bob := adult(api, "Bob"), group_of(bob), kit, by=mum)
    mum.block_player(child_id=kit.id, player_id=bob.id)

    bob.update_group(group_id=group["id"], name=LURE)
    (pupil,) = pupils_of(bob, group, LURE)
    season = season_of(bob, group, kit, pupil)

    assert where(LURE, kit, group_id=[group["id"]], season_id=[season["id"]]) == []
    assert mum.get_group(group_id=group["id"])["name"] == LURE
    assert LURE not in json.dumps(mum.get_child_export(child_id=kit.id))


def test_a_groups_code_shows_no_name_across_a_block(mum, ann, bob):
    group = group_of(mum, ann)
    bob.block_player(player_id=mum.id)

    preview = bob.get_group_preview(code=group["join_code"])
    bob.join_group(code=group["join_code"])

    assert [each["display_name"] for each in preview["adults"]] == [made_up(mum), "Ann"]
    assert preview["name"] != "Cousins"
    assert set(members(mum, group)) == {"Mum", "Ann", made_up(bob)}


def test_a_guardian_who_blocks_the_other_sees_his_name_no_more_but_still_sees_her_childs(mum, kit, dad):
    game = start(kit, dad)
    consent(dad, kit, "STRANGERS", False)
    mum.block_player(player_id=dad.id)

    dad.update_me(display_name="Insult")
    dad.update_child(child_id=kit.id, display_name="Kitty")

    # The child's export is a record of what the child sees.
    assert where("Insult", mum, child_id=[kit.id], game_id=[game["id"]]) == ["get_child_export", "get_export"]
    assert names_at(start(mum, kit)) == {"Mum", "Kitty"}


def test_a_guardian_sees_the_names_that_her_child_sees(api, mum, kit, ann, bob):
    kit.add_friend(friend_code=ann.get_friend_code()["code"])
    mum.approve_friend(child_id=kit.id, player_id=ann.id)
    ann.add_friend(player_id=kit.id)
    game = kit.create_game(seats=2, invite=[ann.id])
    ann.accept_invitation(invitation_id=ann.list_invitations()["items"][0]["id"])
    gran = adult(api, "Gran")
    let_in(gran, let_in(gran, group_of(gran), kit, by=mum), bob)
    ann.block_player(player_id=mum.id)  # Ann cannot hide from the guardian in this way.

    assert names_at(mum.get_watched_game(game)) == names_at(mum.list_watchable()["items"][0]) == {"Kit", "Ann"}
    told = {each["kind"]: each["actor"] for each in mum.list_notifications()["items"]}
    assert [told[each]["display_name"] for each in ("APPROVAL_NEEDED", "ADULT_JOINED")] == ["Ann", "Bob"]


def test_a_request_says_whether_its_name_is_made_up_and_how_they_met(api, mum, kit, ann, bob, cat):
    gran, stranger = adult(api, "Gran"), api.guest("Stranger", birth_year=1980)
    consent(mum, kit, "STRANGERS")
    let_in(gran, group_of(gran, cat), kit, by=mum)
    matched(stranger, kit), start(ann, kit)
    stranger.add_friend(player_id=kit.id), ann.add_friend(player_id=kit.id)
    for person in (bob, cat):
        person.add_friend(friend_code=kit.get_friend_code()["code"])

    waiting = mum.get_child_overview(child_id=kit.id)["waiting_for_approval"]

    assert {(each["player"]["display_name"], each["name_is_made_up"], each["met"]) for each in waiting} == {
        (made_up(stranger), True, "AS_STRANGERS"),
        (made_up(bob), True, "FRIEND_CODE"),
        ("Ann", False, "INVITE_CODE"),
        ("Cat", False, "GROUP"),
    }


def test_a_guest_of_unknown_age_becomes_a_matched_strangers_friend_only_after_giving_a_year(api, clock, mum, ann):
    game = matched(mum, ann)
    assert [each.get_account()["needs_birth_year"] for each in (mum, ann)] == [False, True]
    mum.resign(game), mum.rematch(game), ann.rematch(game)

    with refused("FORBIDDEN", reason="NEEDS_A_BIRTH_YEAR"):
        ann.add_friend(player_id=mum.id)
    mum.add_friend(player_id=ann.id)
    with refused("FORBIDDEN", reason="NEEDS_A_BIRTH_YEAR"):
        ann.add_friend(player_id=mum.id)

    ann.update_me(birth_year=1990)
    assert ann.add_friend(player_id=mum.id)["status"] == "FRIENDS"


def test_a_guest_of_unknown_age_still_befriends_by_a_code_of_either_kind(ann, bob, cat):
    matched(ann, bob), start(ann, cat)

    befriend(ann, bob)
    ann.add_friend(player_id=cat.id)

    assert cat.add_friend(player_id=ann.id)["status"] == "FRIENDS"


def test_a_server_without_strangers_has_no_way_to_one_and_codes_still_work(settings, api, clock, mum, kit, ann, bob):
    consent(mum, kit, "STRANGERS")
    ann.update_me(birth_year=1980)
    ann.resign(game := matched(ann, bob, rated=True))
    clock.run(seconds=2)
    assert (api.get_meta()["strangers"], len(ann.list_leaderboard()["items"])) == (True, 2)

    settings.STRANGERS = False

    assert (api.get_meta()["strangers"], ann.list_leaderboard()["items"]) == (False, [])
    for person in (ann, kit):
        assert not person.get_account()["may_meet_strangers"]
        with refused("FORBIDDEN", reason="STRANGERS_OFF"):
            person.find_game(seats=2)
    for attempt in (
        lambda: ann.rematch(game),
        lambda: ann.create_game(seats=2, invite=[bob.id]),
        lambda: ann.add_friend(player_id=bob.id),
    ):
        with refused("FORBIDDEN"):
            attempt()
    assert start(ann, bob, kit)["status"] == "ACTIVE"
    befriend(mum, bob)
