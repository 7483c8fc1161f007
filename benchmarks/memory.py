"""The memory of a web process and a worker over 100,000 moves."""

import asyncio
from random import Random

from benchmarks import load, rig
from benchmarks.rig import Rig
from tests.support.services import Process, Server, Worker

MOVES = 100_000
STEPS = 5


def run(on: Rig) -> None:
    settings = on.deployment()
    with Worker(**settings) as worker, Server("--no-background", **settings) as web:
        rows = asyncio.run(_sample(web, worker))
    rig.show("Resident memory", ["After moves", "Web MB", "Worker MB", "Worker CPU ms a move"], rows)


async def _sample(web: Server, worker: Process) -> list[list[object]]:
    """Play the moves, and return a row of memory and CPU figures for each step.

    Half of the games go over each API. The worker handles their alerts, and the bot of every tenth family.
    """
    random, played = Random(1), 0
    rows: list[list[object]] = []
    async with load.client(web.url) as client:

        async def one_game(number: int) -> int:
            script = await client.deal(random)
            await client.play(script, "graphql" if number % 2 else "rest")
            if number % 10 == 0:
                await _against_a_bot(client, script.tokens[0])
            return len(script.moves)

        for step in range(1, STEPS + 1):
            before = played, rig.cpu_seconds(worker)
            while played < MOVES * step / STEPS:
                played += sum(await load.each(range(2 * load.CLIENTS), one_game))
                client.seconds.clear()
            cpu = 1000 * (rig.cpu_seconds(worker) - before[1]) / (played - before[0])
            rows.append([f"{played:,}", rig.memory_bytes(web) / 1e6, rig.memory_bytes(worker) / 1e6, cpu])
    return rows


async def _against_a_bot(client: load.Client, token: str) -> None:
    """Start a game against a bot and set a long plan, so that the worker plays both seats for a while."""
    game = await client.send("POST", "/api/v1/games", token, {"seats": 2, "bots": ["EXPERT"]})
    moves = [{"type": "ASK", "target_seat": 1, "card": card} for card in game["hand"] * 3 if card != "OH_NO"]
    await client.send("PUT", f"/api/v1/games/{game['id']}/plan", token, {"moves": moves[:20]})
