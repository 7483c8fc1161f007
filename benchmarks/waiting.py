"""Ten thousand apps on one web process, as it is deployed: what they cost while idle, and how they come back."""

import asyncio
import os
import re
import ssl
import time
from collections.abc import Callable, Sequence
from contextlib import ExitStack, suppress
from pathlib import Path
from random import Random
from typing import Any
from uuid import uuid4

import aiohttp

from benchmarks import rig
from benchmarks.load import Client, Script
from benchmarks.rig import Rig
from tests.support.services import Process, Server, as_the_units_run_it, clean_environment, free_port
from tests.system.proxies import Caddy

NEEDS_TLS = True
APPS = int(os.environ.get("APPS", "10000"))
# A proxy holds two files for each app, and more while they come back. So that a hard limit of 20,000 will do:
PROXIES = 4
WATCHED_GAMES = 10
LONGEST_WAIT_SECONDS = 1800
LONGEST_RETURN_SECONDS = 300
QUERY = """subscription($id: ID!, $after: Int) { gameUpdates(gameId: $id, after: $after) {
  action { number } game { version hand myTurn deadline seats { handCount points } } } }"""
CONNECTIONS = "SELECT count(*) FROM pg_stat_activity WHERE datname LIKE 'bench%' AND state <> 'idle'"

Socket = aiohttp.ClientWebSocketResponse[Any]


def run(on: Rig) -> None:
    ports = [free_port() for _ in range(PROXIES)]
    with ExitStack() as stack:
        settings = on.behind_a_proxy(ports[0])
        server = stack.enter_context(Server("--no-background", ohno=as_the_units_run_it(on.folder), **settings))
        server.kill()  # Migrating has left free memory in it, which would hide some of what the apps take.
        server.start().wait()
        proxies = [stack.enter_context(Caddy(_folder(on), port, [server.port])) for port in ports]
        apps = [_apps(on, proxy) for proxy in proxies]
        for each in apps:
            stack.callback(each.kill)
        found = asyncio.run(_measure(on, server, proxies, apps))
    rig.show(f"{APPS:,} apps that wait for news", ["", ""], list(found.items()))


async def _measure(on: Rig, server: Server, proxies: Sequence[Caddy], apps: Sequence[Process]) -> dict[str, object]:
    random, trust = Random(1), ssl.create_default_context(cafile=proxies[0].certificate)
    async with aiohttp.ClientSession(connector=aiohttp.TCPConnector(ssl=trust)) as http:
        client = Client(http, f"https://127.0.0.1:{proxies[0].port}")
        await _time_moves(client, await client.deal(random))  # Warms the server up.
        games, before = [await client.deal(random) for _ in range(40)], rig.memory_bytes(server)
        for each in apps:
            each.start()
        await _until(lambda: _live(apps) == APPS)

        await asyncio.sleep(55)  # Until nothing is recent, and each app has learnt how crowded the server is.
        cpu = rig.cpu_seconds(server)
        await asyncio.sleep(50)
        cpu, each_app = (rig.cpu_seconds(server) - cpu) / 50, (rig.memory_bytes(server) - before) / APPS
        ((busy,),) = rig.query(on.postgres.url(), CONNECTIONS)
        times = [pair for _ in range(WATCHED_GAMES) for pair in await _time_moves(client, await client.deal(random))]
        replies, arrivals = (1000 * rig.percentile(each, 0.99) for each in zip(*times, strict=True))
        return {
            "KB each": each_app / 1000,
            "Share of a core while idle": cpu,
            "Database connections in use": busy,
            "p99 ms from a move to its reply": replies,
            "p99 ms from a move to its subscriber": arrivals,
            **await _come_back(on, server, proxies, apps, client, games),
        }


async def _come_back(
    on: Rig, server: Server, proxies: Sequence[Caddy], apps: Sequence[Process], client: Client, games: list[Script]
) -> dict[str, object]:
    """Kill the web process, start it again as its unit does, and wait for every app to be live again.

    A proxy may hide the kill from an app. So a notice is put up meanwhile, and an app counts once it has heard of it.
    """
    parts: dict[str, Sequence[Process]] = {"Postgres": [on.postgres], "the proxies": proxies, "the apps": apps}
    cpu = {name: sum(map(rig.cpu_seconds, processes)) for name, processes in parts.items()}
    server.kill()
    killed_at, waits = time.monotonic(), list[float]()
    ((database,),) = rig.query(on.postgres.url(), "SELECT datname FROM pg_database WHERE datname LIKE 'bench%'")
    rig.query(on.postgres.url(database), "UPDATE base_servicestate SET maintenance_notice = 'Back'")
    await asyncio.sleep(2)
    await asyncio.to_thread(lambda: server.start().wait())
    found: dict[str, object] = {"Seconds until it answers again": time.monotonic() - killed_at}
    moving = asyncio.create_task(_keep_moving(client, games, waits))
    try:
        async with asyncio.timeout(LONGEST_RETURN_SECONDS):
            for share in (50, 99, 100):
                await _until(lambda share=share: 100 * _live(apps, told=True) >= share * APPS)  # type: ignore[misc]
                found[f"Seconds until {share}% have caught up"] = time.monotonic() - killed_at
    except TimeoutError:
        found[f"Given up after {LONGEST_RETURN_SECONDS} seconds, with only this many caught up"] = _live(
            apps, told=True
        )
    moving.cancel()
    waits = waits or [time.monotonic() - killed_at]  # The first move is still waiting.
    return found | {
        "CPU seconds of the web process": rig.cpu_seconds(server),
        **{f"CPU seconds of {name}": sum(map(rig.cpu_seconds, parts[name])) - cpu[name] for name in parts},
        "Median ms for another player's move meanwhile, with retries": 1000 * rig.percentile(waits, 0.5),
        "Their slowest": 1000 * max(waits),
    }


async def _keep_moving(client: Client, games: list[Script], waits: list[float]) -> None:
    for game in games:
        for index, (seat, move) in enumerate(game.moves):
            body = {"type": move.type, "target_seat": move.target_seat, "card": move.card}
            asked = (game.tokens[seat], {**body, "expected_version": game.version + index}, uuid4().hex)
            started = time.monotonic()
            while True:
                with suppress(AssertionError, ValueError, TimeoutError, aiohttp.ClientError):
                    await client.send("POST", f"/api/v1/games/{game.game_id}/moves", *asked)
                    break
                await asyncio.sleep(2)  # As Retry-After asks.
            waits.append(time.monotonic() - started)
            await asyncio.sleep(0.3)


def _folder(on: Rig) -> Path:
    (folder := on.folder / uuid4().hex).mkdir()
    return folder


def _apps(on: Rig, proxy: Caddy) -> Process:
    script, url = Path(__file__).with_name("apps.mjs"), f"https://127.0.0.1:{proxy.port}"
    command = ["node", script, url, APPS // PROXIES]
    return Process(command, cwd=on.folder, env=clean_environment(NODE_EXTRA_CA_CERTS=proxy.certificate))


def _live(apps: Sequence[Process], *, told: bool = False) -> int:
    assert all(each.running for each in apps), [each.log[-1000:] for each in apps]
    return sum(int([("0", "0"), *re.findall(r"(?m)^(\d+) (\d+)\n", each.log)][-1][told]) for each in apps)


async def _until(holds: Callable[[], bool]) -> None:
    async with asyncio.timeout(LONGEST_WAIT_SECONDS):
        while not holds():
            await asyncio.sleep(0.5)


async def subscribe(client: Client, game: Script, seat: int) -> Socket:
    socket = await client.http.ws_connect(f"{client.url}/graphql", protocols=["graphql-transport-ws"])
    await socket.send_json({"type": "connection_init", "payload": {"authorization": f"Bearer {game.tokens[seat]}"}})
    await socket.receive_json()
    variables = {"id": game.game_id, "after": game.version - 1}
    await socket.send_json({"type": "subscribe", "id": "1", "payload": {"query": QUERY, "variables": variables}})
    assert (await socket.receive_json())["payload"]["data"]  # The deal, so the stream is open.
    return socket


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
