"""Running scheduled tasks on this process's own threads, when there is no Redis or it delivers no messages."""

import time
from collections.abc import Collection, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from typing import Any

from celery import signals
from django.conf import settings

from ohno_service.base.jobs import sweeps, wake
from ohno_service.worker import runner
from ohno_service.worker.schedule import JOBS

# Each queue gets a message every second, so this much silence means that the broker is down, frozen or full.
_SILENCE_SECONDS = 2.5


@contextmanager
def running(queues: Collection[str] = wake.QUEUES) -> Iterator[None]:
    heard_at = time.monotonic()

    def note_delivery(**_: Any) -> None:
        nonlocal heard_at
        heard_at = time.monotonic()

    def ours(names: Collection[str]) -> list[str]:
        return [name for name in names if wake.queue_of(name) in queues]

    with ThreadPoolExecutor(len(JOBS) + 1, thread_name_prefix="task") as threads:

        def run_here(names: Collection[str]) -> None:
            if not settings.REDIS_URL or time.monotonic() - heard_at > _SILENCE_SECONDS:
                with suppress(RuntimeError):  # The pool has just been shut down.
                    for name in ours(names):
                        threads.submit(runner.run_job, name)

        signals.task_prerun.connect(note_delivery)
        wake.job_listeners.append(run_here)
        runner.start_ticker(lambda names: wake.hint(jobs=ours(names)))
        try:
            yield
        finally:
            sweeps.stopping.set()
            wake.job_listeners.remove(run_here)
