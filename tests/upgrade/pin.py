"""`make pin`: keep what this release promises, in tests/released/VERSION. It needs Postgres and Node."""

import json
import os
import re
import sqlite3
import subprocess
import sys
import tempfile
from contextlib import closing
from pathlib import Path

import django
from django.core.management import call_command

from ohno_service import __version__


def pin(folder, scratch):
    from tests.support.services import Postgres, postgres_tool
    from tests.upgrade import client_library, releases, story, surface

    call_command("export_schemas", folder)
    names = {**surface.names(), "client library": client_library.documented_names()}
    (folder / "names.json").write_text(json.dumps(names, indent=1) + "\n")

    releases.write_json(folder / "sqlite.json.gz", story.write(OHNO_DATA_DIR=scratch))
    with closing(sqlite3.connect(scratch / "ohno.sqlite3")) as database:
        database.execute("VACUUM INTO ?", [str(scratch / "copy")])
    releases.write(folder / "ohno.sqlite3.gz", (scratch / "copy").read_bytes())

    with Postgres("fsync=off") as postgres:
        url = postgres.create_database("ohno")
        releases.write_json(folder / "postgres.json.gz", story.write(OHNO_DATA_DIR=scratch, DATABASE_URL=url))
        dump = subprocess.run([postgres_tool("pg_dump"), "--no-owner", url], check=True, capture_output=True).stdout
    # An older psql does not know these two commands.
    releases.write(folder / "postgres.sql.gz", re.sub(rb"(?m)^\\(un)?restrict .*\n", b"", dump))


if __name__ == "__main__":
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    django.setup()
    target = Path(__file__).parents[1] / "released" / __version__
    if (target / "postgres.sql.gz").exists():
        sys.exit(f"{__version__} is pinned already, and a pin never changes. Raise the version first.")
    with tempfile.TemporaryDirectory() as temporary:
        pin(target, Path(temporary))
    print(f"Pinned {__version__}. Commit tests/released, then raise the version in ohno_service/__init__.py.")
