"""`ohno backup`: copy the embedded database and the secret key to a new folder."""

import sqlite3
import tempfile
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.db import connection

from ohno_service.config import embedded
from ohno_service.management.backups import copies


class Command(BaseCommand):
    help = "Copy the embedded database and the secret key to a new folder. Safe while the service runs."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("folder", type=Path, help="It must not exist yet. It appears once the copy is checked.")

    def handle(self, *args: Any, folder: Path, **options: Any) -> None:
        if connection.vendor != "sqlite":
            raise CommandError("This is for the embedded database. Back up Postgres with pg_dump.")
        source = Path(connection.settings_dict["NAME"])
        if folder.exists():
            raise CommandError(f"Cannot back up to {folder}: it exists already.")
        try:
            folder.parent.mkdir(parents=True, exist_ok=True)
            with tempfile.TemporaryDirectory(prefix=".unfinished-backup-", dir=folder.parent) as scratch:
                (made := Path(scratch) / "copy").mkdir(mode=0o700)
                copies.copy(source, made / embedded.DATABASE)
                copies.write(made / embedded.KEY, settings.SECRET_KEY)
                made.rename(folder)
            copies.flush(folder.parent)
        except copies.Unusable as error:
            raise CommandError(f"The database {source} {error}, so no backup was made. Check OHNO_DATA_DIR.") from None
        except (OSError, sqlite3.Error) as error:
            raise CommandError(f"Cannot back up to {folder}: {getattr(error, 'strerror', error)}.") from None
        self.stdout.write(f"Backed up to {folder}.")
