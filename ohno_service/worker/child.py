"""Keeping an `ohno worker` alive beside the web server."""

import logging
import os
import subprocess
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager

logger = logging.getLogger(__name__)

COMMAND = [sys.executable, "-P", "-m", "ohno_service.cli", "worker", "--until-stdin-closes"]
STOP_SECONDS = 20


@contextmanager
def running() -> Iterator[None]:
    """Keep a worker process running during the block, and restart it if it exits.

    The worker watches its standard input, so it stops even if this process is killed.
    """
    stopping = threading.Event()

    def keep() -> None:
        while not stopping.is_set():
            try:
                worker = subprocess.Popen(COMMAND, stdin=subprocess.PIPE, env=_environment())
            except OSError:
                logger.exception("Could not start the worker")
                stopping.wait(1)
                continue
            while worker.poll() is None and not stopping.wait(0.5):
                pass
            try:
                worker.communicate(timeout=STOP_SECONDS)
            except subprocess.TimeoutExpired:
                worker.kill()
            if not stopping.wait(1):
                logger.error("The worker ended with status %s; starting another", worker.returncode)

    keeper = threading.Thread(target=keep, name="worker")
    keeper.start()
    try:
        yield
    finally:
        stopping.set()
        keeper.join()


def _environment() -> dict[str, str]:
    """Return the worker's environment, with our import path, which is not the default when run through manage.py."""
    return {**os.environ, "PYTHONPATH": os.pathsep.join(sys.path)}
