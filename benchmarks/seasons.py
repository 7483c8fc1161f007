"""Dealing a round for a full group, what other players' moves suffer meanwhile, and the cost of reading standings."""

import asyncio
import statistics
import time
from collections.abc import Callable
from functools import partial
from random import Random
from typing import Any

from benchmarks import bystanders, load, rig
from benchmarks.every_write import Writer
from benchmarks.meter import Meter
from benchmarks.rig import Rig
from tests.support.services import Server, Worker, wait_for

PUPILS = 199
READS = 200
# Nobody has to play for a round to end: its games are cancelled in the database, and the season is made due.
END_GAMES = """WITH ended AS (UPDATE games_game SET status = 'CANCELLED', cancel_reason = 'BY_STAFF', caller = NULL,
        due_at = NULL, due_for = '', ended_at = now(), end_noted = true WHERE season_id = %s AND ended_at IS NULL)
    UPDATE seasons_season SET due_at = now() WHERE id = %s"""


def run(on: Rig) -> None:
    settings = on.deployment()
    database = settings["DATABASE_URL"]
    with Server("--no-background", **settings) as server:
        meter = Meter(on, server)
        teacher, group = full_group(meter, database)
        with Worker(**settings):
            _start(teacher, database, group, {})  # Warms both processes up.
            _cancel(teacher, database, group)
            rows = [["Nothing", *asyncio.run(_meanwhile(server.url, partial(time.sleep, 3)))]]
            for terms in ({}, {"pairing": "SWISS"}, {"table_size": 4}):
                start = partial(_start, teacher, database, group, terms)
                rows.append([f"Round 1 for 200, {terms or 'as usual'}", *asyncio.run(_meanwhile(server.url, start))])
                _cancel(teacher, database, group)

        season, reads = teacher("POST /groups/{}/seasons", group, rounds=21, pairing="SWISS")["id"], {}
        for last in (2, 20):
            with Worker(**settings):
                _wait_for_the_deal(database)
                while (number := teacher("GET /seasons/{}", season)["round"]) <= last:
                    deal = partial(_next_round, database, season, number + 1)
                    if number == 20:
                        rows.append(["Round 21, Swiss, by a worker", *asyncio.run(_meanwhile(server.url, deal))])
                    else:
                        deal()
            rig.query(database, "ANALYZE")
            before = meter.cpu()
            for _ in range(READS):
                teacher("GET /seasons/{}", season)
            reads[last] = 1000 * (meter.cpu() - before) / READS
    rig.show("Dealing", ["During", "Seconds", "Another family's median move, ms", "Their slowest"], rows)
    costs: list[list[object]] = [[last, cost, cost / reads[2]] for last, cost in reads.items()]
    rig.show("Reading the standings of 200", ["Rounds counted", "CPU ms", "Ratio"], costs)


def full_group(meter: Meter, database: str) -> tuple[Writer, str]:
    """Return a teacher, and the id of her group of 200."""
    teacher, player_id = Writer(meter, "none").guest()
    rig.query(database, "UPDATE players_player SET vouched = true WHERE id = %s", player_id)
    group = teacher("POST /groups", name="School")["id"]
    teacher("POST /groups/{}/pupils", group, names=[f"Pupil {number}" for number in range(PUPILS)])
    return teacher, group


def _start(teacher: Writer, database: str, group: str, terms: dict[str, Any]) -> None:
    teacher("POST /groups/{}/seasons", group, rounds=2, **terms)
    _wait_for_the_deal(database)


def _wait_for_the_deal(database: str) -> None:
    wait_for(lambda: not rig.query(database, "SELECT 1 FROM seasons_sitting WHERE game_id IS NULL"))


def _cancel(teacher: Writer, database: str, group: str) -> None:
    teacher("DELETE /seasons/{}", teacher("GET /groups/{}/seasons", group)["items"][0]["id"])
    wait_for(lambda: not rig.query(database, "SELECT 1 FROM seasons_season WHERE due_at IS NOT NULL"))


def _next_round(database: str, season: str, number: int) -> None:
    dealt = "SELECT count(*) = 100 FROM seasons_sitting WHERE season_id = %s AND round = %s AND game_id IS NOT NULL"
    rig.query(database, END_GAMES, season, season)
    wait_for(lambda: rig.query(database, dealt, season, number) == [(True,)])


async def _meanwhile(url: str, work: Callable[[], object]) -> list[float]:
    async with load.client(url) as family:
        games = [await family.deal(Random(seed)) for seed in range(8)]
        family.seconds.clear()
        moving, started = asyncio.create_task(bystanders.keep_moving(family, games)), time.perf_counter()
        await asyncio.to_thread(work)
        seconds = time.perf_counter() - started
        moving.cancel()
    return [seconds, 1000 * statistics.median(family.seconds), 1000 * max(family.seconds)]
