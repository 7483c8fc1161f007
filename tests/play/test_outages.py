"""Nobody loses a turn while no web process runs, or while the disk is full."""

from contextlib import contextmanager
from datetime import timedelta

import pytest
from django.db import connection

from games.play import outages
from ohno_service.base import disk, redis_client
from ohno_service.management import checkup
from ohno_service.staff.models import Role
from tests.dashboard.desk import Desk
from tests.support.clients import Person, refused
from tests.support.clock import sweep, when
from tests.support.tables import kinds, start


def run(clock, minutes, *, web):
    for _ in range(minutes):
        clock.jump(minutes=1)
        if web:
            outages.note_web_process(now=clock.now)
        sweep()


def test_clocks_stand_still_while_only_the_workers_run(clock, ann, bob):
    game = start(ann, bob, turn_seconds=1200)
    run(clock, 2, web=True)

    run(clock, 60, web=False)

    assert when(ann.get_game(game)["deadline"]) - when(game["deadline"]) == timedelta(minutes=60)
    run(clock, 19, web=True)
    assert "TURN_MISSED" in kinds(ann)


def test_a_time_with_neither_workers_nor_web_is_given_back_once(clock, ann, bob):
    game = start(ann, bob)
    run(clock, 1, web=True)

    clock.jump(hours=1)
    sweep(), run(clock, 1, web=False)

    assert when(ann.get_game(game)["deadline"]) - when(game["deadline"]) == timedelta(hours=1)


@contextmanager
def full_disk():
    """Have the database itself refuse new players as it does on a full disk. The drill fills a real one."""
    if connection.vendor == "sqlite":
        fill, free = "PRAGMA max_page_count = 1", "PRAGMA max_page_count = 1000000"
    else:
        fill = """CREATE FUNCTION no_room() RETURNS trigger AS $$ BEGIN RAISE disk_full; END $$ LANGUAGE plpgsql;
            CREATE TRIGGER no_room BEFORE INSERT ON players_player EXECUTE FUNCTION no_room()"""
        free = "DROP FUNCTION no_room CASCADE"
    connection.cursor().execute(fill)
    try:
        yield
    finally:
        connection.cursor().execute(free)
        redis_client.attempt(lambda client: client.delete(disk._KEY))
        disk._failed_at = -float("inf")


@pytest.mark.both_databases
def test_a_full_disk_is_named_everywhere_and_costs_nobody_a_turn(transactional_db, clock, settings, caplog):
    settings.REQUIRE_SECOND_FACTOR, api = False, Person("rest")
    desk, ann = Desk.of("sam", Role.VIEWER), api.guest("Ann")
    game = start(ann, api.guest("Bob"), turn_seconds=60)
    sweep()

    with full_disk():
        with refused("UNAVAILABLE", "Disk full"):
            for _ in range(5000):  # SQLite first uses up the room in the pages that it has.
                api.guest("Cat")
        clock.jump(minutes=2)
        sweep()
        assert (api.send("GET", "/readyz").status_code, "Disk full" in caplog.text) == (503, True)
        assert "Disk full" in desk.read("/admin/")
        assert [each.topic for each in checkup.findings(now=clock.now) if each.verdict == "FIX"] == ["Disk"]
    sweep()

    assert (api.send("GET", "/readyz").status_code, "TURN_MISSED" in kinds(ann)) == (200, False)
    assert when(ann.get_game(game)["deadline"]) - when(game["deadline"]) == timedelta(minutes=2)
