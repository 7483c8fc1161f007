"""Who gets in to a group, what that lets them see and do, and what is left when they go."""

import json

import pytest

from ohno_service.flows import retention
from players.accounts.services import suspensions
from players.groups import services as groups
from players.groups.models import Group, Membership
from players.social.models import Acquaintance
from tests.support.clients import refused
from tests.support.clock import sweep
from tests.support.families import add_guardian, adult, child_of, sign_in
from tests.support.groups import group_of, let_in, members, running_game, season_of
from tests.support.people import adopt, befriend, consent
from tests.support.tables import kinds, start


def name_of(reader, game, person):
    seats = reader.get_game(game)["seats"]
    return next(each["player"]["display_name"] for each in seats if each["player"]["id"] == person.id)


def entries(person, kind):
    return [each for each in person.list_notifications()["items"] if each["kind"] == kind]


def test_only_an_adult_with_a_confirmed_address_makes_a_group(mum, kit, bob):
    with refused("FORBIDDEN", "Confirm an email"):
        bob.create_group(name="Club")
    with refused("FORBIDDEN", "Only a parent"):
        kit.create_group(name="Club")
    with refused("INVALID_INPUT", "name needs at least one visible"):
        mum.create_group(name=" ")

    group = mum.create_group(name="\ufeff <b>Our</b>   club ")

    assert (group["name"], group["role"], group["member_count"]) == ("<b>Our</b> club", "ORGANISER", 1)
    assert mum.list_groups()["items"] == [group]


def test_a_leaked_code_shows_no_child_until_an_organiser_approves(gran, mum, kit, league, cat):
    here, code = {"group_id": league["id"]}, league["join_code"]
    preview = cat.get_group_preview(code=f" {code[:5].lower()}-{code[5:]} ")
    asked = cat.join_group(code=f"Join us: https://example.com/groups/join#{code}")

    assert (preview["adults"][0]["display_name"], preview["child_count"]) == ("Gran", 1)
    assert "Kit" not in json.dumps(preview) and kit.id not in json.dumps(preview)
    assert (asked["status"], asked["join_code"]) == ("ASKED", None) and cat.join_group(code=code) == asked
    for read in (cat.list_group_members, cat.list_group_seasons):
        with refused("FORBIDDEN", "yet to let you in"):
            read(**here)
    with refused("FORBIDDEN", "cannot invite"):
        cat.create_game(seats=2, invite=[kit.id])
    with refused("FORBIDDEN", "Only an organiser"):
        mum.approve_member(**here, player_id=cat.id)
    assert "Cat" not in members(mum, league) and members(gran, league)["Cat"] == ("MEMBER", "ASKED")
    assert (gran.get_group(**here)["asked_count"], mum.get_group(**here)["asked_count"]) == (1, 0)

    for _ in range(2):
        gran.approve_member(**here, player_id=cat.id)

    assert "Kit" in members(cat, league) and kinds(cat) == ["JOINED_GROUP"]
    (entry,) = entries(mum, "ADULT_JOINED")
    assert (entry["actor"]["id"], entry["child_id"], entry["group_id"]) == (cat.id, kit.id, league["id"])
    assert f"/groups/{league['id']}?" in entry["url"]
    assert gran.get_home()["unread_notifications"] == 0 and len(entries(gran, "ASKED_TO_JOIN")) == 4


def test_an_outsider_finds_no_group_and_an_old_code_stops_working(gran, league, cat):
    renewed = gran.update_group(group_id=league["id"], new_join_code=True)

    assert (renewed["name"], renewed["join_code"] == league["join_code"]) == ("Cousins", False)
    with refused("NOT_FOUND", "No group has that code"):
        cat.join_group(code=league["join_code"])
    for call in (cat.get_group, cat.list_group_members, cat.delete_group, cat.list_login_cards):
        with refused("NOT_FOUND", "no such group"):
            call(group_id=league["id"])


def test_a_child_is_entered_and_taken_out_only_by_a_guardian(api, gran, mum, kit, clock):
    group = group_of(gran)
    here, young = {"group_id": group["id"]}, api.guest("Tim", birth_year=clock.now.year - 8)
    for person in (kit, young):
        with refused("FORBIDDEN"):
            person.join_group(code=group["join_code"])
    with refused("NOT_FOUND", "no such child"):
        gran.join_group(code=group["join_code"], child_id=kit.id)

    asked = mum.join_group(code=group["join_code"], child_id=kit.id)
    assert (asked["role"], asked["child_ids"], members(gran, group)["Kit"]) == (None, [kit.id], ("MEMBER", "ASKED"))
    gran.approve_member(**here, player_id=kit.id)
    dad = add_guardian(mum, kit, adult(api, "Dad"))

    assert members(dad, group).keys() == members(kit, group).keys() == {"Gran", "Kit"}
    assert entries(mum, "JOINED_GROUP")[0]["child_id"] == kit.id
    dad.remove_member(**here, player_id=kit.id)
    assert [each.list_groups()["items"] for each in (mum, dad, kit)] == [[]] * 3
    assert entries(mum, "JOINED_GROUP") == entries(kit, "JOINED_GROUP") == []


def test_a_member_who_turns_out_young_is_outside_again(gran, kit, bob, league, clock):
    bob.update_me(birth_year=clock.now.year - 8)

    assert members(gran, league)["Bob"] == ("MEMBER", "ASKED")
    with refused("FORBIDDEN", "entered by a guardian"):
        gran.approve_member(group_id=league["id"], player_id=bob.id)
    clock.jump(days=31)
    retention.sweep(now=clock.now)
    assert bob.list_groups()["items"] == []


def by_code(bob, kit):
    return start(bob, kit)


def by_invitation(bob, kit):
    bob.create_game(seats=2, invite=[kit.id])
    return kit.accept_invitation(invitation_id=kit.list_invitations()["items"][0]["id"])


def by_rematch(bob, kit):
    bob.rematch(old := bob.resign(start(kit, bob)))
    return kit.rematch(old)


@pytest.mark.parametrize("meet", [by_code, by_invitation, by_rematch])
def test_whatever_they_played_two_are_strangers_again_once_one_leaves(gran, kit, bob, league, meet):
    game = meet(bob, kit)
    lobby = bob.create_game(seats=3, invite=[kit.id])
    bob.add_friend(player_id=kit.id)
    assert name_of(bob, game, kit) == "Kit" and not Acquaintance.objects.exists()

    gran.remove_member(group_id=league["id"], player_id=bob.id)

    assert name_of(bob, game, kit) != "Kit" and bob.get_game(game)["revision"] > game["revision"]
    assert kit.list_invitations()["items"] == kit.list_friends()["items"] == []
    with refused("FORBIDDEN", "cannot invite"):
        bob.invite_player(lobby, player_id=kit.id)


def test_a_groupmate_cannot_bring_a_child_together_with_an_outsider(kit, bob, cat, league):
    befriend(bob, cat)
    lobby = bob.create_game(seats=3, invite=[kit.id])
    kit.accept_invitation(invitation_id=kit.list_invitations()["items"][0]["id"])

    with refused("FORBIDDEN", "cannot join"):
        cat.join_game(invite_code=lobby["invite_code"])
    with refused("FORBIDDEN", "cannot invite"):
        bob.invite_player(lobby, player_id=cat.id)


def test_members_watch_the_groups_games_until_a_block_or_their_leaving(gran, mum, kit, bob, cat, league):
    season_of(gran, league, kit, bob)
    game, own = running_game(kit), start(kit, bob)

    def watchers():
        found = [each for each in (gran, mum, cat) if game["id"] in json.dumps(each.list_watchable())]
        for person in {gran, mum, cat} - set(found):
            with refused("NOT_FOUND"):
                person.get_watched_game(game)
        return [each.get_watched_game(game) and each for each in found]

    assert watchers() == [gran, mum] and own["id"] not in json.dumps(gran.list_watchable())
    consent(mum, kit, "WATCHERS")
    bob.update_me(friends_may_watch=True)
    assert own["id"] in json.dumps(gran.list_watchable())
    bob.block_player(player_id=gran.id)
    bob.block_player(player_id=mum.id)
    let_in(gran, league, cat)
    assert watchers() == [mum, cat]
    cat.remove_member(group_id=league["id"], player_id=cat.id)
    assert watchers() == [mum]


def test_an_organiser_names_other_adults_and_a_group_always_keeps_one(gran, mum, kit, bob, league):
    here = {"group_id": league["id"]}
    for person in (kit, bob):
        with refused("INVALID_INPUT", "must be an adult"):
            gran.set_member_role(**here, player_id=person.id, role="ORGANISER")
    with refused("INVALID_INPUT", "needs an organiser"):
        gran.set_member_role(**here, player_id=gran.id, role="MEMBER")

    gran.set_member_role(**here, player_id=mum.id, role="ORGANISER")
    mum.set_member_role(**here, player_id=gran.id, role="MEMBER")

    assert (mum.get_group(**here)["join_code"], gran.get_group(**here)["join_code"]) == (league["join_code"], None)
    assert entries(mum, "NOW_ORGANISER") and not entries(gran, "ASKED_TO_JOIN")


def test_when_the_last_organiser_goes_the_next_adult_takes_over_or_the_group_closes(gran, mum, kit, bob, league):
    season = season_of(gran, league, kit, bob)
    gran.delete_me()
    assert members(bob, league)["Mum"] == ("ORGANISER", "JOINED") and entries(mum, "NOW_ORGANISER")
    assert mum.get_season(season_id=season["id"])["status"] == "RUNNING"
    with refused("INVALID_INPUT", "needs an organiser"):
        mum.remove_member(group_id=league["id"], player_id=mum.id)

    mum.delete_me()

    assert bob.list_groups()["items"] == []
    sweep()
    assert not Group.objects.exists() and not Membership.objects.exists()
    assert not any(each["group_id"] for each in bob.list_notifications()["items"])


def test_a_suspended_organiser_may_only_leave(gran, mum, bob, league, clock):
    suspensions.suspend(gran.id, now=clock.now)

    with refused("FORBIDDEN", "suspended"):
        gran.remove_member(group_id=league["id"], player_id=bob.id)
    gran.remove_member(group_id=league["id"], player_id=gran.id)
    assert members(mum, league)["Mum"][0] == "ORGANISER"


def test_a_guests_place_goes_to_their_account_but_never_to_a_child(api, gran, league, bob, cat):
    dad, aunt = adult(api, "Dad"), adult(api, "Aunt")
    dad.join_group(code=let_in(gran, league, cat)["join_code"])

    sign_in(bob, "dad@example.com")
    tim = adopt(cat, aunt, child_of(aunt, "Tim"))

    assert members(dad, league).keys() == {"Gran", "Mum", "Kit", "Dad"} == members(gran, league).keys()
    assert tim.list_groups()["items"] == tim.list_notifications()["items"] == []


def test_limits_are_stated_and_refused_clearly(api, gran, bob, cat, monkeypatch):
    limits = api.get_meta()["limits"]
    assert [limits[f"max_{name}"] for name in ("group_members", "groups", "season_rounds")] == [200, 20, 50]
    group = group_of(gran)
    bob.join_group(code=group["join_code"])
    gran.add_pupils(group_id=group["id"], names=["Pupil"] * 198)
    with refused("INVALID_INPUT", "at most 200 members, and this one has 199"):
        gran.add_pupils(group_id=group["id"], names=["One", "Two"])
    let_in(gran, group, cat)
    with refused("INVALID_INPUT", "at most 200 members"):
        gran.approve_member(group_id=group["id"], player_id=bob.id)
    monkeypatch.setattr(groups, "MAX_GROUPS", 1)
    with refused("INVALID_INPUT", "at most 1 groups"):
        gran.create_group(name="Another")

    first = gran.list_group_members(group_id=group["id"], limit=200)
    assert len(gran.list_group_members(group_id=group["id"], cursor=first["next"])["items"]) == 1


def test_asking_again_and_again_alerts_the_organiser_once_and_not_at_all_past_a_block(gran, bob, cat):
    group = group_of(gran)
    gran.block_player(player_id=cat.id)
    for person in (bob, bob, cat):
        person.join_group(code=group["join_code"])
        person.remove_member(group_id=group["id"], player_id=person.id)

    assert [each["actor"]["id"] for each in entries(gran, "ASKED_TO_JOIN")] == [bob.id]


def test_join_codes_cannot_be_guessed_at_speed(settings, bob, clock):
    settings.RATE_LIMITS = True
    for _ in range(groups.TRIES.most):
        with refused("NOT_FOUND"):
            bob.get_group_preview(code="0123456789")

    with refused("RATE_LIMITED"):
        bob.join_group(code="0123456789")


def test_only_an_organiser_is_told_who_could_be_one(gran, mum, league):
    def able(reader):
        listed = reader.list_group_members(group_id=league["id"])["items"]
        return {each["player"]["display_name"] for each in listed if each["may_organise"]}

    assert members(gran, league).keys() > able(gran) == {"Gran", "Mum"}
    assert able(mum) == set()
