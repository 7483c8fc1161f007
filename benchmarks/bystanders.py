"""Whether other people wait while the veteran's export, merge or deletion runs."""

import asyncio
import time
from collections.abc import Callable
from random import Random

from benchmarks import load
from benchmarks.load import Client
from benchmarks.veteran import Veteran

PAUSE_SECONDS = 0.05


async def meanwhile(url: str, veteran: Veteran, work: Callable[[], object]) -> list[float]:
    """Run `work` while other people play, and return how long it took and how long they waited.

    The result holds the work's time in seconds, and then the slowest request in ms of another family and of the
    veteran's opponent.
    """
    async with load.client(url) as family, load.client(url) as opponent:
        games = [await family.deal(Random(seed)) for seed in range(12)]
        shared = (await opponent.send("GET", "/api/v1/games?limit=20&status=ACTIVE", veteran.partner))["items"]
        family.seconds.clear()
        opponent.seconds.clear()
        async with asyncio.TaskGroup() as group:
            others = [
                group.create_task(keep_moving(family, games)),
                group.create_task(_lock(opponent, veteran.partner, [game["id"] for game in shared])),
            ]
            started = time.perf_counter()
            await asyncio.to_thread(work)
            seconds = time.perf_counter() - started
            await asyncio.sleep(0.5)  # For a request that was held up to end.
            for each in others:
                each.cancel()
    return [seconds, 1000 * max(family.seconds), 1000 * max(opponent.seconds)]


async def keep_moving(client: Client, games: list[load.Script]) -> None:
    for script in games:
        for index in range(len(script.moves)):
            await client.move(script, index)
            await asyncio.sleep(PAUSE_SECONDS)


async def _lock(client: Client, token: str, game_ids: list[str]) -> None:
    """Keep marking the games seen, so as to take their locks.

    The opponent cannot move, because it is the veteran's turn. Marking a game seen takes the same lock as a move, and
    can be repeated.
    """
    while True:
        for game_id in game_ids:
            await client.send("POST", f"/api/v1/games/{game_id}/seen", token, {})
            await asyncio.sleep(PAUSE_SECONDS)
