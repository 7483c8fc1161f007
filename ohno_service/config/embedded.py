"""The files of the embedded database, and the checks that are made before any connection opens them.

Opening the database can already do harm: SQLite creates a missing one, and writes an old log into a new one. And a
process that closes the file loses the locks of its own connections, so only these checks read it directly.
"""

import sqlite3
from contextlib import closing, suppress
from pathlib import Path

from ohno_service.config import environment
from ohno_service.config.environment import WrongSetting

DATABASE = "ohno.sqlite3"
LOG = f"{DATABASE}-wal"
KEY = "secret_key"
# Holds the number that the last start wrote into the database's header, and so tells which database the log is of.
STAMP = f"{DATABASE}.stamp"
# Exists while `ohno restore` is moving files, and holds the name of the folder that they go to.
RESTORING = "restoring"
_USER_VERSION = slice(60, 64)


def check_folder() -> None:
    """Refuse a data folder that has lost its database or holds a mixture. In a new folder, create the database."""
    folder = environment.make_data_dir()
    if (folder / RESTORING).exists():
        raise WrongSetting("OHNO_DATA_DIR", f"holds a restore that did not finish: {folder}. Run `ohno restore` again.")
    has_key = _size(folder / KEY) > 0  # Look first, since a process that is starting makes the key second.
    if _size(folder / DATABASE) == 0:
        if has_key or _size(folder / LOG):
            raise WrongSetting(
                "OHNO_DATA_DIR",
                f"has been used before, and has no database: {folder}. If the games are in Postgres, set DATABASE_URL. "
                "If the database is lost, run `ohno restore`. For a new service, choose an empty folder.",
            )
        with closing(sqlite3.connect(folder / DATABASE, timeout=10)) as new:
            new.execute("PRAGMA user_version = 0")
    elif not log_matches(folder):
        raise WrongSetting(
            "OHNO_DATA_DIR",
            f"has a database that does not match its log, {folder / LOG}. A backup may have been copied over it. "
            "Run `ohno restore FOLDER` instead.",
        )


def log_matches(folder: Path) -> bool:
    """Return False if the folder has a write-ahead log that is known to be of another database."""
    if not (stamp := _stamp(folder)):
        return True
    with (folder / DATABASE).open("rb") as database:
        in_header = int.from_bytes(database.read(_USER_VERSION.stop)[_USER_VERSION])
    if in_header == stamp or _stamp(folder) != stamp:  # Another process may have started meanwhile.
        return True
    if _size(folder / LOG) == 0:  # There is no log to fear, and the next one will be this database's own.
        (folder / STAMP).unlink(missing_ok=True)
        return True
    return False


def _stamp(folder: Path) -> int:
    with suppress(FileNotFoundError, ValueError):
        return int((folder / STAMP).read_text())
    return 0


def _size(path: Path) -> int:
    with suppress(FileNotFoundError):
        return path.stat().st_size
    return 0
