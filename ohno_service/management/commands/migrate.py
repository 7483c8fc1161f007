"""`ohno migrate`: Django's command, with the lock and the checks of an upgrade."""

from typing import Any

from django.core.management.commands import migrate

from ohno_service.upgrades import lock, schema, steps


class Command(migrate.Command):
    help = "Migrate the database. Stop every process of the older release first."

    def handle(self, *args: Any, **options: Any) -> None:
        if options["plan"] or options["check_unapplied"]:  # These two change nothing.
            super().handle(*args, **options)
            return
        with lock.held():
            # Naming a migration can take the database backwards, even when none is pending.
            if schema.count_pending() or options["migration_name"]:
                steps.before_migrating()
            super().handle(*args, **options)
