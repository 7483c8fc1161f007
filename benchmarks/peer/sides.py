"""Our service and boardgame.io, each with the players that run on its own client library."""

import json
import os
import shutil
import signal
import socket
import subprocess
import time
from collections.abc import Mapping, Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path

from benchmarks import rig
from benchmarks.peer.wire import Wire
from benchmarks.rig import Rig
from tests.support.services import ROOT, Process, Server, Worker, clean_environment, free_port

PACKAGES = ["boardgame.io@0.50.2", "bgio-postgres@1.0.16", "undici@6.21.3", "ws@8.18.3"]
ROUND_TRIP_SECONDS = 0.2
# Long enough for a worker to finish what a load has left for it.
_SETTLING_SECONDS = 1.5
_HERE = Path(__file__).parent

CPU, BYTES, REQUESTS, WAIT = "CPU ms", "Bytes", "Requests", "Wait ms"


class _Peer(Process):
    def __init__(self, folder: Path, database: str) -> None:
        self.port = free_port()
        command = ["node", shutil.copy(_HERE / "peer.cjs", folder), "serve", self.port, database]
        super().__init__(command, cwd=folder, env=clean_environment(NODE_ENV="production"))  # type: ignore[no-untyped-call]

    def is_ready(self) -> bool:
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", self.port)) == 0


@dataclass(frozen=True)
class Side:
    """A service. Its own processes are stopped between its loads, so that only one side uses the stores."""

    on: Rig
    own: Mapping[str, Process]
    wire: Wire
    script: Path
    arguments: Sequence[str] = ()

    def play(self, load: str, *, slowly: bool = False) -> dict[str, float]:
        """Run a load, and return what each of its turns, moves or launches cost."""
        processes = {**self.own, "Postgres": self.on.postgres, "Redis": self.on.redis}
        command = ["node", str(self.script), load, f"http://127.0.0.1:{self.wire.port}", *self.arguments]
        self.signal(signal.SIGCONT)
        with subprocess.Popen(command, cwd=self.on.folder, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as players:
            assert players.stdout and players.stdout.readline() == b"ready\n"
            time.sleep(_SETTLING_SECONDS)
            self.wire.bytes, self.wire.round_trip_seconds = 0, ROUND_TRIP_SECONDS * slowly
            before = {name: rig.cpu_seconds(each) for name, each in processes.items()}
            told = json.loads(players.communicate(b"go\n")[0])
        time.sleep(_SETTLING_SECONDS)
        cpu = {name: 1000 * (rig.cpu_seconds(each) - before[name]) for name, each in processes.items()}
        self.signal(signal.SIGSTOP)
        self.wire.round_trip_seconds = 0
        totals = {CPU: sum(cpu.values()), **cpu, BYTES: self.wire.bytes, REQUESTS: told.get("requests", 0)}
        return {name: total / told["count"] for name, total in totals.items()} | {WAIT: told["wait"]}

    def signal(self, number: int) -> None:
        for each in self.own.values():
            each.signal_all(number)


def ours(on: Rig, stack: ExitStack) -> Side:
    rig.npm_install(on.folder, *PACKAGES)
    settings = on.deployment()
    web = stack.enter_context(Server("--no-background", ohno=rig.ohno(), **settings))
    own = {"Server": web, "Worker": stack.enter_context(Worker(ohno=rig.ohno(), **settings))}
    library = Path(os.environ.get("CHECKOUT", ROOT)) / "sdk/src/index.js"
    return _ready(Side(on, own, stack.enter_context(Wire(web.port)), _HERE / "ours.mjs", [str(library)]), stack)


def theirs(on: Rig, stack: ExitStack) -> Side:
    peer = stack.enter_context(_Peer(on.folder, on.postgres.create_database("peer")))
    return _ready(Side(on, {"Server": peer}, stack.enter_context(Wire(peer.port)), on.folder / "peer.cjs"), stack)


def _ready(side: Side, stack: ExitStack) -> Side:
    side.signal(signal.SIGSTOP)
    stack.callback(side.signal, signal.SIGCONT)
    return side
