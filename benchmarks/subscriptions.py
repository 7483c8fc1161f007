"""Ten thousand idle subscriptions on one process: their memory, their connections, and how soon a move arrives."""

import asyncio
import resource
import time
from random import Random
from typing import Any

import aiohttp

from benchmarks import load, rig
from benchmarks.load import Client, Script
from benchmarks.rig import Rig
from ohno_service.base import limits
from tests.support.services import Server

SUBSCRIPTIONS = 10_000
WATCHED_GAMES = 10
QUERY = """subscription($id: ID!, $after: Int) { gameUpdates(gameId: $id, after: $after) {
  action { number } game { version hand myTurn deadline seats { handCount points } } } }"""
CONNECTIONS = "SELECT count(*), count(*) FILTER (WHERE state <> 'idle') FROM pg_stat_activity WHERE datname = %s"

Socket = aiohttp.ClientWebSocketResponse[Any]


def run(on: Rig) -> None:
    _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most, 3 * SUBSCRIPTIONS), most))
    settings = on.deployment()
    with Server("--no-background", **settings) as server:
        found = asyncio.run(_measure(on, server, settings["DATABASE_URL"].rpartition("/")[2]))
    rig.show(f"{SUBSCRIPTIONS:,} idle subscriptions, each on its own socket", ["", ""], list(found.items()))


async def _measure(on: Rig, server: Server, database: str) -> dict[str, object]:
    random, per_game = Random(1), 2 * limits.STREAMS_PER_PLAYER
    async with load.client(server.url) as client:
        games = await load.each(range(SUBSCRIPTIONS // per_game), lambda _: client.deal(random))
        await _time_moves(client, await client.deal(random))  # Warms the server up.
        before = rig.memory_bytes(server)
        seats = [(game, number % 2) for number in range(per_game) for game in games]
        listeners = await load.each(seats, lambda seat: _listen(client, *seat))

        await asyncio.sleep(35)  # Until the games are no longer recent, and the polls pass over them.
        cpu = rig.cpu_seconds(server)
        await asyncio.sleep(20)
        cpu, each = (rig.cpu_seconds(server) - cpu) / 20, (rig.memory_bytes(server) - before) / SUBSCRIPTIONS
        ((pooled, busy),) = rig.query(on.postgres.url(), CONNECTIONS, database)
        times = [pair for _ in range(WATCHED_GAMES) for pair in await _time_moves(client, await client.deal(random))]
        assert not any(listener.done() for listener in listeners)
        for listener in listeners:
            listener.cancel()
        await asyncio.wait(listeners)
        server.kill()

    replies, arrivals = (1000 * rig.percentile(each, 0.99) for each in zip(*times, strict=True))
    return {
        "KB each": each / 1000,
        "Share of a core while idle": cpu,
        "Database connections: in the pool, in use": f"{pooled}, {busy}",
        "p99 ms from a move to its reply": replies,
        "p99 ms from a move to its subscriber": arrivals,
        "Ratio": arrivals / replies,
    }


async def subscribe(client: Client, game: Script, seat: int) -> Socket:
    socket = await client.http.ws_connect(f"{client.url}/graphql", protocols=["graphql-transport-ws"])
    await socket.send_json({"type": "connection_init", "payload": {"authorization": f"Bearer {game.tokens[seat]}"}})
    await socket.receive_json()
    variables = {"id": game.game_id, "after": game.version - 1}
    await socket.send_json({"type": "subscribe", "id": "1", "payload": {"query": QUERY, "variables": variables}})
    assert (await socket.receive_json())["payload"]["data"]  # The deal, so the stream is open.
    return socket


async def _listen(client: Client, game: Script, seat: int) -> asyncio.Task[object]:
    """Subscribe, and return a task that waits for the next message.

    It reads from the start, because the server drops a socket that does not answer its pings.
    """
    return asyncio.create_task((await subscribe(client, game, seat)).receive())


async def _time_moves(client: Client, game: Script) -> list[tuple[float, float]]:
    times = []
    async with await subscribe(client, game, 1) as socket:
        for index in range(len(game.moves)):
            started = time.perf_counter()
            await client.move(game, index)
            await socket.receive_json()
            times.append((client.seconds[-1], time.perf_counter() - started))
            await asyncio.sleep(0.02)
    return times
