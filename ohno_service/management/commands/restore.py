"""`ohno restore`: put a backup in the place of the embedded database."""

import shutil
import sqlite3
import tempfile
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.db import connection
from django.utils import timezone
from filelock import FileLock

from ohno_service.config import embedded, environment
from ohno_service.management.backups import restoring

_SCRATCH = ".unfinished-restore-"


class Command(BaseCommand):
    help = "Check a backup, and put it in the place of the embedded database, which is kept. Stop the service first."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("folder", type=Path, help="One that `ohno backup` made, or that an earlier restore kept.")
        parser.add_argument("--dry-run", action="store_true", help="Only check it, and say what it would undo.")

    def handle(self, *args: Any, folder: Path, dry_run: bool, **options: Any) -> None:
        if connection.vendor != "sqlite":
            raise CommandError("This is for the embedded database. Restore Postgres with pg_restore.")
        data = environment.make_data_dir()
        if folder.resolve() == data:
            raise CommandError(f"{folder} is OHNO_DATA_DIR itself. Name a backup.")
        try:
            # A process that starts meanwhile waits for this lock before it opens the database.
            with FileLock(data / f"{embedded.DATABASE}.lock"):
                self._restore(folder, data, dry_run)
        except (OSError, sqlite3.Error) as error:
            raise CommandError(f"Cannot restore into {data}: {getattr(error, 'strerror', error)}.") from None

    def _restore(self, backup: Path, data: Path, dry_run: bool) -> None:
        restoring.require_stopped(data)
        for left_by_a_crash in data.glob(f"{_SCRATCH}*"):
            shutil.rmtree(left_by_a_crash)
        with tempfile.TemporaryDirectory(prefix=_SCRATCH, dir=data) as name:
            restoring.stage(backup, scratch := Path(name))
            self.stdout.write("The backup is sound. Restoring it undoes all that has happened since it was made:")
            for line in restoring.what_it_undoes(data, scratch) or ["No game, player or right of access differs."]:
                self.stdout.write(f"  {line}")
            if environment.text("OHNO_SECRET_KEY") not in ("", (scratch / embedded.KEY).read_text().strip()):
                self.stdout.write(
                    f"OHNO_SECRET_KEY differs from {backup / embedded.KEY}. Put that in OHNO_OLD_SECRET_KEYS."
                )
            if dry_run:
                self.stdout.write("Nothing has been changed.")
                return
            kept = restoring.swap(data, scratch, now=timezone.now())
        self.stdout.write("Restored. Start the service, and apps will bring themselves up to date.")
        if kept:
            self.stdout.write(f"What it replaced is in {kept}. Restore that to go back, or delete it.")
