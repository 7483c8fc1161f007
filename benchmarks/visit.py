"""CPU time for a visit in play across days, beside boardgame.io. Needs Node and npm."""

import asyncio
import signal
from collections.abc import Awaitable, Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from itertools import groupby, zip_longest
from random import Random
from uuid import uuid4

from benchmarks import load, peer, rig
from benchmarks.load import Client, Script
from benchmarks.rig import Rig
from tests.support.services import Process, Server, Worker, wait_for

ROUNDS = 5
TABLES, GAMES_EACH = 9, 3
RUNNING, FINISHED, LOOKS = 4, 6, 150

ICON, PUSH, LIVE = "A turn from the icon", "A turn from a push", "A move in live play"
GAME, UPDATES, HOME = "Reading one game", "Updates, with none", "Home, unchanged"

PEER = "A turn by post on boardgame.io"

Turn = tuple[Script, int, list[int]]


class Service:
    """A web process and a worker. They are stopped while the peer is measured, so that one side uses the stores."""

    def __init__(self, on: Rig, stack: ExitStack) -> None:
        settings = on.deployment()
        self.web = stack.enter_context(Server("--no-background", **settings))
        self.worker = stack.enter_context(Worker(**settings))
        wait_for(lambda: rig.query(settings["DATABASE_URL"], "SELECT 1 FROM base_heartbeat"))
        self.on, self.database = on, settings["DATABASE_URL"]
        self._signal(signal.SIGSTOP)

    def play(self, name: str, seed: int) -> float:
        play = {ICON: from_the_icon, PUSH: from_a_push, LIVE: peer.of_ours}[name]
        with self._running():
            return sum(asyncio.run(play(self.web.url, [self.web, self.worker, self.on.postgres, self.on.redis], seed)))

    def look(self, seed: int) -> dict[str, float]:
        with self._running():
            rig.query(self.database, "ANALYZE")  # As autovacuum would, within a minute.
            return asyncio.run(looks(self.web.url, [self.web, self.on.postgres], seed, self.worker))

    @contextmanager
    def _running(self) -> Iterator[None]:
        self._signal(signal.SIGCONT)
        yield
        self._signal(signal.SIGSTOP)

    def _signal(self, number: int) -> None:
        self.web.signal_all(number)
        self.worker.signal_all(number)


def run(on: Rig) -> None:
    with ExitStack() as stack:
        theirs = stack.enter_context(peer.Peer(on.folder, on.postgres.create_database("peer")))
        ours = Service(on, stack)
        rounds = [_round(ours, theirs, seed) for seed in range(ROUNDS + 1)][1:]  # The first warms everything up.
    rig.show("A visit", ["", "CPU ms"], [[name, median] for name, median in rig.medians(rounds).items()])
    each_round = [_ratios(each) for each in rounds]
    rows: list[list[object]] = [
        [name, median, *(pick(each[name] for each in each_round) for pick in (min, max))]
        for name, median in rig.medians(each_round).items()
    ]
    rig.show("Ratios", ["", "Median", "Lowest round", "Highest round"], rows)


def _round(ours: Service, theirs: peer.Peer, seed: int) -> dict[str, float]:
    """Measure each load once. The peer's turn comes straight after ours, since a shared machine's speed drifts."""
    found = {name: ours.play(name, seed) for name in (ICON, LIVE, PUSH)}
    by_post = sum(peer.of_theirs(theirs, [theirs, ours.on.postgres], "post", TABLES))
    return found | ours.look(seed) | {PEER: by_post}


def _ratios(found: dict[str, float]) -> dict[str, float]:
    return {
        f"{PUSH}, to boardgame.io": found[PUSH] / found[PEER],
        f"{UPDATES}, in reads of one game": found[UPDATES] / found[GAME],
        f"{HOME}, in reads of one game": found[HOME] / found[GAME],
    }


async def from_a_push(url: str, processes: Sequence[Process], seed: int) -> list[float]:
    """Play each turn on a new connection: the recap, the game, and the turn's moves."""

    async def play(script: Script) -> None:
        for _, seat, moves in _turns(script):
            async with load.client(url) as phone:
                for path in ("/recap", ""):
                    await phone.send("GET", f"/api/v1/games/{script.game_id}{path}", script.tokens[seat])
                for index in moves:
                    await phone.move(script, index)

    async with load.client(url) as client:
        random = Random(seed)
        games = [await client.deal(random) for _ in range(TABLES)]
    before = [rig.cpu_seconds(each) for each in processes]
    await load.each(games, play, peer.AT_ONCE)
    return peer.cpu_for_each(processes, before, sum(len(_turns(game)) for game in games))


async def from_the_icon(url: str, processes: Sequence[Process], seed: int) -> list[float]:
    """Play each turn on a new connection: updates, Home, the recap, `seen`, and the moves. A pair has three games."""
    cursors: dict[str, str] = {}

    async def play(games: list[Script]) -> None:
        for script, seat, moves in (turn for each in zip_longest(*map(_turns, games)) for turn in each if turn):
            token, game = script.tokens[seat], f"/api/v1/games/{script.game_id}"
            async with load.client(url) as phone:
                cursors[token] = await _catch_up(phone, token, cursors[token])
                await phone.send("GET", "/api/v1/home", token)
                await phone.send("GET", f"{game}/recap", token)
                await phone.send("POST", f"{game}/seen", token, {}, uuid4().hex)
                for index in moves:
                    await phone.move(script, index)

    async with load.client(url) as client:
        random, pairs = Random(seed), []
        for _ in range(TABLES // GAMES_EACH):
            tokens = await client.guest(), await client.guest()
            pairs.append([await client.deal(random, tokens) for _ in range(GAMES_EACH)])
            cursors |= {token: await _catch_up(client, token, "") for token in tokens}
    before = [rig.cpu_seconds(each) for each in processes]
    await load.each(pairs, play, peer.AT_ONCE)
    return peer.cpu_for_each(processes, before, sum(len(_turns(game)) for games in pairs for game in games))


async def looks(url: str, processes: Sequence[Process], seed: int, worker: Process) -> dict[str, float]:
    """Measure single reads, one at a time, of a player with four running games and six finished."""
    async with load.client(url) as client:
        random, tokens = Random(seed), (await client.guest(), await client.guest())
        games = [await client.deal(random, tokens) for _ in range(RUNNING + FINISHED)]
        await load.each(games[RUNNING:], client.play)
        await asyncio.sleep(3)  # For the worker to finish with the games' ends. Its idle sweeps are no part of a read.
        worker.signal_all(signal.SIGSTOP)
        me = tokens[0]
        cursor = await _catch_up(client, me, await _catch_up(client, me, ""))
        etag = (await client.send("GET", "/api/v1/home", me))["etag"]

        async def home() -> None:
            known = {"Authorization": f"Bearer {me}", "If-None-Match": f'"{etag}"'}
            async with client.http.get(f"{url}/api/v1/home", headers=known) as reply:
                assert reply.status == 304

        async def updates() -> None:
            assert not (await client.send("GET", f"/api/v1/me/updates?after={cursor}", me))["items"]

        reads: dict[str, Callable[[], Awaitable[object]]] = {
            GAME: lambda: client.send("GET", f"/api/v1/games/{games[0].game_id}", me),
            UPDATES: updates,
            HOME: home,
        }
        found = {}
        for name, read in reads.items():
            before = [rig.cpu_seconds(each) for each in processes]
            for _ in range(LOOKS):
                await read()
            found[name] = sum(peer.cpu_for_each(processes, before, LOOKS))
    return found


async def _catch_up(client: Client, token: str, cursor: str) -> str:
    while (page := await client.send("GET", f"/api/v1/me/updates?after={cursor}", token))["next"]:
        cursor = page["next"]
    return str(page["cursor"])


def _turns(script: Script) -> list[Turn]:
    """Split a game's moves into turns, each with its seat and the places of its moves."""
    by_seat = groupby(range(len(script.moves)), lambda index: script.moves[index][0])
    return [(script, seat, list(moves)) for seat, moves in by_seat]
