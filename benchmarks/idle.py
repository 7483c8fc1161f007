"""The CPU that the service and its stores use while nobody is connected."""

import asyncio
import time
from collections.abc import Mapping
from random import Random

from benchmarks import load, rig
from benchmarks.rig import Rig
from tests.support.services import Process, Server, Worker

# Every task runs once at the start, and that is not idling.
SETTLING_SECONDS = 15
MINUTES = 2
GAMES = 20
SANDBOX = {"OHNO_SANDBOX": 1, "OHNO_RATE_LIMITS": "off"}
PARTS = ("Web", "Worker", "Postgres", "Redis")


def run(on: Rig) -> None:
    settings = on.deployment()
    with (
        Server(ohno=rig.ohno(), OHNO_DATA_DIR=on.folder / "embedded", **SANDBOX) as embedded,
        Server("--no-background", ohno=rig.ohno(), **settings) as web,
        Worker(rig.ohno(), **settings) as worker,
    ):
        for server in (embedded, web):
            asyncio.run(_leave_games_waiting(server))
        time.sleep(SETTLING_SECONDS)
        spent = _cpu_a_minute(dict(zip(PARTS, (web, worker, on.postgres, on.redis), strict=True), Embedded=embedded))
    rows: list[list[object]] = [
        ["Postgres and Redis", *(spent[part] for part in PARTS), sum(spent[part] for part in PARTS)],
        ["Embedded", spent["Embedded"], "", "", "", spent["Embedded"]],
    ]
    rig.show("Seconds of CPU in an idle minute", ["Deployment", *PARTS, "All"], rows)


async def _leave_games_waiting(server: Server) -> None:
    async with load.client(server.url) as client:
        for seed in range(GAMES):
            await client.deal(Random(seed), turn_seconds=86400)


def _cpu_a_minute(processes: Mapping[str, Process]) -> dict[str, float]:
    before = {name: rig.cpu_seconds(each) for name, each in processes.items()}
    time.sleep(60 * MINUTES)
    return {name: (rig.cpu_seconds(each) - before[name]) / MINUTES for name, each in processes.items()}
