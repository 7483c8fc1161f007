"""`ohno move_to_postgres`: copy the embedded database to an empty Postgres database."""

import time
from pathlib import Path
from typing import Any

from django.apps import apps
from django.core.management.base import BaseCommand, CommandError
from django.core.management.color import no_style
from django.db import connection, connections, transaction
from django.db.models import Model
from tqdm import tqdm

from games.models import Game
from games.play import outages
from ohno_service.base.models import Heartbeat, ServiceState
from ohno_service.config import embedded, environment
from ohno_service.management import startup
from ohno_service.upgrades import restores, schema
from players.accounts.models import Account

SOURCE = "embedded"
LONGER_THAN_A_HEARTBEAT_SECONDS = outages.BEAT_SECONDS + 2


class Command(BaseCommand):
    help = "Copy every row of the embedded database in OHNO_DATA_DIR to the empty Postgres of DATABASE_URL."
    requires_system_checks = []

    def handle(self, *args: Any, **options: Any) -> None:
        if connection.vendor != "postgresql":
            raise CommandError("Set DATABASE_URL to the Postgres database to move to.")
        _open_source()
        _require_stopped()
        startup.prepare()
        tables = [m for m in apps.get_models(include_auto_created=True) if m._meta.managed and not m._meta.proxy]
        # The first transaction holds SQLite's write lock, so nothing changes. The second makes the copy atomic.
        with transaction.atomic(using=SOURCE), transaction.atomic():
            if Account.objects.exists() or Game.objects.exists():
                raise CommandError("The Postgres database has accounts or games already. Move into an empty one.")
            _run(connection.ops.sql_flush(no_style(), [model._meta.db_table for model in tables]))
            rows = sum(_copy(model) for model in tqdm(tables, unit="table", disable=None, leave=False))
            ServiceState.objects.filter(location=restores.EMBEDDED).update(location="")  # This is no restore.
            _run(connection.ops.sequence_reset_sql(no_style(), tables))
        _run(["ANALYZE"])
        self.stdout.write(f"Copied {rows:,} rows of {len(tables)} tables. The embedded database is unchanged.")


def _open_source() -> None:
    source = environment.embedded_database()
    if not Path(source["NAME"]).exists():
        raise CommandError(f"There is no database at {source['NAME']}. Check OHNO_DATA_DIR.")
    embedded.check_folder()
    connections.settings[SOURCE] = connections.configure_settings({"default": source})["default"]
    if schema.count_pending(connections[SOURCE]):
        raise CommandError("The embedded database is of an older release. Run `ohno migrate` without DATABASE_URL.")


def _require_stopped() -> None:
    beats = Heartbeat.objects.using(SOURCE).values_list("name", "at")
    before = set(beats.all())
    time.sleep(LONGER_THAN_A_HEARTBEAT_SECONDS)
    if set(beats.all()) != before:
        raise CommandError("The service is still running on the embedded database. Stop it, or moves would be lost.")


def _run(statements: list[str]) -> None:
    with connection.cursor() as cursor:
        for statement in statements:
            cursor.execute(statement)


def _copy(model: type[Model]) -> int:
    """Copy a model's rows to Postgres, and return how many there are. Foreign keys are checked at commit.

    It uses COPY, because saving through the ORM would give some columns the present time.
    """
    fields, quote = [field for field in model._meta.local_fields if field.concrete], connection.ops.quote_name
    source = model._base_manager.using(SOURCE).order_by()
    statement = f"COPY {quote(model._meta.db_table)} ({', '.join(quote(str(f.column)) for f in fields)}) FROM STDIN"
    with connection.cursor() as cursor, cursor.copy(statement) as copy:
        for row in source.values_list(*(field.attname for field in fields)).iterator():
            copy.write_row(
                [field.get_db_prep_save(value, connection) for field, value in zip(fields, row, strict=True)]
            )
    if (count := model._base_manager.count()) != source.count():
        raise CommandError(f"The copy of {model._meta.db_table} is not complete, so nothing was moved.")
    return count
