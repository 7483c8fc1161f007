"""No stranger reaches a child, whichever way the two came together and whatever changed since."""

import json
from uuid import UUID

import pytest

from games.lobby import reviews
from games.models import Game
from players.names import generated
from tests.support.clients import refused
from tests.support.clock import follow_up, sweep
from tests.support.families import adult, child_of, code_for, sign_in
from tests.support.people import adopt, befriend, consent, matched
from tests.support.tables import actions, start

RUDE = "Meet me outside"


@pytest.fixture
def stranger(api):
    return api.guest(RUDE, birth_year=1980)


@pytest.fixture
def met(mum, kit, stranger):
    """A finished game of the child and a stranger, who were matched with the parent's consent."""
    consent(mum, kit, "STRANGERS")
    return kit.resign(matched(kit, stranger, rated=True))


def made_up(person):
    return generated.made_up(UUID(person.id))


def names_at(person, game):
    return {seat["player"]["display_name"] for seat in person.get_game(game)["seats"]}


def seated(person, game):
    return {seat["player"]["id"] for seat in person.get_game(game)["seats"] if seat["player"]}


def friends_of(person):
    return [(each["player"]["id"], each["status"]) for each in person.list_friends()["items"]]


def all_that_is_seen_by(person):
    lists = ["games", "invitations", "friends", "blocks", "head_to_head", "standings", "leaderboard", "notifications"]
    return json.dumps([getattr(person, f"list_{name}")() for name in lists] + [person.get_home()])


# Meeting


def test_a_strangers_invitation_goes_with_the_consent_and_they_stay_strangers(mum, kit, stranger, met):
    lobby = stranger.create_game(seats=2, invite=[kit.id])
    (invitation,) = kit.list_invitations()["items"]

    consent(mum, kit, "STRANGERS", False)

    assert kit.list_invitations()["items"] == stranger.list_invitations()["items"] == []
    with refused("NOT_FOUND"):
        kit.accept_invitation(invitation_id=invitation["id"])
    with refused("FORBIDDEN"):
        stranger.invite_player(lobby, player_id=kit.id)


def test_a_game_that_a_strangers_invitation_led_to_does_not_make_them_known(mum, kit, stranger, met):
    stranger.create_game(seats=2, invite=[kit.id])
    second = kit.resign(kit.accept_invitation(invitation_id=kit.list_invitations()["items"][0]["id"]))

    consent(mum, kit, "STRANGERS", False)

    assert names_at(stranger, second) == {RUDE, made_up(kit)}
    for attempt in (
        lambda: stranger.rematch(second),
        lambda: kit.rematch(second),
        lambda: stranger.create_game(seats=2, invite=[kit.id]),
        lambda: stranger.add_friend(player_id=kit.id),
    ):
        with refused("FORBIDDEN"):
            attempt()


def test_a_code_that_a_stranger_has_seen_introduces_nobody(api, mum, kit, stranger, met):
    lobby = kit.create_game(seats=4, invite=[stranger.id])
    stranger.accept_invitation(invitation_id=stranger.list_invitations()["items"][0]["id"])
    stranger.leave_game(lobby)
    accomplice = api.guest("Accomplice")
    for person in (stranger, accomplice):
        person.join_game(invite_code=lobby["invite_code"])
    assert names_at(kit, lobby) == {"Kit", made_up(stranger), made_up(accomplice)}

    consent(mum, kit, "STRANGERS", False)

    assert seated(kit, lobby) == {kit.id}
    with refused("FORBIDDEN", "You cannot join this game."):
        accomplice.join_game(invite_code=lobby["invite_code"])


def test_a_stranger_cannot_be_invited_to_a_table_where_a_child_sits(mum, kit, stranger):
    mum.resign(matched(mum, stranger))
    lobby = mum.create_game(seats=3)
    mum.invite_player(lobby, player_id=stranger.id)

    kit.join_game(invite_code=lobby["invite_code"])

    assert stranger.list_invitations()["items"] == []
    with refused("FORBIDDEN", "You cannot invite this player."):
        mum.invite_player(lobby, player_id=stranger.id)


def test_a_parents_friend_and_child_meet_at_the_parents_table_and_may_play_again(api, mum, kit):
    befriend(mum, gran := api.guest("Gran"))
    game = mum.create_game(seats=3, invite=[kit.id, gran.id])
    for person in (kit, gran):
        person.accept_invitation(invitation_id=person.list_invitations()["items"][0]["id"])

    assert names_at(kit, game) == names_at(gran, game) == {"Mum", "Kit", "Gran"}
    assert gran.create_game(seats=2, invite=[kit.id])


@pytest.mark.parametrize("kind", ["STRANGERS", "PLAY"])
def test_a_child_has_left_a_matched_table_when_the_withdrawal_returns(mum, kit, stranger, kind):
    consent(mum, kit, "STRANGERS")
    kit.find_game(seats=3)
    table = stranger.find_game(seats=3)

    consent(mum, kit, kind, False)

    assert seated(stranger, table) == {stranger.id}


def test_a_host_cannot_deal_between_a_block_and_its_review(ann, bob, monkeypatch):
    lobby = ann.create_game(seats=3)
    bob.join_game(invite_code=lobby["invite_code"])
    monkeypatch.setattr(reviews, "run", lambda *_, now: None)
    bob.block_player(player_id=ann.id)

    with refused("INVALID_INPUT", "at least two"):
        ann.start_game(lobby)


def test_a_withdrawal_that_is_cut_off_is_finished_by_the_sweep(mum, kit, stranger, monkeypatch):
    consent(mum, kit, "STRANGERS")
    kit.find_game(seats=3)
    table = stranger.find_game(seats=3)
    monkeypatch.setattr(reviews, "run", lambda *_, now: None)

    consent(mum, kit, "STRANGERS", False)
    sweep()

    assert seated(stranger, table) == {stranger.id}


def test_a_rematch_and_a_friend_request_go_with_the_consent_but_a_request_by_code_stays(api, mum, kit, stranger, met):
    again, gran = stranger.rematch(met), api.guest("Gran")
    stranger.add_friend(player_id=kit.id)
    gran.add_friend(friend_code=kit.get_friend_code()["code"])

    consent(mum, kit, "STRANGERS", False)

    assert stranger.get_game(again)["status"] == "CANCELLED"
    assert (friends_of(stranger), friends_of(kit)) == ([], [(gran.id, "WAITING_FOR_ME")])


def test_ending_a_friendship_or_blocking_parts_the_two_in_lobbies(mum, kit, ann, bob):
    ann.add_friend(friend_code=kit.get_friend_code()["code"])
    mum.approve_friend(child_id=kit.id, player_id=ann.id)
    lobby = ann.create_game(seats=4, invite=[kit.id])
    kit.accept_invitation(invitation_id=kit.list_invitations()["items"][0]["id"])
    bob.join_game(invite_code=lobby["invite_code"])

    mum.remove_friend(child_id=kit.id, player_id=ann.id)
    assert seated(ann, lobby) == {ann.id, bob.id}
    ann.block_player(player_id=bob.id)
    assert seated(ann, lobby) == {ann.id}


def test_a_guest_who_gives_a_young_year_leaves_strangers_and_a_slip_loses_no_friend(clock, ann, bob, stranger):
    befriend(ann, bob)
    ann.find_game(seats=3)
    table = stranger.find_game(seats=3)

    ann.update_me(birth_year=clock.now.year - 6)
    assert seated(stranger, table) == {stranger.id}
    with refused("FORBIDDEN"):
        bob.create_game(seats=2, invite=[ann.id])

    ann.update_me(birth_year=1966)
    sign_in(ann, "ann@example.com")
    assert friends_of(bob) == [(ann.id, "FRIENDS")]


def test_a_refusal_reads_the_same_for_a_block_and_for_a_child_and_changes_nothing(ann, mum, kit, stranger, met):
    ann.resign(matched(ann, stranger))
    ann.block_player(player_id=stranger.id)
    consent(mum, kit, "STRANGERS", False)
    before, said = all_that_is_seen_by(stranger), set()

    for person in (ann, kit):
        with refused("FORBIDDEN") as invited:
            stranger.create_game(seats=2, invite=[person.id])
        with refused("FORBIDDEN") as befriended:
            stranger.add_friend(player_id=person.id)
        said.add((invited.value.detail, befriended.value.detail))

    assert (len(said), all_that_is_seen_by(stranger)) == (1, before)


# Names


def test_a_minor_and_a_stranger_see_only_made_up_names_everywhere(clock, mum, kit, stranger, met):
    follow_up()
    consent(mum, kit, "PUBLIC_LISTS")
    stranger.rematch(met)
    stranger.add_friend(player_id=kit.id)
    sent = stranger.invite_player(stranger.create_game(seats=2), player_id=kit.id)
    childs_side = all_that_is_seen_by(kit) + json.dumps(mum.get_child_export(child_id=kit.id))
    strangers_side = all_that_is_seen_by(stranger) + json.dumps([sent, stranger.get_export()])
    kit.block_player(player_id=stranger.id)
    stranger.block_player(player_id=kit.id)

    assert RUDE not in childs_side + all_that_is_seen_by(kit) and made_up(stranger) in childs_side
    assert '"Kit"' not in strangers_side + all_that_is_seen_by(stranger) and made_up(kit) in strangers_side
    assert kit.get_me()["made_up_name"] == made_up(kit)


def test_children_and_adults_read_strangers_made_up_names_on_the_leaderboard(clock, kit, ann, stranger):
    ann.resign(matched(ann, stranger, rated=True))
    follow_up()

    assert kit.list_leaderboard()["items"][0]["player"]["display_name"] == made_up(stranger)
    assert [each["player"]["display_name"] for each in ann.list_leaderboard()["items"]] == [made_up(stranger), "Ann"]


def test_a_code_or_an_approved_friendship_shows_real_names(api, mum, kit, stranger, met):
    gran = api.guest("Gran")
    assert names_at(gran, start(gran, kit)) == {"Gran", "Kit"}

    stranger.add_friend(player_id=kit.id)
    assert mum.approve_friend(child_id=kit.id, player_id=stranger.id)["player"]["display_name"] == RUDE

    assert names_at(kit, met) == names_at(stranger, met) == {"Kit", RUDE}


def test_an_adopted_guest_is_a_child_to_strangers_at_once_and_known_to_those_who_shared_a_code(
    mum, kit, ann, bob, stranger
):
    with_stranger, with_bob = matched(ann, stranger), start(bob, ann)
    befriend(ann, stranger)
    stranger.create_game(seats=2, invite=[ann.id])
    ann.find_game(seats=3)
    table = stranger.find_game(seats=3)

    adopt(ann, mum, kit)

    assert (names_at(stranger, with_stranger), names_at(bob, with_bob)) == ({RUDE, made_up(kit)}, {"Bob", "Kit"})
    assert (kit.list_invitations()["items"], seated(stranger, table)) == ([], {stranger.id})
    assert '"Kit"' not in all_that_is_seen_by(stranger)


# The parent's page


def test_a_parent_sees_everyone_on_one_page_and_can_undo_a_block_and_sign_a_tablet_out(api, mum, kit, stranger, met):
    gran, friend = api.guest("Gran"), api.guest("Friend")
    for person in (gran, friend):
        person.add_friend(friend_code=kit.get_friend_code()["code"])
    mum.approve_friend(child_id=kit.id, player_id=friend.id)
    start(friend, kit)
    kit.block_player(player_id=stranger.id)
    kit.describe_device(name="  Blue tablet ")
    kit.send("GET", "/api/v1/me", headers={"X-App-Platform": " android"})

    page = mum.get_child_overview(child_id=kit.id)

    assert [each["player"]["display_name"] for each in page["waiting_for_approval"] + page["friends"]] == [
        made_up(gran),
        "Friend",
    ]
    assert [(each["player"]["id"], each["is_stranger"]) for each in page["recent_opponents"]] == [
        (friend.id, False),
        (stranger.id, True),
    ]
    ((device,), (blocked,)) = page["devices"], page["blocks"]
    assert (device["name"], device["platform"], blocked["display_name"]) == (
        "Blue tablet",
        "ANDROID",
        made_up(stranger),
    )
    assert device in mum.list_devices()["items"]

    mum.unblock_player(child_id=kit.id, player_id=stranger.id)
    mum.revoke_device(device_id=device["id"])
    page = mum.get_child_overview(child_id=kit.id)
    assert page["blocks"] == page["devices"] == []


# Merging and moving


def test_a_rematch_is_dealt_when_its_host_turns_out_to_be_the_one_it_waits_for(api, ann):
    host = adult(api, "Hal")
    over = start(ann, host, bots=["EASY"])
    for person in (host, ann):
        person.resign(over)
    again = ann.rematch(over)

    sign_in(ann, "hal@example.com")

    assert host.get_game(again)["status"] == "ACTIVE"
    assert actions(host, again)[-1]["events"][0]["kind"] == "DEALT"


def test_a_rematch_does_not_wait_for_someone_who_is_deleted(ann, bob, cat):
    over = start(ann, bob, cat)
    for person in (bob, cat):
        person.resign(over)
    again = ann.rematch(over)
    bob.rematch(over)

    cat.delete_me()

    assert Game.objects.get(id=again["id"]).status == "ACTIVE"


def test_a_block_of_a_guest_wins_over_the_friendship_of_the_account_that_they_sign_in_to(api, ann, cat):
    befriend(cat, friend := adult(api, "Fay"))
    cat.create_game(seats=2, invite=[friend.id])
    cat.block_player(player_id=ann.id)

    sign_in(ann, "fay@example.com")

    assert (friends_of(cat), friend.list_invitations()["items"]) == ([], [])
    assert [each["id"] for each in cat.list_blocks()["items"]] == [friend.id]


def test_a_guest_moves_to_another_phone_with_a_code_that_works_once(api, ann, bob):
    game, code = start(ann, bob), ann.create_my_pairing_code()["code"]

    new_phone = api.signed_in(api.pair_device(code=f" {code[:4]}-{code[4:]}".lower()))

    assert (new_phone.id, new_phone.get_game(game)) == (ann.id, ann.get_game(game))
    with refused("NOT_FOUND"):
        api.pair_device(code=code)


def test_my_own_code_on_my_own_device_merges_nothing_and_another_guest_comes_along(api, ann, bob, cat):
    game = start(bob, cat)

    assert ann.pair_device(code=ann.create_my_pairing_code()["code"])["player"]["id"] == ann.id
    bob.pair_device(code=ann.create_my_pairing_code()["code"])

    assert ann.get_game(game)["my_turn"]


def test_a_young_guest_is_not_merged_into_an_adult_and_the_code_is_not_spent(clock, api, ann):
    young, code = api.guest(birth_year=clock.now.year - 6), ann.create_my_pairing_code()["code"]

    with refused("FORBIDDEN"):
        young.pair_device(code=code)

    assert young.get_me() and api.pair_device(code=code)


def test_a_child_adopted_from_a_guest_who_blocked_the_parent_does_not_block_them(api, ann):
    mum = adult(api, "Mo")
    ann.block_player(player_id=mum.id)

    assert adopt(ann, mum, child_of(mum)).list_blocks()["items"] == []


@pytest.mark.parametrize("typed", ["oma@straße.example", "Oma@STRAẞE.example", "oma@xn--strae-oqa.example"])
def test_a_code_goes_to_the_domain_that_was_typed(api, typed):
    api.start_email_login(email=typed)

    assert api.confirm_email_login(email=typed, code=code_for("oma@xn--strae-oqa.example"))["token"]
