"""Filling a Postgres database quickly, by copying real games and their players in SQL."""

import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from math import ceil
from typing import Any

import psycopg
from tqdm import tqdm

from tests.support.services import OHNO, clean_environment

PLAY = (
    *("players_account", "players_player", "players_device"),
    *("games_game", "games_seat", "games_hand", "games_deck", "games_action"),
)
ALERTS = ("notifications_notification", "notifications_delivery", "notifications_attempt")
# Besides ids, these must differ from copy to copy. An invite code is too short to leave that to a hash.
UNIQUE = {
    "invite_code": "upper(lpad(to_hex(nextval('codes') + 0 * length({column})), 8, '0'))",
    "support_code": "upper(lpad(to_hex(nextval('codes')), 12, '0'))",
    "token_hash": "md5({column} || copy)",
    "email": "copy || {column}",
}
COPIES_AT_ONCE = 50

Connection = psycopg.Connection[tuple[Any, ...]]


def ohno(url: str, data_dir: str, *arguments: str, typed: str = "") -> None:
    environment = clean_environment(DATABASE_URL=url, OHNO_DATA_DIR=data_dir)
    subprocess.run([*OHNO, *arguments], env=environment, input=typed, text=True, check=True)


def multiply(url: str, games: int, *, actions: int = 0, alerts_every: int = 1) -> dict[str, int]:
    """Copy the stored games until there are at least this many games and actions, and return the row counts.

    The copies fall in the same weeks, so each day gets busier. Only one copy in `alerts_every` gets notifications,
    which are most of the rows. The database user must be a superuser. The database must have no staff yet, and must not
    have been multiplied before.
    """
    with psycopg.connect(url, autocommit=True) as db:
        copies = ceil(max(games / _count(db, "games_game"), actions / _count(db, "games_action"))) - 1
        db.execute("SET session_replication_role = replica")  # Copies of sound rows need no foreign key checks.
        db.execute("SET maintenance_work_mem = '256MB'")
        db.execute("CREATE TEMPORARY SEQUENCE codes")
        for table in tqdm((*PLAY, *ALERTS), unit="table", disable=None, leave=False):
            every = alerts_every if table in ALERTS else 1
            with _indexes_built_after(db, table):
                _copy(db, table, range(every, copies + 1, every))
        db.execute("VACUUM ANALYZE")
        return {table: _count(db, table) for table in (*PLAY, *ALERTS)}


def _count(db: Connection, table: str) -> int:
    return int(db.execute(f"SELECT count(*) FROM {table}").fetchall()[0][0])


def _copy(db: Connection, table: str, copies: range) -> None:
    described = """SELECT column_name, data_type FROM information_schema.columns
        WHERE table_name = %s AND is_identity = 'NO'"""
    columns = {f'"{name}"': _copied(name, kind) for name, kind in db.execute(described, [table])}
    db.execute(f"CREATE TEMPORARY TABLE original AS TABLE {table}")
    statement = f"""INSERT INTO {table} ({", ".join(columns)})
        SELECT {", ".join(columns.values())} FROM unnest(%s::int[]) AS copy, original"""
    for start in range(0, len(copies), COPIES_AT_ONCE):
        db.execute(statement, [list(copies[start : start + COPIES_AT_ONCE])])
    db.execute("DROP TABLE original")


def _copied(name: str, kind: str) -> str:
    """Return the SQL for a copied column. An id is made from itself and the copy's number, so keys still match."""
    column = f'original."{name}"'
    if kind == "uuid":
        return f"md5({column}::text || copy)::uuid"
    if kind.startswith("timestamp"):
        return f"{column} - copy * interval '10 milliseconds'"
    return UNIQUE.get(name, "{column}").format(column=column)


@contextmanager
def _indexes_built_after(db: Connection, table: str) -> Iterator[None]:
    """Drop the indexes that back no constraint, and build them again afterwards, which is far quicker."""
    loose = db.execute(
        """SELECT indexrelid::regclass::text, pg_get_indexdef(indexrelid) FROM pg_index
        WHERE indrelid = %s::regclass AND indexrelid NOT IN (SELECT conindid FROM pg_constraint)""",
        [table],
    ).fetchall()
    for name, _ in loose:
        db.execute(f"DROP INDEX {name}")
    yield
    for _, definition in loose:
        db.execute(definition)
