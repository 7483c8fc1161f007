"""Running scheduled tasks on this process's own threads, when there is no Redis or it delivers no messages."""

import time
from collections.abc import Collection, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from typing import Any

from celery import signals
from django.conf import settings

from ohno_service.base.jobs import sweeps, wake
from ohno_service.worker import runner, schedule

# If no message comes for this long after one was sent, the broker is down, frozen or full.
_SILENCE_SECONDS = 1.5


class _Broker:
    """Whether messages get through, judged by whether any has come since one was sent."""

    def __init__(self) -> None:
        self._expected_since: float | None = None

    def note_delivery(self, **_: Any) -> None:
        self._expected_since = None

    def is_silent(self) -> bool:
        """Return whether the broker has failed to deliver. Call it for each message that is sent."""
        since = self._expected_since = self._expected_since or time.monotonic()
        return time.monotonic() - since > _SILENCE_SECONDS


@contextmanager
def running(queues: Collection[str] = wake.QUEUES) -> Iterator[None]:
    broker = _Broker()

    def ours(names: Collection[str]) -> list[str]:
        return [name for name in names if wake.queue_of(name) in queues]

    with ThreadPoolExecutor(len(schedule.JOBS) + 1, thread_name_prefix="task") as threads:

        def start(name: str) -> None:
            with suppress(RuntimeError):  # The pool has just been shut down.
                threads.submit(runner.run_job, name)

        def run_here(names: Collection[str]) -> None:
            if (mine := ours(names)) and (not settings.REDIS_URL or broker.is_silent()):
                for name in mine:
                    start(name)

        def on_schedule(name: str) -> None:
            if name == schedule.POLL_JOB:  # A message would cost several times as much as the poll itself.
                start(name)
            elif ours([name]):
                wake.hint(jobs=[name])

        signals.task_prerun.connect(broker.note_delivery)
        wake.job_listeners.append(run_here)
        runner.start_ticker(on_schedule)
        try:
            yield
        finally:
            sweeps.stopping.set()
            wake.job_listeners.remove(run_here)
