"""The faults. Each returns once what it broke is running again; nothing else is ever restarted to help."""

import asyncio
import signal
import socket
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from random import Random

from celery import Celery

from benchmarks.drill.far_ends import FarEnds
from benchmarks.drill.phones import Family
from benchmarks.rig import Rig
from tests.support.services import Process, wait_for


@dataclass
class Faults:
    rig: Rig
    webs: list[Process]
    workers: list[Process]
    families: list[Family]
    far_ends: FarEnds
    random: Random

    def in_turn(self) -> dict[str, Callable[[], Awaitable[None]]]:
        return {
            "kill web": lambda: self._kill(self.random.choice(self.webs)),
            "kill worker": self._kill_worker,
            "kill Redis": lambda: self._kill(self.rig.redis),
            "kill Postgres": lambda: self._kill(self.rig.postgres),
            "freeze Redis": self._freeze_redis,
            "cut connections": self._cut_connections,
            "stall mail and push": self._stall_far_ends,
        }

    async def _kill(self, process: Process) -> None:
        await asyncio.to_thread(process.kill)
        await asyncio.sleep(self.random.uniform(0, 1.5))
        await asyncio.to_thread(lambda: process.start().wait())

    async def _kill_worker(self) -> None:
        await self._kill(worker := self.random.choice(self.workers))
        with Celery(broker=self.rig.redis.url, set_as_current=False, fixups=[]) as app:
            name = f"ohno-{worker.process.pid}@{socket.gethostname()}"
            await asyncio.to_thread(wait_for, lambda: app.control.ping([name]), 120, "the worker")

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
