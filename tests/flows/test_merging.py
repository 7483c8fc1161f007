"""A guest who signs in to an account that exists brings their games."""

from datetime import timedelta
from uuid import UUID

from django.core.management import call_command
from django.utils import timezone

from games.play import handover
from ohno_service.flows import departures
from players.accounts.models import Departure, Player
from players.notifications.models import PushAddress
from tests.support.clients import refused
from tests.support.clock import when
from tests.support.families import adult, sign_in
from tests.support.people import befriend
from tests.support.tables import USUAL, ask, kinds, play, play_out, start

MUM = "mum@example.com"


def game_ids(person):
    return {game["id"] for game in person.list_games()["items"]}


def test_running_waiting_and_finished_games_come_along_with_hand_and_inbox(mum, ann, bob):
    over, running, lobby = start(ann, bob), start(ann, bob, deck=USUAL), ann.create_game(seats=3)
    bob.resign(over)
    ann.register_push_address(channel="EXPO", token="ExponentPushToken[ann]")
    inbox = kinds(ann)

    phone = sign_in(ann, MUM)

    assert (phone.id, game_ids(mum)) == (mum.id, {over["id"], running["id"], lobby["id"]})
    assert (mum.get_game(running)["hand"], mum.get_game(running)["version"]) == (running["hand"], running["version"])
    assert bob.get_game(running)["seats"][0]["player"]["display_name"] == "Mum"
    assert (mum.get_game(lobby)["host_id"], kinds(mum)) == (mum.id, inbox)
    assert (phone.get_push_address()["channel"], PushAddress.objects.count()) == ("EXPO", 1)
    with refused("UNAUTHENTICATED"):
        ann.get_me()
    assert play_out([phone, bob], running)["status"] == "FINISHED"
    call_command("verify_games")


def test_a_move_retried_after_signing_in_is_not_played_twice(mum, ann, bob):
    game = start(ann, bob, deck=USUAL, idempotency_key="same")
    mum.create_game(seats=2, idempotency_key="same")
    first = play(ann, game, ask(1, "fox"), idempotency_key="k")

    again = sign_in(ann, MUM).make_move(game, move=ask(1, "fox"), expected_version=game["version"], idempotency_key="k")

    assert again["action"] == first["action"]


def test_a_running_clock_takes_on_the_accounts_quiet_hours(clock, mum, ann, bob):
    mum.update_me(quiet_hours={"start": "21:00", "end": "23:00"})
    game = start(ann, bob)

    later = when(sign_in(ann, MUM).get_game(game)["deadline"]) - when(game["deadline"])

    assert later == timedelta(hours=2)


def test_where_both_sit_at_one_table_the_guest_leaves_and_nobody_sees_two_hands(mum, ann, bob):
    running, duel, lobby = start(ann, mum, bob), start(ann, mum), ann.create_game(seats=3)
    mum.join_game(invite_code=lobby["invite_code"])
    own_hand = mum.get_game(running)["hand"]

    sign_in(ann, MUM)

    running, duel, lobby = map(mum.get_game, (running, duel, lobby))
    assert [seat["status"] for seat in running["seats"]] == ["RESIGNED", "PLAYING", "PLAYING"]
    assert (running["status"], running["my_seat"], running["hand"]) == ("ACTIVE", 1, own_hand)
    assert duel["result"]["winner_seat"] == duel["my_seat"]
    assert (lobby["status"], lobby["host_id"], len(lobby["seats"])) == ("WAITING", mum.id, 1)
    assert not Departure.objects.exists()


def test_two_accounts_are_never_merged(api, mum):
    dad = adult(api, "Dad")
    game = dad.create_game(seats=2)

    assert sign_in(dad, MUM).id == mum.id
    assert sign_in(dad, "new@example.com").id not in (dad.id, mum.id)
    assert (game_ids(mum), game_ids(dad)) == (set(), {game["id"]})


def test_a_guest_is_not_merged_into_a_suspended_player(mum, ann):
    game = ann.create_game(seats=2)
    Player.objects.filter(id=mum.id).update(suspended_at=timezone.now())

    assert sign_in(ann, MUM).id == mum.id
    assert game_ids(ann) == {game["id"]}


def test_the_background_work_brings_the_games_that_the_request_left(clock, mum, ann, bob, monkeypatch):
    games = {start(ann, bob)["id"] for _ in range(3)}
    monkeypatch.setattr(departures, "GAMES_AT_ONCE", 1)

    sign_in(ann, MUM)
    assert len(game_ids(mum)) == 1
    while departures.settle_due(now=clock.now):
        pass

    assert game_ids(mum) == games


def test_games_on_their_way_to_a_deleted_account_are_resigned(clock, mum, ann, bob):
    game = start(ann, bob)
    mum.delete_me()

    handover.hand_over(*(UUID(each) for each in (game["id"], ann.id, mum.id)), now=clock.now)

    assert bob.get_game(game)["result"]["end_reason"] == "RESIGNED"


def test_friends_and_blocks_come_along_without_doubles_or_a_tie_to_oneself(api, mum, ann, bob, cat):
    dan = api.guest("Dan")
    for one, other in [(ann, bob), (bob, mum), (ann, mum), (cat, ann)]:
        befriend(one, other)
    ann.block_player(player_id=dan.id)

    sign_in(ann, MUM)

    assert sorted(each["player"]["id"] for each in mum.list_friends()["items"]) == sorted([bob.id, cat.id])
    assert [each["id"] for each in mum.list_blocks()["items"]] == [dan.id]
