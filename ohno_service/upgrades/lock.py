"""The lock that lets one process at a time check or migrate the database."""

import time
from collections.abc import Iterator
from contextlib import contextmanager

import psycopg
from django.db import connection
from filelock import FileLock

from ohno_service.config import environment

MIGRATION_LOCK = 0x04_40  # Any number, as long as every release uses the same.
DATABASE_WAIT_SECONDS = 10


@contextmanager
def held() -> Iterator[None]:
    """Wait for the lock, and hold it during the block.

    Django's connection is closed outside the block. Otherwise a process that only waits for its turn would look like
    an older one that still uses the embedded database.
    """
    connection.close()
    is_embedded = connection.vendor == "sqlite"
    with FileLock(f"{connection.settings_dict['NAME']}.lock") if is_embedded else _advisory_lock():
        try:
            yield
        finally:
            connection.close()


def connect() -> psycopg.Connection:
    """Open a direct connection to Postgres, and retry for a while, since it may still be starting.

    The pool is not used, because it would hide why it cannot connect.
    """
    give_up_at = time.monotonic() + DATABASE_WAIT_SECONDS
    while True:
        try:
            return psycopg.connect(**connection.get_connection_params(), autocommit=True)
        except psycopg.Error as error:
            if time.monotonic() > give_up_at or not isinstance(error, psycopg.OperationalError):
                raise environment.WrongSetting("DATABASE_URL", f"does not work: {str(error).splitlines()[0]}") from None
            time.sleep(0.5)


@contextmanager
def _advisory_lock() -> Iterator[None]:
    with connect() as own:
        while True:
            # Behind a pooler, a session's lock would outlive this process.
            with own.transaction():
                if own.execute("SELECT pg_try_advisory_xact_lock(%s)", [MIGRATION_LOCK]).fetchall()[0][0]:
                    own.execute("SET LOCAL idle_in_transaction_session_timeout = 0")
                    yield
                    return
            time.sleep(0.2)
