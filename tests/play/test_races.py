"""Many hands on one game at once."""

import threading
from datetime import timedelta
from functools import partial
from uuid import UUID

import pytest
from django.core.management import call_command
from django.db import connection, transaction
from django.utils import timezone

from games.lobby import services as lobby
from games.models import Game, Hand
from games.play import autoplay, outages
from games.writes import locks
from ohno_service.base.models import Heartbeat
from tests.support.races import at_once, committed_api  # noqa: F401
from tests.support.services import wait_for
from tests.support.tables import USUAL, actions, ask, kinds, start

pytestmark = pytest.mark.both_databases


def test_one_move_sent_eight_times_at_once_is_played_once(ann, bob):
    game = start(ann, bob, deck=USUAL)
    tap = {"move": ask(1, "fox"), "expected_version": game["version"], "idempotency_key": "tap"}

    replies = at_once(*(partial(ann.using(style).make_move, game, **tap) for style in ["rest", "graphql"] * 4))

    assert [reply["action"] for reply in replies] == actions(ann, game, after=game["version"]) * 8


def test_of_different_moves_at_one_version_one_is_played_and_the_rest_are_stale(ann, bob):
    game = start(ann, bob, deck=USUAL)

    replies = at_once(*(partial(ann.make_move, game, move=m, expected_version=3) for m in game["legal_moves"]))

    assert replies.count("STALE_VERSION") == len(replies) - 1
    call_command("verify_games")


def test_ten_join_for_the_last_seat_while_the_host_starts(api, ann, bob):
    game = ann.create_game(seats=3)
    bob.join_game(invite_code=game["invite_code"])
    joins = [partial(api.guest().join_game, invite_code=game["invite_code"]) for _ in range(10)]

    *replies, started = at_once(*joins, partial(ann.start_game, game))

    seats = ann.get_game(game)["seats"]
    assert replies.count("GAME_FULL") == 12 - len(seats) >= 9
    assert (started["status"], {seat["hand_count"] + 4 * seat["points"] for seat in seats}) == (
        "ACTIVE",
        {7} if len(seats) == 2 else {5},
    )


def test_one_create_sent_six_times_at_once_makes_one_game(ann):
    replies = at_once(*[partial(ann.create_game, seats=2, idempotency_key="k")] * 6)

    assert {reply["id"] for reply in replies} == {str(Game.objects.get().id)}


def test_the_cap_on_games_holds_against_requests_at_once(ann, monkeypatch):
    monkeypatch.setattr(lobby, "MAX_UNFINISHED_GAMES", 2)

    assert at_once(*[partial(ann.create_game, seats=2)] * 6).count("TOO_MANY_GAMES") == 4


@pytest.mark.parametrize("attempt", range(3))
def test_a_timeout_delivered_five_times_as_the_move_arrives_plays_one_or_the_other(ann, bob, attempt):
    game = start(ann, bob, deck=USUAL, turn_seconds=60)
    timeout = partial(autoplay.advance, UUID(game["id"]), now=timezone.now() + timedelta(seconds=60))

    *_, reply = at_once(*[timeout] * 5, partial(ann.make_move, game, move=ask(1, "bear"), expected_version=3))

    played = {(action["seat"], action["by"]) for action in actions(ann, game, after=3)}
    assert played == {(0, "TIMEOUT" if reply == "STALE_VERSION" else "PLAYER")}
    assert (bob.get_game(game)["my_turn"], kinds(bob).count("YOUR_TURN")) == (True, 1)
    assert kinds(ann).count("TURN_MISSED") == (reply == "STALE_VERSION")


def test_two_workers_coming_back_from_an_outage_move_deadlines_once(ann, bob):
    start(ann, bob)
    before, now = Game.objects.get().deadline, timezone.now()
    Heartbeat.objects.create(name=outages.HEARTBEAT, at=now - timedelta(hours=1))

    at_once(*[partial(autoplay.sweep_clocks, now=now)] * 4)

    assert Game.objects.get().deadline == before + timedelta(hours=1)


@pytest.mark.postgres
def test_whoever_waited_for_the_lock_sees_the_hands_that_were_written_meanwhile(ann, bob):
    game_id, locked = UUID(start(ann, bob)["id"]), threading.Event()

    def someone_waits():
        with connection.cursor() as cursor:
            cursor.execute("SELECT count(*) FROM pg_locks WHERE pg_backend_pid() = ANY(pg_blocking_pids(pid))")
            return cursor.fetchone()[0]

    @transaction.atomic
    def first():
        table = locks.table(game_id)
        locked.set()
        wait_for(someone_waits)
        Hand.objects.update(seen_version=77)
        Game.objects.update(revision=table.game.revision + 1)

    @transaction.atomic
    def second():
        locked.wait()
        return locks.table(game_id).hands[0].seen_version

    assert at_once(first, second) == [None, 77]
