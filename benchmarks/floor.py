"""The lowest possible cost of a move: pgbench running its statements, with no Python in between."""

import json
import subprocess
import sys
import time
from pathlib import Path
from typing import Any

from benchmarks import rig
from benchmarks.rig import Rig
from tests.support.services import ROOT, clean_environment, postgres_tool

CLIENTS = 8
MOVES_PER_CLIENT = 500


def scripts(on: Rig, settings: dict[str, Any]) -> list[Path]:
    """Write a pgbench script for each client, each on a game of its own, and return their paths."""
    command = [sys.executable, "-m", "benchmarks.statements", str(CLIENTS)]
    output = subprocess.run(command, env=clean_environment(**settings), cwd=ROOT, check=True, stdout=subprocess.PIPE)
    paths = []
    for number, statements in enumerate(json.loads(output.stdout)):
        paths.append(on.folder / f"move-{number}.sql")
        paths[-1].write_text("\n".join([r"\set n :n + 1", "BEGIN;", *(f"{each};" for each in statements), "COMMIT;"]))
    return paths


def measure(on: Rig, settings: dict[str, Any], paths: list[Path], round_number: int) -> dict[str, float]:
    first = 1000 + round_number * MOVES_PER_CLIENT
    command = [postgres_tool("pgbench"), "-n", "-M", "prepared", "-t", str(MOVES_PER_CLIENT), "-D", f"n={first}"]
    started, cpu = time.perf_counter(), rig.cpu_seconds(on.postgres)
    clients = [
        subprocess.Popen([*command, "-f", path, settings["DATABASE_URL"]], stdout=subprocess.DEVNULL) for path in paths
    ]
    assert [client.wait() for client in clients] == [0] * CLIENTS
    count, seconds = CLIENTS * MOVES_PER_CLIENT, time.perf_counter() - started
    time.sleep(0.2)  # So that the server has counted the time of the backends that just ended.
    return {"Per second": count / seconds, "Postgres CPU ms": 1000 * (rig.cpu_seconds(on.postgres) - cpu) / count}
