"""Running calls at the same instant, each on its own thread and database connection."""

import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection

from tests.support.clients import Person, Refused


@pytest.fixture(name="api")
def committed_api(transactional_db, settings):
    """Replaces the usual `api` in a module that imports it, because a race needs real commits."""
    settings.SANDBOX = True
    return Person("rest")


def at_once(*calls):
    """Run the calls at the same instant, and return each one's answer or the code of its refusal."""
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
