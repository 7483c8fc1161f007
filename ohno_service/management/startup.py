"""What every long-running command does first. Any number of them may do it at once."""

import logging
import time
from collections.abc import Iterator
from contextlib import contextmanager

import psycopg
from django.conf import settings
from django.core.management import call_command
from django.db import OperationalError, connection
from django.db.migrations.executor import MigrationExecutor
from django.utils.crypto import salted_hmac
from filelock import FileLock

from ohno_service import config
from ohno_service.base import sql
from ohno_service.base.models import ServiceState
from ohno_service.management import rotation

logger = logging.getLogger(__name__)

MIGRATION_LOCK = 0x04_40  # Any number, as long as every process uses the same.
DATABASE_WAIT_SECONDS = 10
_TRIES = 3


def prepare() -> None:
    """Apply any migrations and check the secret key, under a lock. If Postgres restarts meanwhile, try it all again."""
    for tries_left in reversed(range(_TRIES)):
        try:
            with _one_at_a_time():
                executor = MigrationExecutor(connection)
                if executor.migration_plan(executor.loader.graph.leaf_nodes()):
                    call_command("migrate", interactive=False, verbosity=0, skip_checks=True)
                _compare_secret_keys()
            return
        except (OperationalError, psycopg.OperationalError):
            if not tries_left:
                raise
            sql.drop_dead_connections()
        finally:
            connection.close()


def key_digest(key: str | None = None) -> str:
    return salted_hmac("ohno.key-digest", "", key, algorithm="sha256").hexdigest()


@contextmanager
def _one_at_a_time() -> Iterator[None]:
    if connection.vendor == "sqlite":
        with FileLock(f"{settings.DATABASES['default']['NAME']}.lock"):
            yield
        return
    with _connect() as own:
        while True:
            # Behind a pooler, a session's lock would outlive this process. Each try has a transaction of its own,
            # because an index that is built concurrently waits for older ones to end.
            with own.transaction():
                if own.execute("SELECT pg_try_advisory_xact_lock(%s)", [MIGRATION_LOCK]).fetchall()[0][0]:
                    own.execute("SET LOCAL idle_in_transaction_session_timeout = 0")
                    yield
                    return
            time.sleep(0.2)


def _connect() -> psycopg.Connection:
    """Open a direct connection to Postgres, and retry for a while, since it may still be starting.

    The pool is not used, because it would hide why it cannot connect.
    """
    give_up_at = time.monotonic() + DATABASE_WAIT_SECONDS
    while True:
        try:
            return psycopg.connect(**connection.get_connection_params(), autocommit=True)
        except psycopg.Error as error:
            if time.monotonic() > give_up_at or not isinstance(error, psycopg.OperationalError):
                raise config.WrongSetting("DATABASE_URL", f"does not work: {str(error).splitlines()[0]}") from None
            time.sleep(0.5)


def _compare_secret_keys() -> None:
    state, _ = ServiceState.objects.get_or_create(id=1)
    before = {key_digest(key): key for key in settings.SECRET_KEY_FALLBACKS}.get(state.secret_key_digest)
    if before:
        rotation.keep_vapid_key(before)
    elif state.secret_key_digest not in ("", key_digest()):
        logger.warning(
            "OHNO_SECRET_KEY differs from that of the last process to start on this database. Set the same key on "
            "every machine. If you have just changed it, put the one before in OHNO_OLD_SECRET_KEYS, or second "
            "factors, Web Push and mailed links will fail."
        )
    ServiceState.objects.update(secret_key_digest=key_digest())
