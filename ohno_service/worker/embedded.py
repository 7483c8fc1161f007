"""The background work without Redis: the same jobs, on threads of this process."""

from collections.abc import Collection, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress

from ohno_service.base import wake
from ohno_service.worker import runner
from ohno_service.worker.schedule import JOBS


@contextmanager
def running() -> Iterator[None]:
    with ThreadPoolExecutor(len(JOBS) + 1, thread_name_prefix="job") as threads:

        def nudge(names: Collection[str]) -> None:
            with suppress(RuntimeError):  # The pool has just been shut down.
                for name in names:
                    threads.submit(runner.run_job, name)

        wake.job_listeners.append(nudge)
        runner.start_ticker(nudge)
        try:
            yield
        finally:
            runner.stopping.set()
            wake.job_listeners.remove(nudge)
