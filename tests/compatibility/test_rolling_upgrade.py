"""A process of 1.2.0 and one of today's serve the same players from one database, as in a rolling upgrade."""

from datetime import UTC, datetime, timedelta
from itertools import cycle
from random import Random

import pytest

from tests.support.clients import OverHttp, Person
from tests.support.people import befriend, matched
from tests.support.services import Postgres, Process, Redis, Server, Worker, clean_environment, ohno_of, wait_for
from tests.support.tables import play_turn, start

pytestmark = [pytest.mark.postgres, pytest.mark.git, pytest.mark.slow]

COMMIT = "171be86"


@pytest.fixture(scope="module")
def both(tmp_path_factory):
    folder = tmp_path_factory.mktemp("old")
    with Postgres("fsync=off") as postgres, Redis() as redis:
        settings = {"DATABASE_URL": postgres.create_database("ohno"), "REDIS_URL": redis.url, "OHNO_DATA_DIR": folder}
        old_ohno, settings = ohno_of(COMMIT, folder), settings | {"OHNO_RATE_LIMITS": "off"}
        with Server("--no-background", ohno=old_ohno, **settings) as old, Server("--no-background", **settings) as new:
            workers = [Process([*old_ohno, "worker"], env=clean_environment(**settings)), Worker(**settings)]
            yield [OverHttp(old.url), OverHttp(new.url)], workers
            assert "Traceback" not in old.log + new.log


@pytest.fixture
def sides(both):
    return both[0]


@pytest.fixture
def api(sides):
    return Person("rest", sides[0])


@pytest.mark.parametrize("writes_at", [0, 1], ids=["old", "new"])
def test_an_app_that_follows_through_either_misses_nothing_that_either_writes(sides, ann, bob, writes_at):
    ann, readers = ann.using(transport=sides[writes_at]), cycle(bob.using(transport=each) for each in sides)
    cursor, games, inbox = bob.get_updates()["cursor"], {}, {}

    def catch_up():
        nonlocal cursor
        page = (reader := next(readers)).get_updates(after=cursor)
        for update in page["items"]:
            games.update({game["id"]: game for game in filter(None, [update["game"]])})
            if entry := update["notification"]:
                assert inbox.setdefault(entry["id"], entry["read"]) == entry["read"]
            inbox.update(dict.fromkeys((update["read"] or {"ids": []})["ids"], True))
        cursor = page["cursor"]
        for game in reader.list_games()["items"]:
            assert all(games[game["id"]][name] == game[name] for name in ("version", "deadline", "seats"))
        assert inbox == {each["id"]: each["read"] for each in reader.list_notifications()["items"]}

    befriend(ann, bob)
    game = start(ann, bob)
    for turn in range(4):
        ann.update_me(display_name=f"Ann {turn}")
        catch_up()
        ann.start_vacation(until=(datetime.now(UTC) + timedelta(days=turn + 1)).isoformat())
        catch_up()
        for person in (ann, bob.using(transport=sides[writes_at])):
            play_turn(person, game, Random(turn))
            catch_up()
        catch_up()


@pytest.mark.parametrize("first", [0, 1], ids=["old", "new"])
def test_a_keyed_write_and_an_unsubscribe_of_one_hold_for_the_other(sides, ann, bob, first):
    one, other = (ann.using(transport=each) for each in (sides[first], sides[1 - first]))
    game = start(ann, bob)
    said = one.react(game, emote="WOW", idempotency_key="k")
    one.set_alert_preferences(changes=[{"enabled": False}])

    assert other.react(game, emote="WOW", idempotency_key="k") == said
    assert not any(each["enabled"] for each in other.list_alert_preferences()["items"])


def test_a_game_that_either_ends_is_rated_once_by_either_worker(both, sides, ann, bob):
    ended = 0
    for worker in both[1]:
        with worker:
            for side in sides:
                bob.using(transport=side).resign(matched(ann.using(transport=side), bob, rated=True))
            ended += len(sides)
            wait_for(lambda: ann.get_rating()["games"] >= ended)  # noqa: B023

    assert ann.get_rating()["games"] == ended
