"""Making a checked copy of an embedded database, and writing files so that they survive a power cut."""

import os
import sqlite3
from contextlib import closing
from pathlib import Path

from ohno_service.upgrades import restores


class Unusable(Exception):
    """Raised for a database that is damaged, or is not the service's. The message completes "The database ..."."""


def copy(source: Path, target: Path) -> None:
    """Copy a database, which may be in use, to a new file that needs no log. Raise Unusable unless it is sound."""
    target.touch(mode=0o600, exist_ok=False)
    with closing(sqlite3.connect(target)) as made:
        try:
            with closing(sqlite3.connect(f"{source.as_uri()}?mode=rw", uri=True)) as original:
                original.backup(made)
            made.executescript("PRAGMA journal_mode = DELETE; PRAGMA user_version = 0")
            (verdict,) = made.execute("PRAGMA integrity_check(1)").fetchone()
        except sqlite3.OperationalError:
            raise
        except sqlite3.DatabaseError as error:
            verdict = str(error)
        if verdict != "ok":
            raise Unusable(f"is damaged ({verdict.splitlines()[-1]})")
        if not columns(made, "players_player"):
            raise Unusable("has none of the service's tables")
        if "location" in columns(made, "base_servicestate"):
            with made:
                made.execute("UPDATE base_servicestate SET location = ?", [restores.IN_A_BACKUP])


def columns(database: sqlite3.Connection, table: str, schema: str = "main") -> set[str]:
    """Return the names of a table's columns, which are none if an older release did not have the table."""
    return {name for (name,) in database.execute("SELECT name FROM pragma_table_info(?, ?)", [table, schema])}


def write(path: Path, text: str) -> None:
    """Write a file that only its owner can read, and wait until it is on the disk."""
    path.touch(mode=0o600)
    path.write_text(text)
    flush(path)
    flush(path.parent)


def flush(path: Path) -> None:
    descriptor = os.open(path, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)
