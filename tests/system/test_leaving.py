"""Deletions and merges that meet a live worker, and each other, on Postgres."""

import os
import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from random import Random

import psycopg
import pytest

from ohno_service.flows import links
from players.accounts.models import Player
from tests.families.test_contact_machine import MAY_POINT_AT_THE_DELETED
from tests.support.clients import OverHttp, Person
from tests.support.races import at_once
from tests.support.services import Server, wait_for
from tests.support.tables import start

pytestmark = [pytest.mark.full, pytest.mark.postgres, pytest.mark.slow, pytest.mark.timeout(600)]

ROUNDS = int(os.environ.get("OHNO_LEAVING_ROUNDS", "48"))


def leave(server, number):
    """A player with alerts on their way is deleted or merged, while their opponent reacts, resigns or leaves too."""
    api = Person(["rest", "graphql"][number % 2], OverHttp(server.url))
    leaver, other = api.guest("Leaver"), api.guest("Other")
    for person in (leaver, other):
        person.register_push_address(channel="EXPO", token=f"ExpoPushToken[{person.id}]")
    if number % 3:
        go = leaver.delete_me
    else:
        go = partial(leaver.pair_device, code=api.guest("Heir").create_my_pairing_code()["code"])
    games = [start(leaver, other) for _ in range(3)]
    time.sleep(Random(number).random() * 0.3)
    meanwhile = other.delete_me if number % 4 == 1 else partial(other.resign, games[1])

    gone, *rest = at_once(go, meanwhile, partial(other.react, games[0], emote="WOW"))

    assert not isinstance(gone, str), gone
    assert not {"INTERNAL", "UNAVAILABLE"} & {each for each in rest if isinstance(each, str)}


def test_many_deletions_and_merges_give_no_error_and_leave_nothing(deployment):
    with Server(**deployment) as server, psycopg.connect(deployment["DATABASE_URL"], autocommit=True) as database:
        with ThreadPoolExecutor(3) as threads:
            list(threads.map(partial(leave, server), range(ROUNDS)))
        wait_for(lambda: not database.execute("SELECT 1 FROM players_departure").fetchall())

        columns = [links.field(link) for link in links.every() - MAY_POINT_AT_THE_DELETED]
        left = [
            column
            for column in columns
            if column.related_model is Player
            and database.execute(
                f"SELECT 1 FROM {column.model._meta.db_table} t JOIN players_player p ON p.id = t.{column.column} "
                "WHERE p.deleted_at IS NOT NULL"
            ).fetchall()
        ]
        assert left == []
        assert database.execute("SELECT count(*) FROM notifications_attempt").fetchone()[0] > ROUNDS
        assert "Traceback" not in server.log
