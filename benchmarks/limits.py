"""Going past each limit on a request, on a server whose memory is capped, with a cap on each try's time."""

import asyncio
import io
import json
import resource
import time
from collections.abc import Awaitable, Callable, Iterable
from contextlib import suppress
from functools import partial
from itertools import repeat
from random import Random

import aiohttp

from benchmarks import load, rig
from benchmarks.load import Client
from benchmarks.meter import Meter
from benchmarks.registers import TOO_LONG
from benchmarks.rig import Rig
from tests.support.services import Server

SPARE_MEGABYTES = 64
SECONDS = 20
# Each is a document that is past one limit.
QUERIES = {
    "Depth": "{ __schema { types { " + "ofType { " * 40 + "name" + " }" * 43,
    "Aliases": "{ " + " ".join(f"a{number}: meta {{ __typename }}" for number in range(200)) + " }",
    "Tokens": "{ " + "a " * 30_000 + "}",
    "One field again and again": "{ " + "__typename " * 2900 + "}",
    "Fragments that double at each step": "{ ...F0 } fragment F40 on Query { __typename } "
    + " ".join(f"fragment F{n} on Query {{ ...F{n + 1} ...F{n + 1} }}" for n in range(40)),
    "Cost": "{ games(first: 200) { nodes { a: hint { move { card } } b: hint { move { card } } } } }",
}


def run(on: Rig) -> None:
    with Server("--no-background", **on.deployment()) as server:
        rows = asyncio.run(_measure(Meter(on, server)))
    title = f"Past each limit, with {SPARE_MEGABYTES} MB to spare and {SECONDS} seconds"
    rig.show(title, ["", "Answer", "Seconds", "CPU ms", "MB"], rows)


async def _measure(meter: Meter) -> list[list[object]]:
    async with load.client(meter.server.url) as client:
        games = await load.each(range(load.CLIENTS + 1), lambda seed: client.deal(Random(seed)))
        await load.each(games[1:], partial(client.play, style="graphql"))  # So that every thread has its stack.
        most = int((meter.megabytes("VmData") + SPARE_MEGABYTES) * 1024 * 1000)
        meter.server.family()[0].rlimit(resource.RLIMIT_DATA, (most, most))
        rows: list[list[object]] = []
        for index, (name, attempt) in enumerate(_attempts(client, games[0].tokens[0]).items()):
            started = time.perf_counter()
            with meter.measuring(name) as cost:
                answer = await asyncio.wait_for(attempt(), SECONDS)
            rows.append([name, answer, time.perf_counter() - started, round(1000 * cost.cpu), round(cost.megabytes)])
            await client.move(games[0], index)  # The server still plays.
        assert "MemoryError" not in meter.server.log
        return rows


def _attempts(client: Client, token: str) -> dict[str, Callable[[], Awaitable[str]]]:
    post, talk = partial(_post, client, token), partial(_talk, client, token)
    slow = "{ __schema { types { fields { name } } } }"
    return {
        "A body of 200 MB": partial(post, "/api/v1/games", b" " * 200_000_000),
        "JSON nested 30,000 deep": partial(post, "/api/v1/games", b'{"seats":' + b"[" * 30_000 + b"]" * 30_000 + b"}"),
        **{name: partial(post, "/graphql", json.dumps({"query": query}).encode()) for name, query in QUERIES.items()},
        **{
            name: partial(post, "/api/v1/groups/register", json.dumps({"text": text}).encode())
            for name, text in TOO_LONG.items()
        },
        "A socket's message of 100 MB": partial(talk, [" " * 100_000_000]),
        "5,000 operations on a socket": partial(talk, (_subscribe(str(each), slow) for each in range(5000))),
        "150 MB on a socket that is not read": partial(
            talk, (_subscribe(f"{each:060000}", "{ __typename }") for each in range(2500))
        ),
        "10,000 pings in the protocol's own messages": partial(talk, repeat('{"type": "ping"}', 10_000)),
        "100 MB of pings, likewise": partial(talk, repeat(b"." * 125, 800_000)),
    }


async def _post(client: Client, token: str, path: str, body: bytes) -> str:
    headers = {"Authorization": f"Bearer {token}", "Content-Type": "application/json"}
    async with client.http.post(client.url + path, data=io.BytesIO(body), headers=headers) as reply:
        found = await reply.json(content_type=None)
    return str(found["errors"][0]["extensions"]["code"] if path == "/graphql" else found["code"])


def _subscribe(name: str, query: str) -> str:
    return json.dumps({"type": "subscribe", "id": name, "payload": {"query": query}})


async def _talk(client: Client, token: str, messages: Iterable[str | bytes]) -> str:
    """Send the messages over a WebSocket, and return how the server ended it.

    A message of bytes goes as a ping. Replies are read only once all has been sent, or the server has hung up.
    """
    async with client.http.ws_connect(f"{client.url}/graphql", protocols=["graphql-transport-ws"]) as socket:
        await socket.send_json({"type": "connection_init", "payload": {"authorization": f"Bearer {token}"}})
        await socket.receive()
        with suppress(ConnectionError):
            for message in messages:
                await (socket.send_str(message) if isinstance(message, str) else socket.ping(message))
        while (last := await socket.receive()).type is aiohttp.WSMsgType.TEXT:
            pass
        return f"Closed with {last.data}" if last.type is aiohttp.WSMsgType.CLOSE else "Dropped"
