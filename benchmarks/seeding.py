"""Databases with many games: a few are played through the API, and then copied in SQL."""

import asyncio
from random import Random
from typing import Any

from benchmarks import filling, load
from benchmarks.rig import Rig
from tests.support.services import Server

FAMILIES = 50
GAMES_PER_FAMILY = 10
MOVES_PER_GAME = 4


def seed(on: Rig, *, running_share: float) -> str:
    """Create a template database of games and return its name. The games are short, so that a million fit a laptop."""
    settings = on.deployment()
    with Server("--no-background", **settings) as server:
        asyncio.run(_play(server.url, round(GAMES_PER_FAMILY * running_share)))
    return name_of(settings)


def filled(on: Rig, template: str, games: int) -> dict[str, Any]:
    settings = on.deployment(template)
    filling.multiply(settings["DATABASE_URL"], games, alerts_every=10)
    return settings


def name_of(settings: dict[str, Any]) -> str:
    return str(settings["DATABASE_URL"].rpartition("/")[2])


async def _play(url: str, running: int) -> None:
    async with load.client(url) as client:

        async def family(number: int) -> None:
            tokens = await client.guest(), await client.guest()
            for game in range(GAMES_PER_FAMILY):
                script = await client.deal(Random(number * GAMES_PER_FAMILY + game), tokens)
                for index in range(MOVES_PER_GAME):
                    await client.move(script, index)
                if game >= running:
                    await client.send("POST", f"/api/v1/games/{script.game_id}/resign", tokens[0])

        await load.each(range(FAMILIES), family)
