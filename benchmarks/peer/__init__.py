"""CPU time for a move over whole games, beside boardgame.io on the same Postgres. Needs Node and npm."""

import asyncio
import shutil
import signal
import socket
import subprocess
from collections.abc import Sequence
from pathlib import Path
from random import Random

from benchmarks import load, rig
from benchmarks.load import Client, Script
from benchmarks.rig import Rig
from tests.support.services import Process, Server, Worker, clean_environment, free_port

ROUNDS = 5
TABLES, AT_ONCE = 24, 8
PACKAGES = ["boardgame.io@0.50.2", "bgio-postgres@1.0.16"]


class Peer(Process):
    def __init__(self, folder: Path, database: str) -> None:
        self.port, self.folder = free_port(), folder
        shutil.copy(Path(__file__).with_name("peer.cjs"), folder)
        rig.npm_install(folder, *PACKAGES)
        command = ["node", "peer.cjs", "serve", self.port, database]
        super().__init__(command, cwd=folder, env=clean_environment(NODE_ENV="production"))  # type: ignore[no-untyped-call]

    def is_ready(self) -> bool:
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", self.port)) == 0


def run(on: Rig) -> None:
    settings = on.deployment()
    with (
        Peer(on.folder, on.postgres.create_database("peer")) as peer,
        Server("--no-background", **settings) as web,
        Worker(**settings) as worker,
    ):
        rounds = []
        for seed in range(ROUNDS + 1):
            ours = asyncio.run(of_ours(web.url, [web, worker, on.postgres, on.redis], seed))
            worker.signal_all(signal.SIGSTOP)  # Or its idle sweeps would count as the peer's work in Postgres.
            theirs = of_theirs(peer, [peer, on.postgres])
            worker.signal_all(signal.SIGCONT)
            names = ["Our web process", "Our worker", "Our Postgres", "Our Redis", "Its server", "Its Postgres"]
            rounds.append(dict(zip(names, ours + theirs, strict=True)) | {"Ours / its": sum(ours) / sum(theirs)})
    rig.show("A move beside boardgame.io", ["", "CPU ms"], list(rig.medians(rounds[1:]).items()))


async def of_ours(url: str, processes: Sequence[Process], seed: int) -> list[float]:
    """Return each of our processes' CPU time for a live move, in ms.

    It includes a read of the game by whoever gets the turn, because boardgame.io pushes the game to them.
    """

    async def play(client: Client, script: Script) -> None:
        for index, (seat, _) in enumerate(script.moves):
            if index and seat != script.moves[index - 1][0]:
                await client.send("GET", f"/api/v1/games/{script.game_id}", script.tokens[seat])
            await client.move(script, index)

    async with load.client(url) as client:
        random = Random(seed)
        games = [await client.deal(random) for _ in range(TABLES)]
        before = [rig.cpu_seconds(each) for each in processes]
        await load.each(games, lambda script: play(client, script), AT_ONCE)
        return cpu_for_each(processes, before, sum(len(game.moves) for game in games))


def of_theirs(peer: Peer, processes: Sequence[Process], how: str = "play", tables: int = TABLES) -> list[float]:
    """Return each boardgame.io process's CPU time for a move, in ms. If `how` is "post", it is for a turn by post."""
    command = ["node", "peer.cjs", how, str(peer.port), str(tables), str(AT_ONCE)]
    with subprocess.Popen(command, cwd=peer.folder, stdout=subprocess.PIPE, text=True) as players:
        assert players.stdout and players.stdout.readline() == "seated\n"
        before = [rig.cpu_seconds(each) for each in processes]
        return cpu_for_each(processes, before, int(players.stdout.readline()))


def cpu_for_each(processes: Sequence[Process], before: list[float], count: int) -> list[float]:
    return [1000 * (rig.cpu_seconds(each) - then) / count for each, then in zip(processes, before, strict=True)]
