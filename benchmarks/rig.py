"""A deployment of a benchmark's own, with durability on, and ways to measure its processes."""

import os
import platform
import statistics
import subprocess
import sys
import tempfile
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from uuid import uuid4

import psutil
import psycopg

from tests.support.services import OHNO, Postgres, Process, Redis


@dataclass(frozen=True)
class Rig:
    postgres: Postgres
    redis: Redis
    folder: Path

    def deployment(self, template: str = "template1", **more: object) -> dict[str, Any]:
        """Create a database, and return the settings of a deployment that uses it.

        The sandbox is on, so that clients know the deck and send nothing but moves.
        """
        name = f"bench_{uuid4().hex[:8]}"
        query(self.postgres.url(), f"CREATE DATABASE {name} TEMPLATE {template}")
        return {
            "DATABASE_URL": self.postgres.url(name),
            "REDIS_URL": self.redis.url,
            "OHNO_DATA_DIR": self.folder,
            "OHNO_SANDBOX": 1,
            "OHNO_RATE_LIMITS": "off",
            "OHNO_MIN_TURN_SECONDS": 1,
            **more,
        }

    def behind_a_proxy(self, port: int, **more: Any) -> dict[str, Any]:
        """Return the settings of a deployment as the docs set it up, with TLS to Postgres and a proxy on this port."""
        settings = self.deployment(OHNO_PUBLIC_URL=f"https://127.0.0.1:{port}", OHNO_TRUSTED_PROXIES=1, **more)
        return settings | {"DATABASE_URL": f"{settings['DATABASE_URL']}?sslmode=require"}


@contextmanager
def rig(*, tls: bool = False) -> Iterator[Rig]:
    with (
        Postgres(
            "shared_buffers=1GB", "max_wal_size=4GB", "wal_keep_size=1GB", *(["ssl=on"] if tls else [])
        ) as postgres,
        Redis() as redis,
        tempfile.TemporaryDirectory() as folder,
    ):
        yield Rig(postgres, redis, Path(folder))


def ohno() -> list[str]:
    """Return the `ohno` command to measure: that of the checkout which `CHECKOUT` names, or else this one's."""
    return [sys.executable, f"{os.environ['CHECKOUT']}/manage.py"] if "CHECKOUT" in os.environ else OHNO


def query(url: str, statement: str, *parameters: object) -> list[tuple[Any, ...]]:
    with psycopg.connect(url, autocommit=True) as connection:
        cursor = connection.execute(statement, parameters or None)
        return cursor.fetchall() if cursor.description else []


def npm_install(folder: Path, *packages: str) -> None:
    install = ["npm", "install", "--prefix", ".", "--no-audit", "--no-fund", "--ignore-scripts", *packages]
    subprocess.run(install, cwd=folder, check=True, capture_output=True)


def cpu_seconds(process: Process) -> float:
    """Return the CPU time of a process and its children, including those that have exited."""
    total = 0.0
    for member in process.family():
        with suppress(psutil.NoSuchProcess):
            total += sum(member.cpu_times()[:4])
    return total


def memory_bytes(process: Process) -> int:
    return sum(member.memory_info().rss for member in process.family())


def percentile(values: Sequence[float], share: float) -> float:
    return sorted(values)[min(int(len(values) * share), len(values) - 1)]


def medians(rounds: Sequence[Mapping[str, float]]) -> dict[str, float]:
    return {name: statistics.median(each[name] for each in rounds) for name in rounds[0]}


def show(title: str, head: Sequence[str], rows: Sequence[Sequence[object]]) -> None:
    """Print a table as Markdown, ready for the docs."""
    print(f"\n## {title}\n\n| {' | '.join(head)} |\n|{'---|' * len(head)}")
    for row in rows:
        print(f"| {' | '.join(f'{cell:,.2f}' if isinstance(cell, float) else str(cell) for cell in row)} |", flush=True)


def machine() -> str:
    load = os.getloadavg()[0]
    return f"{os.cpu_count()} cores, Python {platform.python_version()}, load average {load:.1f} at the start"
