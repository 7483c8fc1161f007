"""Running Celery's beat on a thread of this process, and running a task without the broker."""

import logging
import threading
from collections.abc import Callable, Collection
from typing import Any

from celery import beat, current_app

from ohno_service.base.jobs import sweeps
from ohno_service.worker.schedule import JOBS

logger = logging.getLogger(__name__)

TICK_SECONDS = 0.25


def run_job(name: str) -> None:
    """Run the task that has this key in the schedule."""
    JOBS[name].task()


def start_ticker(nudge: Callable[[Collection[str]], None]) -> None:
    """Start beat. It gives the key of each due task to `nudge`, and so never waits for the broker."""

    class Scheduler(beat.Scheduler):
        producer: Any = None

        def apply_entry(self, entry: Any, producer: Any = None) -> None:
            try:
                nudge([entry.name])
            except Exception:
                logger.exception("Could not start %s", entry.task)

    def keep_time() -> None:
        scheduler = Scheduler(current_app)
        while not sweeps.stopping.wait(min(scheduler.tick(), TICK_SECONDS)):
            pass

    threading.Thread(target=keep_time, name="beat", daemon=True).start()
