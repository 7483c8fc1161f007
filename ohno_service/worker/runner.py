"""Running one job, and nudging every job on its schedule."""

import logging
import threading
import time
from collections.abc import Callable, Collection

from django.db import InterfaceError, OperationalError, close_old_connections
from django.utils import timezone

from ohno_service.base import sql
from ohno_service.worker.schedule import JOBS

logger = logging.getLogger(__name__)

TICK_SECONDS = 0.25

stopping = threading.Event()
_lock = threading.Lock()
_running: set[str] = set()
_wanted: set[str] = set()


def run_job(name: str) -> None:
    """Each job takes one thread at most in a process, so a slow one can never crowd out another."""
    with _lock:
        _wanted.add(name)
        if name in _running:
            return
        _running.add(name)
    while True:
        with _lock:
            if name not in _wanted or stopping.is_set():
                _running.discard(name)
                return
            _wanted.discard(name)
        if _run_batch(name):
            with _lock:
                _wanted.add(name)


def start_ticker(nudge: Callable[[Collection[str]], None]) -> None:
    """Every worker has its own. Celery's beat would be one more process, and one that must not run twice."""

    def tick() -> None:
        due = dict.fromkeys(JOBS, 0.0)
        while not stopping.is_set():
            now = time.monotonic()
            if names := [name for name, at in due.items() if at <= now]:
                due.update({name: now + JOBS[name].every_seconds for name in names})
                nudge(names)
            stopping.wait(TICK_SECONDS)

    threading.Thread(target=tick, name="schedule", daemon=True).start()


def _run_batch(name: str) -> int:
    try:
        return JOBS[name].work(now=timezone.now()) if name in JOBS else 0  # A newer release may know more jobs.
    except (OperationalError, InterfaceError) as error:
        logger.warning("Job %s waits for the database (%s)", name, type(error.__cause__ or error).__name__)
        sql.drop_dead_connections()
    except Exception:
        logger.exception("Job %s failed", name)
    finally:
        close_old_connections()
    return 0
