"""Running calls at the same instant, each on its own thread and database connection."""

import threading
from concurrent.futures import ThreadPoolExecutor

from django.db import connection

from tests.support.clients import Refused


def at_once(*calls):
    """Each call's answer, or the code of its refusal."""
    ready = threading.Barrier(len(calls))

    def run(call):
        ready.wait()
        try:
            return call()
        except Refused as refusal:
            return refusal.code
        finally:
            connection.close()

    with ThreadPoolExecutor(len(calls)) as threads:
        return list(threads.map(run, calls))
