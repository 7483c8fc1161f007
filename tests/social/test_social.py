"""Friends, reactions, nudges, blocks and reports."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from ohno_service.flows import erase, retention
from players.social.models import Report
from tests.support.clients import refused
from tests.support.clock import follow_up
from tests.support.people import befriend, child_of
from tests.support.tables import USUAL, ask, kinds, play, start


def friends(person, **more):
    return {each["player"]["id"]: each["status"] for each in person.list_friends(**more)["items"]}


def heard(person, game):
    return sorted(each["emote"] for each in person.list_reactions(game)["items"])


def test_friends_are_made_by_code_or_from_a_shared_game_and_never_by_id_alone(ann, bob, cat):
    code = bob.get_friend_code()["code"]
    assert ann.add_friend(friend_code=f" {code[:5].lower()}-{code[5:]}")["status"] == "WAITING_FOR_THEM"
    assert (friends(bob), kinds(bob)) == ({ann.id: "WAITING_FOR_ME"}, ["FRIEND_REQUEST"])
    bob.add_friend(player_id=ann.id)
    assert (friends(ann), kinds(ann)) == ({bob.id: "FRIENDS"}, ["FRIEND_ACCEPTED"])

    with refused("FORBIDDEN", "friend code"):
        cat.add_friend(player_id=ann.id)
    start(ann, cat)
    cat.add_friend(player_id=ann.id)
    ann.remove_friend(player_id=cat.id)
    assert friends(cat) == {}

    bob.renew_friend_code()
    with refused("NOT_FOUND"):
        cat.add_friend(friend_code=code)
    for wrong in ({}, {"friend_code": cat.get_friend_code()["code"]}):
        with refused("INVALID_INPUT"):
            cat.add_friend(**wrong)


def test_a_childs_friendships_need_the_parents_approval_on_either_side(ann, bob, cat):
    kid, other_kid = child_of(ann), child_of(bob)

    assert kid.add_friend(friend_code=other_kid.get_friend_code()["code"])["status"] == "WAITING_FOR_MY_PARENT"
    assert (friends(other_kid), kinds(ann)) == ({}, ["APPROVAL_NEEDED"])
    for person, code in ((kid, "FORBIDDEN"), (cat, "NOT_FOUND")):
        with refused(code):
            person.approve_friend(child_id=kid.id, player_id=other_kid.id)
    ann.approve_friend(child_id=kid.id, player_id=other_kid.id)
    other_kid.add_friend(player_id=kid.id)
    with refused("FORBIDDEN"):
        kid.create_game(seats=2, invite=[other_kid.id])

    assert friends(bob, child_id=other_kid.id) == {kid.id: "WAITING_FOR_MY_PARENT"}
    bob.approve_friend(child_id=other_kid.id, player_id=kid.id)
    assert kid.create_game(seats=2, invite=[other_kid.id])["status"] == "WAITING"
    bob.remove_friend(player_id=kid.id, child_id=other_kid.id)
    assert friends(kid) == {}


def test_a_young_guest_has_no_parent_to_approve_a_friendship(api, ann):
    young = api.guest("Young", birth_year=2024)

    with refused("FORBIDDEN", "parent"):
        young.add_friend(friend_code=ann.get_friend_code()["code"])
    with refused("FORBIDDEN", "cannot be friends"):
        ann.add_friend(friend_code=young.get_friend_code()["code"])


def test_reactions_make_no_move_stale_and_can_be_muted(ann, bob, cat):
    game = start(ann, bob, cat)
    assert cat.set_muted(game, muted=True)["muted"]

    assert bob.react(game, emote="HELLO")["seat"] == 1
    cat.set_muted(game, muted=False)
    bob.react(game, emote="WOW")

    assert (heard(ann, game), heard(cat, game)) == (["HELLO", "WOW"], ["WOW"])
    assert ann.make_move(game, move=game["legal_moves"][0], expected_version=game["version"])
    with refused("INVALID_INPUT"):
        bob.react(game, emote="you smell")


def test_old_reactions_are_removed(ann, clock):
    game = start(ann, bots=["EASY"])
    for emote, days in (("HELLO", 2), ("WOW", 89)):
        ann.react(game, emote=emote)
        clock.jump(days=days)

    retention.sweep(now=clock.now)

    assert heard(ann, game) == ["WOW"]


def test_reactions_are_rate_limited(ann, bob, settings, clock):
    game = start(ann, bob)
    settings.RATE_LIMITS, settings.REDIS_URL = True, ""

    for _ in range(10):
        ann.react(game, emote="LAUGH")
    with refused("RATE_LIMITED", "reactions"):
        ann.react(game, emote="LAUGH")


def test_a_turn_takes_one_nudge(ann, bob):
    game = start(ann, bob, deck=USUAL)
    with refused("FORBIDDEN"):
        ann.nudge(game)

    bob.nudge(game)
    play(ann, game, ask(1, "fox"))
    with refused("RATE_LIMITED", "this turn"):
        bob.nudge(game)
    play(ann, game, ask(1, "bear"))
    ann.nudge(game)

    assert (kinds(ann).count("NUDGED"), kinds(bob).count("NUDGED")) == (1, 1)


@pytest.mark.parametrize("by_ann", [True, False])
def test_a_block_works_both_ways_and_is_not_announced(ann, bob, by_ann):
    befriend(ann, bob)
    over, running = ann.resign(start(ann, bob)), start(bob, ann)
    lobby = ann.create_game(seats=2, invite=[bob.id])
    blocker, blocked = (ann, bob) if by_ann else (bob, ann)
    before = kinds(blocked)

    blocker.block_player(player_id=blocked.id)

    assert (friends(ann), bob.list_invitations()["items"], blocked.list_blocks()["items"]) == ({}, [], [])
    assert ann.find_game(seats=2)["id"] != bob.find_game(seats=2)["id"]
    for attempt in (
        lambda: bob.join_game(invite_code=lobby["invite_code"]),
        lambda: ann.invite_player(lobby, player_id=bob.id),
        lambda: ann.rematch(over),
        lambda: ann.add_friend(player_id=bob.id),
    ):
        with refused("FORBIDDEN") as caught:
            attempt()
        assert "block" not in caught.value.detail
    ann.react(running, emote="HELLO")
    ann.nudge(running)
    assert (heard(bob, running), heard(ann, running), kinds(blocked)) == ([], ["HELLO"], before)
    assert "NUDGED" not in kinds(bob)

    assert [each["id"] for each in blocker.list_blocks()["items"]] == [blocked.id]
    blocker.unblock_player(player_id=blocked.id)
    assert bob.join_game(invite_code=lobby["invite_code"])["status"] == "ACTIVE"


def test_a_parent_can_block_for_a_child_who_cannot_undo_it(ann, bob):
    kid = child_of(ann)
    ann.block_player(player_id=bob.id, child_id=kid.id)

    with refused("FORBIDDEN"):
        kid.unblock_player(player_id=bob.id)
    with refused("FORBIDDEN"):
        kid.join_game(invite_code=bob.create_game(seats=2)["invite_code"])
    for player_id, code in ((ann.id, "INVALID_INPUT"), ("0" * 32, "NOT_FOUND")):
        with refused(code):
            ann.block_player(player_id=player_id)


def test_a_report_is_queued_once(ann, bob, cat):
    game = start(ann, bob)

    for _ in range(2):
        ann.report_player(game, player_id=bob.id, reason="BAD_NAME")
    with refused("INVALID_INPUT", "no seat"):
        ann.report_player(game, player_id=cat.id, reason="OTHER")

    assert [(str(row.reported_id), str(row.game_id)) for row in Report.objects.all()] == [(bob.id, game["id"])]


def rated_game(winner, loser):
    winner.find_game(seats=2, rated=True)
    game = loser.find_game(seats=2, rated=True)
    loser.resign(game)
    for _ in range(2):
        follow_up()
    return game


def test_each_list_is_paged_and_costs_the_same_however_long_it_is(api, ann):
    game = start(ann, bots=["EASY"])

    def add_one_of_each():
        other = api.guest()
        befriend(ann, other)
        rated_game(other, ann)
        other.create_game(seats=2, invite=[ann.id])
        ann.react(game, emote="WOW")
        ann.block_player(player_id=api.guest().id)

    lists = [ann.list_friends, ann.list_invitations, ann.list_blocks, ann.list_head_to_head, ann.list_standings]
    lists += [ann.list_leaderboard, lambda **paging: ann.list_reactions(game, **paging)]

    def costs():
        counted = []
        for read in lists:
            with CaptureQueriesContext(connection) as queries:
                read()
            counted.append(len(queries))
        return counted

    add_one_of_each()
    for_one = costs()
    for _ in range(4):
        add_one_of_each()

    assert costs() == for_one
    for read in lists:
        first = read(limit=3)
        rest = read(limit=3, cursor=first["next"])
        assert (first["items"] + rest["items"], rest["next"]) == (read()["items"], None)


def test_export_holds_my_ties_but_not_other_peoples_secrets_and_deletion_ends_them(ann, bob, cat):
    befriend(ann, bob)
    ann.react(rated_game(ann, bob), emote="THANKS")
    ann.create_game(seats=2, invite=[bob.id])
    cat.block_player(player_id=ann.id)
    cat.report_player(player_id=ann.id, reason="OTHER")

    mine = ann.get_export()
    assert all(mine["player"][part] for part in ("friendships_asked", "invitations_sent", "reactions", "rating"))
    assert cat.id not in str(mine)

    erase.delete_player(ann.id, now=timezone.now())
    assert (friends(bob), bob.list_invitations()["items"], bob.list_head_to_head()["items"]) == ({}, [], [])
    assert [each["player"]["id"] for each in bob.list_leaderboard()["items"]] == [bob.id]
