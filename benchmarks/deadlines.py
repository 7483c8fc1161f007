"""Ten thousand deadlines in one second, with one worker and with two, while people go on moving."""

import asyncio
import time
from contextlib import ExitStack
from random import Random

from benchmarks import load, rig, seeding
from benchmarks.rig import Rig
from tests.support.services import Server, Worker, wait_for

DEADLINES = 10_000
ROUNDS = 3
MOVES_PER_SECOND = 10
FALL_DUE = """UPDATE games_game SET deadline = now(), due_at = now(), remind_at = NULL WHERE turn_seconds = 86400"""
LEFT = "SELECT count(*) FROM games_game WHERE due_for = 'CLOCK' AND due_at < now() + interval '1 minute'"
# For each game: missed turns, the seats that the clock played for, and TURN_MISSED entries.
ONCE = """SELECT count(*) FROM games_game g WHERE timeouts = 1
    AND (SELECT count(DISTINCT seat) FROM games_action WHERE game_id = g.id AND by = 'TIMEOUT') = 1
    AND (SELECT count(*) FROM notifications_notification WHERE game_id = g.id AND kind = 'TURN_MISSED') = 1"""


def run(on: Rig) -> None:
    ready = seeding.filled(on, seeding.seed(on, running_share=1), DEADLINES)
    rig.query(ready["DATABASE_URL"], "UPDATE notifications_notification SET dispatch_at = NULL")
    rounds = [{count: _drain(on, seeding.name_of(ready), count) for count in (1, 2)} for _ in range(ROUNDS)]
    found = {count: rig.medians([each[count] for each in rounds]) for count in (1, 2)}
    rig.show(f"{DEADLINES:,} deadlines", ["Workers", *found[1]], [[n, *each.values()] for n, each in found.items()])
    faster = rig.medians([{"": each[1]["Seconds"] / each[2]["Seconds"]} for each in rounds])[""]
    print(f"\nEach was played once. Two workers were {faster:.2f} times as fast as one.")


def _drain(on: Rig, template: str, count: int) -> dict[str, float]:
    settings = on.deployment(template)
    url, workers = settings["DATABASE_URL"], [Worker(**settings) for _ in range(count)]
    with ExitStack() as stack:
        for worker in workers:
            stack.enter_context(worker)
        server = stack.enter_context(Server("--no-background", **settings))
        wait_for(lambda: rig.query(url, "SELECT 1 FROM base_heartbeat WHERE name = 'clocks'"))
        time.sleep(3)  # For the slower of two workers.
        before = sum(map(rig.cpu_seconds, workers)), rig.cpu_seconds(on.postgres)
        seconds, waits = asyncio.run(_move_meanwhile(server.url, url))
        spent = sum(map(rig.cpu_seconds, workers)) - before[0], rig.cpu_seconds(on.postgres) - before[1]
    assert rig.query(url, ONCE) == [(DEADLINES,)]
    rig.query(on.postgres.url(), f"DROP DATABASE {seeding.name_of(settings)} WITH (FORCE)")
    return {
        "Seconds": seconds,
        "Worker CPU ms each": 1000 * spent[0] / DEADLINES,
        "Postgres CPU ms each": 1000 * spent[1] / DEADLINES,
        "p50 ms of moves meanwhile": 1000 * rig.percentile(waits, 0.5),
        "p99 ms": 1000 * rig.percentile(waits, 0.99),
    }


async def _move_meanwhile(server_url: str, database_url: str) -> tuple[float, list[float]]:
    async with load.client(server_url) as client:

        async def keep_moving() -> None:
            random = Random(1)
            while True:
                script = await client.deal(random, turn_seconds=None)
                for index in range(len(script.moves)):
                    await client.move(script, index)
                    await asyncio.sleep(1 / MOVES_PER_SECOND)

        await asyncio.to_thread(rig.query, database_url, FALL_DUE)
        started = time.perf_counter()
        async with asyncio.TaskGroup() as group:
            moving = group.create_task(keep_moving())
            while await asyncio.to_thread(rig.query, database_url, LEFT) != [(0,)]:
                await asyncio.sleep(0.5)
            moving.cancel()
        return time.perf_counter() - started, client.seconds
