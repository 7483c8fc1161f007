"""This code against release 1.0.0, taking turns: a move, a timeout, a subscription, a start, and the disk."""

import asyncio
import statistics
import subprocess
import time
from random import Random
from typing import Any

from benchmarks import filling, load, peer, rig, subscriptions
from benchmarks.rig import Rig
from tests.support.services import OHNO, Process, Server, clean_environment, ohno_of, wait_for

COMMIT = "39fa8fd"
ROUNDS = 3
GAMES = 200
TURNS_MISSED = 4  # Two for each seat. After a third, a bot would stand in.
STORED = 1200
FALL_DUE = "UPDATE games_game SET deadline = now(), due_at = now(), remind_at = NULL WHERE status = 'ACTIVE'"
STILL_DUE = "SELECT count(*) FROM games_game WHERE due_at < now()"
GROW_OLD = "UPDATE games_game SET ended_at = ended_at - interval '2 days'; DELETE FROM base_heartbeat"
SIZE = "SELECT sum(pg_total_relation_size(oid)) FROM pg_class WHERE relkind = 'r' AND relname LIKE 'games\\_%'"


def run(on: Rig) -> None:
    releases = [ohno_of(COMMIT, on.folder), OHNO]
    rounds = [[_measure(on, ohno, seed) for ohno in releases] for seed in range(ROUNDS)]
    then, now = (rig.medians(each) for each in zip(*rounds, strict=True))
    ratios = rig.medians([{name: new[name] / old[name] for name in old} for old, new in rounds])
    rows = [[name, then[name], now[name], ratios[name]] for name in then]
    rig.show("Against 1.0.0", ["", "1.0.0", "Now", "Ratio"], rows)


def _measure(on: Rig, ohno: list[str], seed: int) -> dict[str, float]:
    settings = on.deployment(OHNO_ARCHIVE_AFTER_DAYS=1, OHNO_ARCHIVE_FORMAT=2)
    url, environment = settings["DATABASE_URL"], clean_environment(**settings)
    subprocess.run([*ohno, "migrate"], env=environment, check=True, capture_output=True)
    empty, start = _size(url), statistics.median(_start(ohno, settings) for _ in range(3))
    with Server("--no-background", ohno=ohno, **settings) as web:
        found = {"Seconds to the first answer": start}
        with Process([*ohno, "worker"], env=environment) as worker:
            wait_for(lambda: rig.query(url, "SELECT 1 FROM base_heartbeat WHERE name = 'clocks'"))
            everything = [web, worker, on.postgres, on.redis]
            played = [sum(asyncio.run(peer.of_ours(web.url, everything, 10 * seed + each))) for each in range(3)]
            found["CPU ms for a move"] = min(played[1:])
        # Copied, so that part-filled pages do not count.
        copied = filling.multiply(url, STORED, alerts_every=STORED)["games_game"]
        rig.query(url, GROW_OLD)
        with Process([*ohno, "worker"], env=environment) as worker:  # It packs old games when it starts.
            wait_for(lambda: ohno is not OHNO or rig.query(url, "SELECT count(*) FROM games_action") == [(0,)], 120)
            found["KB for a finished game"] = (_size(url) - empty) / copied / 1000
            found["CPU ms to open a subscription"] = asyncio.run(_subscribe(on, web, seed))
            missed = [_time_out(on, worker, url) for _ in range(TURNS_MISSED)]
            found["CPU ms for a timeout"] = statistics.mean(missed[1:])  # The first warms the worker up.
    return found


def _start(ohno: list[str], settings: dict[str, Any]) -> float:
    started = time.perf_counter()
    with Server("--no-background", ohno=ohno, **settings):
        return time.perf_counter() - started


def _size(url: str) -> float:
    rig.query(url, "VACUUM FULL")
    return float(rig.query(url, SIZE)[0][0])


async def _subscribe(on: Rig, web: Server, seed: int) -> float:
    async with load.client(web.url) as client:
        random = Random(seed)
        games = await load.each(range(GAMES), lambda _: client.deal(random))
        await asyncio.sleep(3)  # For the worker to finish with their alerts.
        seats: list[Any] = [(game, seat) for game in games for seat in (0, 1, 0, 1)]
        before = rig.cpu_seconds(web) + rig.cpu_seconds(on.postgres)
        sockets = await load.each(seats, lambda seat: subscriptions.subscribe(client, *seat))
        spent = rig.cpu_seconds(web) + rig.cpu_seconds(on.postgres) - before
        await asyncio.gather(*(socket.close() for socket in sockets))
    return 1000 * spent / len(seats)


def _time_out(on: Rig, worker: Process, url: str) -> float:
    before = rig.cpu_seconds(worker) + rig.cpu_seconds(on.postgres)
    rig.query(url, FALL_DUE)
    while rig.query(url, STILL_DUE) != [(0,)]:
        time.sleep(0.5)
    return 1000 * (rig.cpu_seconds(worker) + rig.cpu_seconds(on.postgres) - before) / GAMES
