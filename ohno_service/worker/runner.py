"""Running Celery's beat on a thread of this process, and running a task without the broker."""

import logging
import threading
from collections.abc import Callable
from typing import Any

from celery import beat, current_app

from ohno_service.base.jobs import sweeps
from ohno_service.worker.schedule import JOBS

logger = logging.getLogger(__name__)


class Scheduler(beat.Scheduler):
    """Celery's scheduler that keeps no file, so two may run in one folder."""

    def adjust(self, n: float, drift: float = 0) -> float:
        """Sleep until a task is due. Celery's own wakes 10 ms early, and spins for the rest of that time."""
        return n

    def schedules_equal(self, old_schedules: Any, new_schedules: Any) -> bool:
        """The schedule never changes while a process runs, so its entries need not be compared at every tick."""
        return old_schedules is not None


def run_job(name: str) -> None:
    """Run the task that has this key in the schedule."""
    JOBS[name].task()


def start_ticker(nudge: Callable[[str], None]) -> None:
    """Start beat. It gives the key of each due task to `nudge`, and so never waits for the broker."""

    class Nudging(Scheduler):
        producer: Any = None

        def apply_entry(self, entry: Any, producer: Any = None) -> None:
            try:
                nudge(entry.name)
            except Exception:
                logger.exception("Could not start %s", entry.task)

    def keep_time() -> None:
        scheduler = Nudging(current_app)
        while not sweeps.stopping.wait(scheduler.tick()):
            pass

    threading.Thread(target=keep_time, name="beat", daemon=True).start()
