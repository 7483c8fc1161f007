"""The faults that the drill causes.

Each returns once what it broke is running again. Nothing else is ever restarted to help.
"""

import asyncio
import signal
import socket
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass
from random import Random

from celery import Celery
from kombu.exceptions import OperationalError
from redis import RedisError

from benchmarks.drill.far_ends import FarEnds
from benchmarks.drill.phones import Family
from benchmarks.rig import Rig, query
from tests.support.services import OHNO, Postgres, Process, Server, wait_for

_REPLICA_HAS_CAUGHT_UP = "SELECT sync_state = 'sync' AND state = 'streaming' FROM pg_stat_replication"


@dataclass
class Faults:
    rig: Rig
    webs: list[Server]
    workers: list[Process]
    families: list[Family]
    far_ends: FarEnds
    random: Random
    urls: list[str]
    replica: Postgres
    database: str

    def in_turn(self) -> dict[str, Callable[[], Awaitable[None]]]:
        return {
            "kill web": lambda: self._kill(self.random.choice(self.webs)),
            "kill worker": lambda: self._kill(self.random.choice(self.workers)),
            "kill Redis": lambda: self._kill(self.rig.redis),
            "kill Postgres": lambda: self._kill(self.rig.postgres),
            "freeze Redis": self._freeze_redis,
            "cut connections": self._cut_connections,
            "stall mail and push": self._stall_far_ends,
        }

    async def upgrade(self) -> float:
        """Stop every process, migrate, and start them as this release. Return the seconds that no web process ran."""
        records, old = self.families[0].records, (*self.workers, *self.webs)
        codes = await asyncio.gather(*(asyncio.to_thread(process.stop) for process in old))
        stopped_at = time.monotonic()
        records.surprises += [f"{p.command} did not stop cleanly" for p, code in zip(old, codes, strict=True) if code]
        for process in old:
            process.command = [OHNO[-1] if word.endswith("manage.py") else word for word in process.command]
        # They start at once, so one migrates while the other waits.
        await asyncio.gather(*(asyncio.to_thread(self._start, web) for web in self.webs))
        pause = time.monotonic() - stopped_at
        await asyncio.gather(*(asyncio.to_thread(self._start, worker) for worker in self.workers))
        if (times := sum(process.log.count("The upgrade paused the service") for process in old)) != 1:
            records.surprises.append(f"The clocks got the pause back {times} times")
        return pause

    async def fail_over(self) -> None:
        """Kill the Postgres primary and promote the replica.

        The replica is made synchronous first, as it must be if nothing is to be lost.
        """
        primary = self.rig.postgres
        query(primary.url(), "ALTER SYSTEM SET synchronous_standby_names = '*'")
        query(primary.url(), "SELECT pg_reload_conf()")
        await asyncio.to_thread(wait_for, lambda: query(primary.url(), _REPLICA_HAS_CAUGHT_UP) == [(True,)], 120)
        await asyncio.sleep(2)
        await asyncio.to_thread(primary.kill)
        await asyncio.sleep(self.random.uniform(1, 3))
        await asyncio.to_thread(query, self.replica.url(), "SELECT pg_promote()")

    def _start(self, process: Process) -> None:
        process.start().wait()
        if process in self.workers:
            wait_for(lambda: self._answers(process), 120, "the worker")

    def _answers(self, worker: Process) -> bool:
        """Return whether the worker answers a ping.

        A connection error counts as no answer: Celery's pool may still hold a connection to a Redis that was killed.
        """
        with (
            Celery(broker=self.rig.redis.url, set_as_current=False, fixups=[]) as app,
            suppress(OperationalError, RedisError),
        ):
            return bool(app.control.ping([f"ohno-{worker.family()[0].pid}@{socket.gethostname()}"]))
        return False

    async def _kill(self, process: Process) -> None:
        await asyncio.to_thread(process.kill)
        await asyncio.sleep(self.random.uniform(0, 1.5))
        await asyncio.to_thread(self._start, process)

    async def _freeze_redis(self) -> None:
        self.rig.redis.signal_all(signal.SIGSTOP)
        await asyncio.sleep(self.random.uniform(2, 8))
        self.rig.redis.signal_all(signal.SIGCONT)

    async def _cut_connections(self) -> None:
        for share, seconds in ((0.5, 3), (0, 0)):
            for family in self.families:
                family.cut_share = share
            await asyncio.sleep(seconds)

    async def _stall_far_ends(self) -> None:
        self.far_ends.answering.clear()
        await asyncio.sleep(self.random.uniform(3, 8))
        self.far_ends.answering.set()
