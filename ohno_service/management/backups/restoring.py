"""Putting a backup in the place of the embedded database, in steps that a crash cannot leave looking finished."""

import fcntl
import os
import shutil
import sqlite3
from contextlib import closing, suppress
from datetime import datetime
from pathlib import Path

from django.core.management.base import CommandError
from django.db.migrations.loader import MigrationLoader

from ohno_service.config import embedded, environment
from ohno_service.config.embedded import DATABASE, KEY, LOG, RESTORING, STAMP
from ohno_service.management.backups import copies, undone
from ohno_service.upgrades import schema

_SHARED_MEMORY = f"{DATABASE}-shm"
_UNREADABLE = "The database that it replaces is missing or cannot be read, so what is undone cannot be counted."


def require_stopped(folder: Path) -> None:
    """Refuse while any process has the database open, without opening it, which would write its log into it.

    Every SQLite connection in WAL mode holds a lock on the file of shared memory.
    """
    with suppress(FileNotFoundError), (folder / _SHARED_MEMORY).open("r+b") as shared:
        try:
            fcntl.lockf(shared, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except OSError:
            raise CommandError(f"The service is running on {folder}. Stop it, and try again.") from None


def stage(backup: Path, scratch: Path) -> None:
    """Check a backup, and copy it into the folder `scratch`. The backup itself is never opened by SQLite."""
    key = (backup / KEY).read_text().strip() if (backup / KEY).is_file() else environment.text("OHNO_SECRET_KEY")
    if not (key and (backup / DATABASE).is_file()):
        raise CommandError(f"{backup} is not a backup. It must hold the files {DATABASE} and {KEY}.")
    try:
        _copy_with_its_log(backup, scratch / DATABASE)
    except copies.Unusable as error:
        raise CommandError(f"The database in {backup} {error}. Nothing has been changed.") from None
    with closing(sqlite3.connect(scratch / DATABASE)) as staged:
        schema.require_known(set(staged.execute("SELECT app, name FROM django_migrations")), MigrationLoader(None))
    copies.write(scratch / KEY, key)


def what_it_undoes(folder: Path, scratch: Path) -> list[str]:
    """Return a line for each kind of thing that the staged backup would take back."""
    try:
        _copy_with_its_log(folder, live := scratch / "live")
    except (copies.Unusable, FileNotFoundError):
        return [_UNREADABLE]
    other = ["The backup is of another service."] if len(_service_ids(live, scratch / DATABASE)) > 1 else []
    return [*other, *undone.lines(live, scratch / DATABASE)]


def swap(folder: Path, scratch: Path, *, now: datetime) -> Path | None:
    """Move the folder's files aside and the staged ones in. Return where the old ones are, if there were any.

    While the mark exists, no command but `restore` runs. A second run finishes the same move.
    """
    mark = folder / RESTORING
    kept = folder / ((mark.exists() and mark.read_text()) or f"replaced-{now:%Y%m%d-%H%M%S-%f}")
    copies.write(mark, kept.name)
    kept.mkdir(mode=0o700, exist_ok=True)
    for name in (DATABASE, LOG, KEY, STAMP):
        if (folder / name).exists() and not (kept / name).exists():
            (folder / name).rename(kept / name)
    (folder / _SHARED_MEMORY).unlink(missing_ok=True)
    copies.flush(kept)
    for name in (KEY, DATABASE):
        if os.geteuid() == 0:  # Root may be restoring for the service's own user.
            os.chown(scratch / name, folder.stat().st_uid, folder.stat().st_gid)
        (scratch / name).replace(folder / name)
    copies.flush(folder)
    mark.unlink()
    copies.flush(folder)
    if (kept / DATABASE).exists():
        return kept
    if not any(kept.iterdir()):
        kept.rmdir()
    return None


def _copy_with_its_log(folder: Path, target: Path) -> None:
    """Make a checked copy of a folder's database, by way of copies of its files, so that they stay as they are."""
    if not embedded.log_matches(folder):
        raise copies.Unusable("does not match its log")
    (raw := target.with_suffix(".raw")).mkdir()
    shutil.copy(folder / DATABASE, raw)
    with suppress(FileNotFoundError):
        shutil.copy(folder / LOG, raw)
    (raw / DATABASE).chmod(0o600)
    copies.copy(raw / DATABASE, target)
    shutil.rmtree(raw)


def _service_ids(*databases: Path) -> set[str]:
    found = set()
    for path in databases:
        with closing(sqlite3.connect(path)) as database:
            if "service_id" in copies.columns(database, "base_servicestate"):
                found |= {each for (each,) in database.execute("SELECT service_id FROM base_servicestate")}
    return found
