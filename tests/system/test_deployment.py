"""Several real processes on Postgres, Redis and Celery, with each of them taken away in turn."""

import signal
from collections import Counter
from contextlib import ExitStack
from datetime import UTC, datetime
from functools import partial
from itertools import islice

import psycopg
import pytest

from tests.support.clients import OverHttp, Person, refused
from tests.support.clock import when
from tests.support.races import at_once
from tests.support.services import PgBouncer, Server, Worker, is_alive, wait_for
from tests.support.streams import follow
from tests.support.tables import USUAL, actions, ask, kinds, play, play_turn, start

pytestmark = pytest.mark.postgres


def start_together(stack, *processes):
    for process in processes:
        stack.callback(process.start().kill)
    return [process.wait() for process in processes]


def test_a_deadline_fires_once_after_everything_was_killed_and_redis_emptied(deployment, own_postgres, own_redis):
    deployment["DATABASE_URL"] = own_postgres.create_database("never_migrated")
    with ExitStack() as stack:
        # All at once, against an empty database. Each `serve` has a Celery worker of its own.
        one, two = start_together(stack, Server(**deployment), Server(**deployment))
        api = Person("graphql", OverHttp(one.url))
        ann, bob = api.guest("Ann"), api.guest("Bob").using("rest", OverHttp(two.url))

        with_bot = start(ann, bots=["NORMAL"], deck=USUAL)
        play(ann, with_bot, ask(1, "bear"))
        wait_for(lambda: ann.get_game(with_bot)["my_turn"], what="the bot")

        games = [start(ann, bob, deck=USUAL, turn_seconds=6) for _ in range(5)]
        for process in (one, two, own_redis):
            process.kill()
        wait_for(lambda: datetime.now(UTC) > when(games[-1]["deadline"]))
        start_together(stack, own_redis, one, two)

        wait_for(lambda: all(bob.get_game(game)["version"] > game["version"] for game in games), what="timeouts")
        for game in games:
            wait_for(lambda game=game: bob.get_game(game)["my_turn"])
            bob.resign(game)
            assert {(a["seat"], a["by"]) for a in actions(bob, game) if a["move"]} == {(0, "TIMEOUT")}
        assert (kinds(ann).count("TURN_MISSED"), kinds(bob).count("TURN_MISSED")) == (5, 0)

        family = one.family() + two.family()
        assert (one.stop(), two.stop()) == (0, 0)
        assert not any(map(is_alive, family))
        assert "Traceback" not in one.log + two.log


@pytest.mark.pgbouncer
def test_it_starts_and_plays_behind_pgbouncer(deployment, own_postgres):
    with ExitStack() as stack:
        deployment["DATABASE_URL"] = own_postgres.create_database("pooled")
        pooled = stack.enter_context(PgBouncer(own_postgres)).url("pooled")
        settings = {**deployment, "DATABASE_URL": pooled, "OHNO_PREPARED_STATEMENTS": "off"}
        one, two = start_together(stack, Server(**settings), Server("--no-background", **settings))
        ann = Person("rest", OverHttp(one.url)).guest("Ann")

        game = start(ann, bots=["NORMAL"], deck=USUAL)
        play(ann.using("graphql", OverHttp(two.url)), game, ask(1, "bear"))
        wait_for(lambda: ann.get_game(game)["my_turn"], what="the bot")

        with psycopg.connect(deployment["DATABASE_URL"]) as direct:
            assert not direct.execute("SELECT 1 FROM pg_locks WHERE locktype = 'advisory'").fetchall()
        assert "Traceback" not in one.log + two.log


@pytest.mark.full
def test_play_and_streams_carry_on_without_redis_and_postgres_down_is_a_503(deployment, own_postgres, own_redis):
    with ExitStack() as stack:
        one, two, worker = start_together(
            stack,
            Server("--no-background", **deployment),
            Server("--no-background", **deployment),
            Worker(**deployment),
        )
        api = Person("rest", OverHttp(one.url))
        ann, bob = api.guest("Ann"), api.guest("Bob").using("graphql", OverHttp(two.url))
        game, with_bot = start(ann, bob, deck=USUAL), start(ann, bots=["EASY"], deck=USUAL)

        with follow(bob, game, after=game["version"]) as updates, follow(bob.using("rest"), game) as events:
            first = play(ann, game, ask(1, "fox"))["action"]
            assert next(updates)["action"] == first
            assert list(islice(events, first["number"]))[-1]["action"] == first

            own_redis.kill()
            second = play(ann, game, ask(1, "owl"))["action"]
            assert not play_turn(ann, with_bot)["my_turn"]
            assert one.is_ready()
            assert next(updates)["action"] == next(events)["action"] == second
            with psycopg.connect(deployment["DATABASE_URL"]) as connection:
                held = "SELECT count(*) FROM pg_stat_activity WHERE state = 'idle in transaction'"
                assert connection.execute(held).fetchone() == (0,)

            own_redis.start().wait()
            wait_for(lambda: ann.get_game(with_bot)["my_turn"], what="the bot to catch up")

            own_postgres.stop(signal.SIGINT)
            try:
                for person in (ann, bob):
                    with refused("UNAVAILABLE") as caught:
                        person.get_game(game)
                    assert caught.value.status == 503
                assert api.send("GET", "/readyz").headers["Retry-After"]
                assert api.send("GET", "/healthz").status_code == 200
                page = api.send("GET", "/admin/", headers={"Cookie": f"sessionid={'a' * 32}"})
                assert (page.status_code, "The database does not answer" in page.text) == (503, True)
            finally:
                own_postgres.start().wait()
            one.wait()
            third = play(ann, game, ask(1, "bear"))["action"]
            assert next(updates)["action"]["number"] == third["number"]

        play_turn(ann, with_bot)
        wait_for(lambda: (now := ann.get_game(with_bot))["my_turn"] or now["result"], what="the worker to recover")
        assert worker.stop() == 0


@pytest.mark.full
def test_a_read_only_postgres_gives_503_and_play_goes_on_once_it_takes_writes(deployment, own_postgres):
    def set_read_only(value):
        with psycopg.connect(
            own_postgres.url(), autocommit=True, options="-c default_transaction_read_only=off"
        ) as own:
            own.execute(f"ALTER SYSTEM SET default_transaction_read_only = {value}")
            own.execute("SELECT pg_reload_conf()")

    with Server("--no-background", **deployment) as server:
        api = Person("rest", OverHttp(server.url))
        ann = api.guest("Ann")
        game = start(ann, api.guest("Bob"), deck=USUAL)
        try:
            set_read_only("on")
            wait_for(lambda: api.send("GET", "/readyz").status_code == 503)
            for style in ("rest", "graphql"):
                with refused("UNAVAILABLE") as caught:
                    play(ann.using(style), game, ask(1, "fox"))
                assert caught.value.status == 503
        finally:
            set_read_only("off")
        server.wait()
        assert play(ann, game, ask(1, "fox"))["action"]["number"] == game["version"] + 1
        assert "Traceback" not in server.log


def test_twenty_seekers_at_one_instant_on_two_processes_fill_exactly_ten_tables(deployment):
    with ExitStack() as stack:
        servers = start_together(stack, *(Server("--no-background", **deployment) for _ in range(2)))
        seekers = [Person("rest", OverHttp(server.url)).guest() for server in servers for _ in range(10)]

        games = at_once(*(partial(seeker.find_game, seats=2) for seeker in seekers))

        assert list(Counter(game["id"] for game in games).values()) == [2] * 10
        assert {seeker.get_game(game)["status"] for seeker, game in zip(seekers, games, strict=True)} == {"ACTIVE"}


@pytest.mark.full
def test_machines_with_different_secret_keys_are_told(deployment, tmp_path):
    with Server("--no-background", **deployment) as first:
        assert "OHNO_SECRET_KEY" not in first.log
    with Server("--no-background", "--workers", 2, **deployment | {"OHNO_DATA_DIR": tmp_path / "other"}) as second:
        assert "OHNO_SECRET_KEY differs" in second.log
        family = second.family()
        assert second.stop() == 0
        wait_for(lambda: not any(map(is_alive, family)))
