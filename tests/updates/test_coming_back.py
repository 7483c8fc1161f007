"""Catching up after being away: updates in pages, an inbox that reads itself, steady lists and better plans."""

import pytest

from ohno_service.base.models import ServiceState
from ohno_service.updates.models import Feed
from tests.support.clients import refused
from tests.support.clock import sweep, when
from tests.support.people import befriend, child_of
from tests.support.tables import USUAL, actions, ask, deck, play, play_turn, start

pytestmark = pytest.mark.usefixtures("clock")


def news(person, cursor, field):
    return [each[field] for each in person.get_updates(after=cursor)["items"] if each[field]]


def now_for(person):
    return person.get_updates()["cursor"]


def unread(person):
    return [each["kind"] for each in person.list_notifications()["items"] if not each["read"]]


def test_updates_come_in_pages_that_end_with_nothing_missed_or_repeated(ann, bob):
    first = bob.get_updates()
    assert (first["items"], first["next"]) == ([], None)
    games = [start(ann, bob) for _ in range(4)]

    got, page = [], {"next": first["cursor"]}
    while page["next"]:
        page = bob.get_updates(after=page["next"], limit=3)
        got += page["items"]

    expected = games + bob.list_notifications()["items"]
    assert sorted((each["game"] or each["notification"])["id"] for each in got) == sorted(e["id"] for e in expected)
    assert max(len(each["cursor"]) for each in got) < 200
    assert bob.get_updates(after=f" {page['cursor']}\n")["items"] == []


def test_a_bad_foreign_old_or_impossible_cursor_says_to_fetch_again(ann, bob, clock):
    old = now_for(ann)
    start(ann, bob)
    ahead = now_for(ann)
    for cursor in ("junk", "é", "A" * 150, now_for(bob)):
        with refused("INVALID_INPUT", "fetch everything again"):
            ann.get_updates(after=cursor)
    Feed.objects.filter(player_id=ann.id).update(last=0)
    with refused("INVALID_INPUT", "restored from a backup"):
        ann.get_updates(after=ahead)
    clock.jump(days=91)
    with refused("INVALID_INPUT", "too old"):
        ann.get_updates(after=old)


def test_nothing_is_missed_when_the_clock_jumps_forward_and_back(ann, bob, clock):
    game, cursor = start(ann, bob, deck=USUAL), now_for(bob)
    clock.jump(hours=1)
    play(ann, game, ask(1, "fox"))
    cursor = bob.get_updates(after=cursor)["cursor"]
    clock.jump(hours=-1, seconds=5)

    moved = play(ann, game, ask(1, "owl"))["game"]

    assert [each["version"] for each in news(bob, cursor, "game")] == [moved["version"]]


def test_a_game_cannot_be_resumed_past_its_version(ann, bob):
    with refused("STALE_VERSION"):
        actions(ann, start(ann, bob), after=11)


def test_the_host_hears_of_a_refusal_and_a_removed_player_hears_why(ann, bob, cat):
    befriend(ann, bob)
    cursor = now_for(bob)
    lobby = ann.create_game(seats=3, invite=[bob.id])
    (invitation,) = news(bob, cursor, "invitation")
    told = next(each for each in bob.list_notifications()["items"] if each["kind"] == "INVITED")
    assert (told["actor"]["id"], told["invitation_id"]) == (ann.id, invitation["id"])
    assert f"/invitations/{invitation['id']}?as={bob.id}" in told["url"]

    bob.decline_invitation(invitation_id=invitation["id"])
    cat.join_game(invite_code=lobby["invite_code"])
    seated = now_for(cat)
    ann.remove_player(lobby, player_id=cat.id)

    assert news(bob, cursor, "gone_invitation_id") == [invitation["id"]]
    assert ("INVITED" in unread(bob), "INVITATION_DECLINED" in unread(ann)) == (False, True)
    assert (news(cat, seated, "gone_game_id"), unread(cat)) == ([lobby["id"]], ["REMOVED_FROM_LOBBY"])


def test_a_parent_is_told_which_child_waits_until_they_answer(ann, bob):
    kit = child_of(ann)
    kit.add_friend(friend_code=bob.get_friend_code()["code"])
    (told,) = ann.list_notifications()["items"]
    assert (told["kind"], told["child_id"], told["actor"]["id"]) == ("APPROVAL_NEEDED", kit.id, bob.id)

    ann.approve_friend(child_id=kit.id, player_id=bob.id)

    assert unread(ann) == []


def test_a_turn_that_is_played_is_read_and_other_devices_hear_of_it(ann, bob, clock):
    game = start(ann, bob, deck=USUAL)
    for _ in range(4):
        play_turn(ann, game)
        clock.jump(seconds=1)
        cursor = now_for(bob)
        assert unread(bob).count("YOUR_TURN") == 1
        play_turn(bob, game)
        assert [each["unread"] for each in news(bob, cursor, "read")] == [0]

    assert bob.get_home()["unread_notifications"] == 0


def test_the_operators_notice_is_an_update_when_it_goes_up_and_when_it_comes_down(ann):
    for text in ("Back at nine", ""):
        cursor = now_for(ann)
        ServiceState.objects.update_or_create(id=1, defaults={"maintenance_notice": text})
        assert news(ann, cursor, "notice") == [{"text": text or None}]


def test_a_reaction_waits_on_home_until_its_game_is_seen(ann, bob):
    game = start(ann, bob)
    ann.react(game, emote="WOW")
    assert [each["emote"] for each in bob.get_home()["unseen_reactions"]] == ["WOW"]
    bob.mark_seen(game)
    assert bob.get_home()["unseen_reactions"] == []


def test_in_created_order_a_move_between_two_pages_skips_no_game(ann, bob, clock):
    games = []
    for _ in range(4):
        games.append(start(bob, ann, deck=USUAL))
        clock.jump(seconds=1)
    first = ann.list_games(order="CREATED", limit=2)
    play_turn(bob, games[0])

    second = ann.list_games(order="CREATED", limit=2, cursor=first["next"])

    assert [each["id"] for each in first["items"] + second["items"]] == [each["id"] for each in reversed(games)]


def test_ended_games_are_the_finished_and_the_cancelled(ann, bob, clock):
    start(ann, bob, turn_seconds=None)
    ann.create_game(seats=2)
    bob.resign(start(ann, bob))
    clock.run(days=15)

    for order in ("URGENT", "CREATED"):
        assert {each["status"] for each in ann.list_games(ended=True, order=order)["items"]} == {
            "FINISHED",
            "CANCELLED",
        }
        assert [each["status"] for each in ann.list_games(ended=False, order=order)["items"]] == ["ACTIVE"]


def test_more_time_after_the_reminder_brings_one_more(ann, bob, clock):
    game = start(ann, bob, deck=USUAL)
    clock.run(hours=20)
    bob.give_time(game)
    clock.run(hours=20)
    assert unread(ann).count("TURN_REMINDER") <= 1
    before = [each["id"] for each in ann.list_notifications()["items"]]

    clock.run(hours=7)

    assert [each["kind"] for each in ann.list_notifications()["items"] if each["id"] not in before] == ["TURN_REMINDER"]


def test_an_opponent_knows_of_quiet_hours_before_they_begin(ann, bob):
    ann.update_me(quiet_hours={"start": "20:00", "end": "07:00"})
    pause = bob.get_game(start(ann, bob, deck=USUAL))["next_pause"]
    assert (when(pause["start"]).hour, when(pause["end"]).hour) == (20, 7)


@pytest.mark.parametrize(("sure", "asked"), [(True, ["FOX", "BEAR"]), (False, ["BEAR"])])
def test_a_sure_move_goes_first_and_uses_none_of_the_plan(ann, bob, sure, asked):
    hands = "owl owl bear bear frog lion tiger", "fox fox panda panda zebra zebra monkey"
    game = start(ann, bob, deck=deck(*hands, pile="penguin giraffe fox elephant penguin"))
    play(ann, game, ask(1, "lion"))
    play(bob, game, ask(0, "fox"))
    play(ann, game, ask(1, "lion"))  # She draws a fox, and knows that he holds one.
    ann.set_plan(game, moves=[ask(1, "bear"), ask(1, "frog")], sure_moves_first=sure)

    passed = play(bob, game, ask(0, "panda"))["game"]
    sweep()

    played = actions(ann, game, passed["version"])
    assert [(each["by"], each["move"]["card"]) for each in played] == [("PLAN", card) for card in asked]
    assert [move["card"] for move in ann.get_game(game)["plan"]] == ["FROG"]


@pytest.mark.parametrize(("planned", "asked"), [("fox bear", ["FOX", "BEAR"]), ("fox", ["FOX"]), ("fox fox", ["FOX"])])
def test_a_plan_with_sure_moves_never_asks_for_what_it_has_just_taken(ann, bob, planned, asked):
    hands = "owl owl bear bear frog lion tiger", "fox fox panda panda zebra zebra monkey"
    game = start(ann, bob, deck=deck(*hands, pile="penguin giraffe fox elephant penguin"))
    play(ann, game, ask(1, "lion"))
    play(bob, game, ask(0, "fox"))
    play(ann, game, ask(1, "lion"))  # She draws a fox, and knows that he holds one.
    ann.set_plan(game, moves=[ask(1, card) for card in planned.split()], sure_moves_first=True)

    passed = play(bob, game, ask(0, "panda"))["game"]
    sweep()

    assert [each["move"]["card"] for each in actions(ann, game, passed["version"])] == asked
    assert (ann.get_game(game)["plan"], ann.get_game(game)["my_turn"]) == ([], asked == ["FOX"])


def test_the_suggestion_is_a_plan_and_both_need_hints(ann, bob):
    game = start(ann, bob, deck=USUAL)
    moves = bob.get_suggested_plan(game, length=4)["moves"]
    assert bob.set_plan(game, moves=moves, sure_moves_first=True)["plan"] == moves
    assert len({each["card"] for each in moves}) == 4
    with refused("INVALID_INPUT"):
        bob.get_suggested_plan(game, length=21)

    strict = start(ann, bob, deck=USUAL, rules={"hints": False})
    with refused("FORBIDDEN"):
        bob.get_suggested_plan(strict)
    with refused("FORBIDDEN"):
        bob.set_plan(strict, moves=[ask(0, "fox")], sure_moves_first=True)
