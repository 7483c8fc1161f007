"""An installed wheel takes over a Postgres database that 1.3.0 wrote, and people play on in their browsers."""

import pytest

from tests.browser.phones import play_to_the_end
from tests.support.clients import OverHttp, Person
from tests.support.installing import a_wheel, install
from tests.support.services import Postgres, Redis, Server, Worker, ohno_of, wait_for
from tests.support.tables import play_turn, start

pytestmark = [pytest.mark.browser, pytest.mark.postgres, pytest.mark.git]


@pytest.fixture
def server(tmp_path, tmp_path_factory):
    """Yield the new release, whose `begun` holds two players and the game that they began on the old one."""
    old, new = ohno_of("f12994b", tmp_path_factory.mktemp("old")), install(a_wheel, tmp_path)
    with Postgres("fsync=off") as postgres, Redis() as redis:
        settings = {"DATABASE_URL": postgres.create_database("ohno"), "REDIS_URL": redis.url, "OHNO_DATA_DIR": tmp_path}
        with Server("--no-background", ohno=old, **settings) as before:
            ann, bob = (Person("rest", OverHttp(before.url)).guest(name) for name in ("Ann", "Bob"))
            game = play_turn(ann, start(ann, bob, bots=["EASY"]))
            assert before.stop() == 0
        with Server("--no-background", ohno=new, cwd=tmp_path / "empty", **settings) as after, Worker(new, **settings):
            after.begun = [each.using(transport=OverHttp(after.url)) for each in (ann, bob)], game
            yield after
            assert "Traceback" not in after.log


def test_a_game_with_a_bot_is_played_to_its_end(phone, server):
    people, game = server.begun
    wait_for(lambda: any(each.get_game(game)["my_turn"] for each in people), what="the bot")
    for each in people:
        each.mark_seen(game)  # Or the recap would lie over the table.

    play_to_the_end(*(phone(each, game) for each in people))

    assert people[0].get_game(game)["status"] == "FINISHED"
