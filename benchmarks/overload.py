"""Ten times the load that one process can serve: how soon it says 503, and whether it recovers."""

import asyncio
import json
import time
from random import Random

from benchmarks import load, rig
from benchmarks.load import Script
from benchmarks.rig import Rig
from tests.support.services import Server

FLOOD_SECONDS = 10
TIMES_CAPACITY = 10
TICK_SECONDS = 0.005
MAX_SOCKETS = 900

Connection = tuple[asyncio.StreamReader, asyncio.StreamWriter]


def run(on: Rig) -> None:
    with Server("--no-background", **on.deployment()) as server:
        found = asyncio.run(_measure(server))
    rig.show("Overload", ["", ""], list(found.items()))


async def _measure(server: Server) -> dict[str, object]:
    random = Random(1)
    async with load.client(server.url) as client:

        async def capacity() -> float:
            games = await load.each(range(2 * load.CLIENTS), lambda _: client.deal(random))
            started = time.perf_counter()
            await load.each(games, client.play)
            return sum(len(game.moves) for game in games) / (time.perf_counter() - started)

        await capacity()
        before = await capacity()
        games = await load.each(range(100), lambda _: client.deal(random))
        replies = await _flood(server.port, games, before * TIMES_CAPACITY)
        after = await capacity()

    served, refused = ([seconds for status, seconds in replies if status == wanted] for wanted in (b"200", b"503"))
    assert len(served) + len(refused) == len(replies)
    return {
        "Moves a second before": before,
        "Requests a second in the flood, as a multiple of that": len(replies) / FLOOD_SECONDS / before,
        "Served a second in the flood": len(served) / FLOOD_SECONDS,
        "p50 ms of a 503, each with Retry-After": 1000 * rig.percentile(refused, 0.5),
        "p99 ms of a 503": 1000 * rig.percentile(refused, 0.99),
        "Moves a second straight after, as a share of before": after / before,
    }


async def _flood(port: int, games: list[Script], rate: float) -> list[tuple[bytes, float]]:
    """Send requests at a fixed rate, whatever the replies, and return the status and time of each.

    Each request is a game's first move, or a retry of it.
    """
    free: asyncio.LifoQueue[Connection] = asyncio.LifoQueue()
    for _ in range(MAX_SOCKETS):
        free.put_nowait(await asyncio.open_connection("127.0.0.1", port))
    requests = [_first_move(game) for game in games]

    async def send(request: bytes) -> tuple[bytes, float]:
        started = time.perf_counter()
        reader, writer = connection = await free.get()
        writer.write(request)
        head = (await reader.readuntil(b"\r\n\r\n")).lower()
        await reader.readexactly(int(head.partition(b"content-length: ")[2].split()[0]))
        free.put_nowait(connection)
        assert head[9:12] != b"503" or b"retry-after:" in head
        return head[9:12], time.perf_counter() - started

    tasks: list[asyncio.Task[tuple[bytes, float]]] = []
    started = time.perf_counter()
    while (elapsed := time.perf_counter() - started) < FLOOD_SECONDS:
        while len(tasks) < elapsed * rate:
            tasks.append(asyncio.create_task(send(requests[len(tasks) % len(requests)])))
        await asyncio.sleep(TICK_SECONDS)
    return await asyncio.gather(*tasks)


def _first_move(game: Script) -> bytes:
    """Return the raw HTTP request for a game's first move.

    It is written by hand because the load generator shares the machine, and has to outrun the server tenfold.
    """
    _, move = game.moves[0]
    asked = {"type": move.type, "target_seat": move.target_seat, "card": move.card, "expected_version": game.version}
    body = json.dumps(asked)
    return (
        f"POST /api/v1/games/{game.game_id}/moves HTTP/1.1\r\nHost: localhost\r\nIdempotency-Key: first\r\n"
        f"Authorization: Bearer {game.tokens[0]}\r\nContent-Length: {len(body)}\r\n\r\n{body}"
    ).encode()
