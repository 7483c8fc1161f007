"""Opening a copy of a database that a release wrote."""

import sqlite3
import subprocess
from contextlib import closing, contextmanager

import psycopg
import pytest

from tests.support.services import Postgres, postgres_tool
from tests.upgrade import releases, story

KINDS = [pytest.param("sqlite", marks=pytest.mark.once), pytest.param("postgres", marks=pytest.mark.postgres)]


@contextmanager
def copy_of(release, kind, folder):
    """Yield the settings that open the copy, and what the release's story said of it."""
    settings = {**story.SETTINGS, "OHNO_DATA_DIR": folder}
    told = releases.read_json(release / f"{kind}.json.gz")
    if kind == "sqlite":
        (folder / "ohno.sqlite3").write_bytes(releases.read(release / "ohno.sqlite3.gz"))
        yield settings, told
        return
    with Postgres("fsync=off") as postgres:
        yield {**settings, "DATABASE_URL": restore(release, postgres)}, told


def restore(release, postgres):
    url, dump = postgres.create_database("ohno"), releases.read(release / "postgres.sql.gz")
    psql = [postgres_tool("psql"), "--set", "ON_ERROR_STOP=1", url]
    subprocess.run(psql, input=dump, check=True, capture_output=True)
    if not release.name.startswith("1."):
        # The copy stands for the same database being upgraded, so the service must not take it for a restored one.
        execute({"DATABASE_URL": url}, "UPDATE base_servicestate SET location = ''")
    return url


def execute(settings, statement):
    """Run one statement on either kind of database, and return its rows."""
    if "DATABASE_URL" in settings:
        database = psycopg.connect(settings["DATABASE_URL"], autocommit=True)
    else:
        database = sqlite3.connect(settings["OHNO_DATA_DIR"] / "ohno.sqlite3", isolation_level=None)
    with closing(database):
        cursor = database.execute(statement)
        return cursor.fetchall() if cursor.description else []
