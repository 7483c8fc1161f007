"""What reads, moves and an idle sweep cost with a million stored games, against ten thousand."""

import asyncio
import subprocess
from collections.abc import Awaitable
from random import Random
from typing import Any

from benchmarks import load, rig, seeding
from benchmarks.rig import Rig
from tests.support.services import OHNO, Server, clean_environment

SMALL, LARGE = 10_000, 1_000_000
ROUNDS = 5
GAMES_PER_ROUND = 16
READS_PER_GAME = 40
IDLE_SWEEPS = """
import time
from django.utils import timezone
from games.play import autoplay
def sweep():
    assert autoplay.sweep_clocks(now=timezone.now()) + autoplay.sweep_bots(now=timezone.now()) == 0
sweep()
started = time.perf_counter()
for _ in range(500):
    sweep()
print((time.perf_counter() - started) * 2)
"""


def run(on: Rig) -> None:
    template = seeding.seed(on, running_share=0.2)
    small, large = (seeding.filled(on, template, games) for games in (SMALL, LARGE))
    rig.query(large["DATABASE_URL"], "CHECKPOINT")
    with Server("--no-background", **small) as few, Server("--no-background", **large) as many:
        rounds = [(_round(on, few, small, seed), _round(on, many, large, seed)) for seed in range(ROUNDS + 1)][1:]
    ratios = rig.medians([{name: big[name] / little[name] for name in big} for little, big in rounds])
    sizes = [rig.medians(each) for each in zip(*rounds, strict=True)]
    rows = [[name, sizes[0][name], sizes[1][name], ratio] for name, ratio in ratios.items()]
    rig.show("Milliseconds, by the number of stored games", ["", f"{SMALL:,}", f"{LARGE:,}", "Ratio"], rows)


def _round(on: Rig, server: Server, settings: dict[str, Any], seed: int) -> dict[str, float]:
    shell = [*OHNO, "shell", "--verbosity", "0", "--command", IDLE_SWEEPS]
    swept = subprocess.run(shell, env=clean_environment(**settings), check=True, stdout=subprocess.PIPE)
    return {**asyncio.run(_requests(on, server, seed)), "Both sweeps, nothing due (elapsed)": float(swept.stdout)}


async def _requests(on: Rig, server: Server, seed: int) -> dict[str, float]:
    async with load.client(server.url) as client:

        async def cpu_ms(work: Awaitable[object]) -> float:
            client.seconds.clear()
            before = rig.cpu_seconds(server) + rig.cpu_seconds(on.postgres)
            await work
            return 1000 * (rig.cpu_seconds(server) + rig.cpu_seconds(on.postgres) - before) / len(client.seconds)

        random, pairs = Random(seed), [(await client.guest(), await client.guest()) for _ in range(4)]
        games = await load.each(range(GAMES_PER_ROUND), lambda number: client.deal(random, pairs[number % 4]))
        reads = games * READS_PER_GAME
        return {
            "Home with four games (CPU)": await cpu_ms(
                load.each(reads, lambda game: client.send("GET", "/api/v1/home", game.tokens[0]))
            ),
            "One game (CPU)": await cpu_ms(
                load.each(reads, lambda game: client.send("GET", f"/api/v1/games/{game.game_id}", game.tokens[0]))
            ),
            "A move (CPU)": await cpu_ms(load.each(games, client.play)),
        }
