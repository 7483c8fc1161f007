"""Finding the processes of an older release that still use the database.

Releases before 2.0.0 do not announce themselves, so this looks for what any process shows: its connections to the
database, and its worker's heartbeat.
"""

import sqlite3
import time
from collections.abc import Callable
from contextlib import closing
from datetime import timedelta

import psycopg
from django.core.management.base import CommandError
from django.db import connection
from django.utils import timezone

from games.play import outages
from ohno_service.base.models import Heartbeat
from ohno_service.upgrades import lock

# A process that has just been stopped gets this long to go.
GRACE_SECONDS = 5
# A web process with an open stream reads the database every ten seconds.
POOLER_WATCH_SECONDS = 11
# A worker of those releases sweeps the clocks every second.
_FRESH_BEAT = timedelta(seconds=3)
_OTHERS = """SELECT pid, coalesce(host(client_addr), 'this machine') FROM pg_stat_activity WHERE pid <> pg_backend_pid()
    AND datname = current_database() AND usename = current_user AND backend_type = 'client backend'"""
# Our connections' names end in "ohno" and the version. Before 2.0.0 they had only what the operator gave, or nothing.
_NAMED_AS_OLDER = rf"""{_OTHERS} AND application_name <> current_setting('application_name')
    AND regexp_replace(application_name, ' ?ohno \S+$', '')
        = regexp_replace(current_setting('application_name'), ' ?ohno \S+$', '')"""
# A process of this release reads none of these tables until it has had the migration lock.
_USING_OUR_TABLES = rf"""{_OTHERS} AND query_start > transaction_timestamp()
    AND query ~ '\m(base|games|notifications|players)_'"""


def require_stopped() -> None:
    """Raise CommandError if an older process can be seen. Call it with the migration lock held."""
    find = _find_on_sqlite if connection.vendor == "sqlite" else _find_on_postgres
    if evidence := _lasting(_find_heartbeat) or find():
        raise CommandError(
            f"The database needs migrating, but an older process seems to be using it: {evidence}. "
            "Stop every web process and worker of the older release, and try again."
        )


def _lasting(find: Callable[[], str | None]) -> str | None:
    """Call `find` until it finds nothing or the grace period ends, and return its last result."""
    give_up_at = time.monotonic() + GRACE_SECONDS
    while (evidence := find()) and time.monotonic() < give_up_at:
        time.sleep(0.2)
    return evidence


def _find_heartbeat() -> str | None:
    now = timezone.now()
    beats = Heartbeat.objects.filter(name=outages.HEARTBEAT, at__range=(now - _FRESH_BEAT, now + _FRESH_BEAT))
    return "a worker is still sweeping the clocks" if beats.exists() else None


def _find_on_sqlite() -> str | None:
    connection.close()
    return _lasting(_find_open_file)


def _find_open_file() -> str | None:
    """Try for SQLite's exclusive lock. In WAL mode, any other connection prevents that, even an idle one."""
    path = connection.settings_dict["NAME"]
    with closing(sqlite3.connect(path, timeout=0)) as probe:
        try:
            probe.executescript("PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE; COMMIT")
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode & 0xFF != sqlite3.SQLITE_BUSY:
                raise
            return f"another process has {path} open"
    return None


def _find_on_postgres() -> str | None:
    # One transaction keeps one of a pooler's connections, so that looking does not overwrite the others' last queries.
    with lock.connect() as own, own.transaction():
        is_pooled = own.execute("SELECT pg_backend_pid()").fetchall()[0][0] != own.info.backend_pid
        return _watch_pooler(own) if is_pooled else _lasting(lambda: _find_connection(own, _NAMED_AS_OLDER))


def _watch_pooler(own: psycopg.Connection) -> str | None:
    """Watch for a query on our tables, and return a description of its connection, or None if none comes.

    Behind a pooler, the list of connections proves nothing. A pooler keeps them long after their process has gone, and
    a client that gives no name takes the name of the one before.
    """
    stop_at = time.monotonic() + POOLER_WATCH_SECONDS
    while not (evidence := _find_connection(own, _USING_OUR_TABLES)) and time.monotonic() < stop_at:
        time.sleep(0.05)
    return evidence


def _find_connection(own: psycopg.Connection, query: str) -> str | None:
    own.execute("SELECT pg_stat_clear_snapshot()")
    found = own.execute(query).fetchone()
    return f"Postgres has a connection from {found[1]}, with pid {found[0]} in pg_stat_activity" if found else None
