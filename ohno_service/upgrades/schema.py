"""Comparing the migrations that a database has with those that this release knows."""

from collections.abc import Set

from django.core.management.base import CommandError
from django.db import connection
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader

from ohno_service import __version__


class DatabaseIsNewer(CommandError):
    """Raised when a later release has migrated the database, so that this one would misread it."""


def count_pending(database: BaseDatabaseWrapper = connection) -> int:
    """Return how many migrations the database lacks. Raise DatabaseIsNewer if it has one that is unknown here."""
    executor = MigrationExecutor(database)
    require_known(executor.loader.applied_migrations.keys(), executor.loader)
    return len(executor.migration_plan(executor.loader.graph.leaf_nodes()))


def require_known(applied: Set[tuple[str, str]], loader: MigrationLoader) -> None:
    """Raise DatabaseIsNewer if one of these migrations, each an app and a name, is unknown to this release."""
    on_disk = loader.disk_migrations
    known = {*on_disk, *(replaced for migration in on_disk.values() for replaced in migration.replaces)}
    if unknown := sorted(applied - known):
        raise DatabaseIsNewer(
            f"The database is newer than this release, {__version__}, which does not know its migration "
            f"{'.'.join(unknown[0])}. Run the release that migrated it, or restore the backup from before that upgrade."
        )
