"""The two steps of an upgrade that the code takes: migrating, and letting a process serve."""

import logging
import time
from functools import cache

from django.core.management.base import CommandError
from django.db import connection, connections
from django.db.backends.postgresql import base as postgresql
from django.utils import timezone

from ohno_service.base import identity
from ohno_service.base.models import Heartbeat
from ohno_service.upgrades import lock, older_processes, pause, restores, schema
from ohno_service.web import themes

logger = logging.getLogger(__name__)

MIGRATION_WAIT_SECONDS = 30


def before_migrating() -> None:
    """Refuse while an older process can be seen, and mark the pause. Call it with the migration lock held."""
    if Heartbeat._meta.db_table in connection.introspection.table_names():  # No process has served a new database.
        older_processes.require_stopped()
        pause.begin(now=timezone.now())


@cache
def before_serving() -> None:
    """Refuse a broken theme, or a database that is not of this release. End the pause of an upgrade or a restore.

    It runs once in a process. If the database is older, it first waits a while, since a process that migrates
    may be starting at the same time.
    """
    themes.check()
    give_up_at = time.monotonic() + MIGRATION_WAIT_SECONDS
    if not _resume_if_migrated():
        logger.warning("Waiting for the database to be migrated")
        while not _resume_if_migrated():
            if time.monotonic() > give_up_at:
                raise CommandError("The database is older than this release. Run `ohno migrate`.")
            time.sleep(1)
    if isinstance(pooled := connections["default"], postgresql.DatabaseWrapper):
        # The process may fork next, and children cannot share its connections.
        pooled.close_pool()  # type: ignore[attr-defined]


def _resume_if_migrated() -> bool:
    with lock.held():
        if schema.count_pending():
            return False
        restores.notice(now=timezone.now())
        pause.end(now=timezone.now())
        identity.read()
        return True
