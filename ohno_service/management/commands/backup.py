"""`ohno backup`: copy the embedded database and the secret key to a new folder."""

import sqlite3
from contextlib import closing
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.db import connection


class Command(BaseCommand):
    help = "Copy the embedded database and the secret key to a new folder. Safe while the service runs."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("folder", type=Path, help="It must not exist yet. It can serve as an OHNO_DATA_DIR.")

    def handle(self, *args: Any, folder: Path, **options: Any) -> None:
        if connection.vendor != "sqlite":
            raise CommandError("This is for the embedded database. Back up Postgres with pg_dump.")
        source = Path(connection.settings_dict["NAME"])
        if not source.exists():
            raise CommandError(f"There is no database at {source}. Check OHNO_DATA_DIR.")
        try:
            folder.mkdir(mode=0o700, parents=True)
            (folder / "secret_key").touch(mode=0o600)
            (folder / "secret_key").write_text(settings.SECRET_KEY)
            with closing(sqlite3.connect(source)) as live, closing(sqlite3.connect(folder / source.name)) as copy:
                live.backup(copy)
        except (OSError, sqlite3.Error) as error:
            raise CommandError(f"Cannot back up to {folder}: {getattr(error, 'strerror', error)}.") from None
        self.stdout.write(f"Backed up to {folder}.")
