"""Helpers for the hand-written SQL of moves and frequent reads, which runs on both Postgres and SQLite.

Most of the CPU time of a request made through the ORM goes into building its queries. These helpers build each
statement once, have Postgres prepare it, and still read and write ordinary model instances.
"""

import threading
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from datetime import UTC, datetime
from functools import cache, lru_cache
from typing import Any, Generic, TypeVar
from uuid import UUID

import psycopg
from django.db import DEFAULT_DB_ALIAS, InterfaceError, OperationalError, connections
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.models import Field, JSONField, Model
from django.db.models.base import ModelState
from psycopg.types.datetime import TimestamptzLoader
from pydantic_core import from_json

M = TypeVar("M", bound=Model)
Row = Sequence[Any]
Converter = tuple[int, Callable[..., Any], Any]


_MOST_CURSORS, _MOST_ROWS_KEPT = 64, 20

_checking = threading.Lock()
_held: ContextVar[list[tuple[str, list[Any]]] | None] = ContextVar("held writes", default=None)


def database() -> BaseDatabaseWrapper:
    return connections[DEFAULT_DB_ALIAS]


def run(db: BaseDatabaseWrapper, statement: str, parameters: Sequence[Any]) -> list[Row]:
    """Run a statement now, and return its rows if it is a SELECT."""
    return _execute(db, statement, parameters)[0]


def change(db: BaseDatabaseWrapper, statement: str, parameters: Sequence[Any]) -> int:
    """Run a write now, and return how many rows it changed."""
    return _execute(db, statement, parameters)[1]


def moment(db: BaseDatabaseWrapper, at: datetime | None) -> Any:
    """Turn a time into a statement's parameter."""
    return db.ops.adapt_datetimefield_value(at)


def read_moment(value: datetime | str) -> datetime:
    """Read a time from a row. SQLite gives it with no zone, and as text if the column is computed."""
    return (datetime.fromisoformat(value) if isinstance(value, str) else value).replace(tzinfo=UTC)


def read_id(value: UUID | str) -> UUID:
    return value if isinstance(value, UUID) else UUID(value)


def marks(count: int) -> str:
    return ", ".join(["%s"] * count)


def words(values: Iterable[str]) -> str:
    """Write our own constants as a list of SQL literals. Never give it a client's text."""
    return ", ".join(f"'{each}'" for each in values)


@contextmanager
def together() -> Iterator[None]:
    """Collect the block's writes, and send them to Postgres at its end as one statement, in one round trip.

    No two of them may write the same row, and nothing in the block may read what they write. On SQLite each write runs
    at once.
    """
    db, held = database(), list[tuple[str, list[Any]]]()
    before = _held.set(held if db.vendor == "postgresql" else None)
    try:
        yield
    finally:
        _held.reset(before)
    if held:
        run(db, _as_one(*(each for each, _ in held)), [value for _, values in held for value in values])


def write(db: BaseDatabaseWrapper, statement: str, values: list[Any]) -> None:
    """Run a write, or inside `together` keep it for the end."""
    if (held := _held.get()) is None:
        run(db, statement, values)
    else:
        held.append((statement, values))


@lru_cache(maxsize=256)
def _as_one(*statements: str) -> str:
    *first, last = statements
    parts = ", ".join(f"write_{number} AS ({each})" for number, each in enumerate(first))
    return f"WITH {parts} {last}" if first else last


@lru_cache(maxsize=256)
def _numbered(statement: str) -> str:
    """Replace each `%s` with Postgres's own `$1`, `$2` and so on.

    psycopg would do that again on every run of a statement with more than 50 values.
    """
    return statement % tuple(f"${number + 1}" for number in range(statement.replace("%%", "").count("%s")))


def _execute(db: BaseDatabaseWrapper, statement: str, parameters: Sequence[Any]) -> tuple[list[Row], int]:
    reads = statement.startswith("SELECT")
    if db.vendor != "postgresql":
        with db.cursor() as cursor:
            cursor.execute(statement, parameters)
            return cursor.fetchall() if reads else [], cursor.rowcount
    if db.connection is None:
        db.ensure_connection()
    with db.wrap_database_errors:
        plain = _cursor(db.connection, statement := _numbered(statement))
        (db.make_debug_cursor(plain) if db.queries_logged else db.make_cursor(plain)).execute(statement, parameters)
        rows, count = plain.fetchall() if reads else [], plain.rowcount
    if len(rows) > _MOST_ROWS_KEPT:
        plain.close()
    return rows, count


def _cursor(connection: Any, statement: str) -> Any:
    """Return a cursor that is kept for this statement, so that its converters are reused from run to run.

    The cursor also holds on to its last result. Django's own cursor binds values on the client, so its statements
    cannot be prepared.
    """
    kept = vars(connection).setdefault("cursors_by_statement", {})
    if statement not in kept or kept[statement].closed:
        if len(kept) >= _MOST_CURSORS:
            kept.clear()
        kept[statement] = psycopg.RawCursor(connection)
        kept[statement].adapters.register_loader("timestamptz", TimestamptzLoader)  # psycopg's own, which is in C.
    return kept[statement]


def is_outage(error: BaseException) -> bool:
    """Return whether an error means that the database is down, locked or read-only, and not that a row is bad."""
    read_only = isinstance(error.__cause__, psycopg.errors.ReadOnlySqlTransaction)
    return read_only or isinstance(error, OperationalError | InterfaceError)


def takes_writes() -> bool:
    db = database()
    return db.vendor != "postgresql" or run(db, "SELECT current_setting('transaction_read_only')", [])[0][0] == "off"


def drop_dead_connections() -> None:
    """Start a thread that removes dead connections from the pool. Otherwise each would fail one request.

    Connections to a server that has become read-only are dropped too, since a new one may reach the new primary.
    """
    pool = getattr(database(), "pool", None)
    if pool is not None and _checking.acquire(blocking=False):
        threading.Thread(target=_check, args=[pool], daemon=True).start()


def _check(pool: Any) -> None:
    try:
        pool.check()
        with suppress(psycopg.Error), pool.connection() as one:
            if one.execute("SHOW transaction_read_only").fetchone() == ("on",):
                pool.drain()
                time.sleep(1)  # Until there is a new primary, retry once a second at most.
    finally:
        _checking.release()


class Columns(Generic[M]):
    """Selects some of a model's columns in a hand-written SELECT, and builds model instances from its rows.

    The other columns load on demand, as they do after `only()`.
    """

    def __init__(self, model: type[M], alias: str, *names: str, after: "Columns[Any] | None" = None) -> None:
        self._model = model
        self._fields = [f for f in _fields(model) if not names or f.primary_key or f.name in names]
        self._names = [field.attname for field in self._fields]
        self._converters: dict[str, list[Converter]] = {}
        self._start: int = after.end if after else 0
        self.end: int = self._start + len(self._fields)
        self.sql = ", ".join(f'{alias}."{field.column}"' for field in self._fields)

    def present(self, row: Row) -> bool:
        """Return whether the row has these columns, which it lacks when a LEFT JOIN found nothing."""
        return row[self._start] is not None

    def read(self, db: BaseDatabaseWrapper, row: Row) -> M:
        values = list(row[self._start : self.end])
        if db.vendor not in self._converters:
            self._converters[db.vendor] = self._find_converters(db)
        for index, convert, column in self._converters[db.vendor]:
            values[index] = convert(values[index], column, db)
        # Build the instance as unpickling does. `from_db` is slower, as it sets each field through its descriptor.
        instance = self._model.__new__(self._model)
        instance.__dict__.update(zip(self._names, values, strict=True), _state=ModelState())
        instance._state.adding, instance._state.db = False, DEFAULT_DB_ALIAS
        return instance

    def _find_converters(self, db: BaseDatabaseWrapper) -> list[Converter]:
        columns = [field.get_col(self._model._meta.db_table) for field in self._fields]
        return [
            (index, _from_json if isinstance(column.target, JSONField) else convert, column)
            for index, column in enumerate(columns)
            for convert in db.ops.get_db_converters(column) + column.get_db_converters(db)
        ]


def _from_json(text: str | None, *_: object) -> Any:
    return text and from_json(text)


def insert(db: BaseDatabaseWrapper, rows: Sequence[Model], *, skip_duplicates: bool = False) -> None:
    """Insert rows of one model in one statement. Their keys must be set already."""
    if rows:
        fields = _fields(type(rows[0]))
        values = [_value(db, row, field) for row in rows for field in fields]
        write(db, _insert_statement(type(rows[0]), len(rows), skip_duplicates), values)


def update(db: BaseDatabaseWrapper, rows: Sequence[Model], names: tuple[str, ...]) -> None:
    """Save the named fields of a few rows of one model, in one statement."""
    if not rows:
        return
    model: type[Model] = type(rows[0])
    keys = [model._meta.pk.get_db_prep_save(row.pk, db) for row in rows]
    values: list[Any] = []
    for field in _fields(model, names):
        for key, row in zip(keys, rows, strict=True):
            value = _value(db, row, field)
            values += [value] if len(rows) == 1 else [key, value]
    write(db, _update_statement(model, names, len(rows)), values + keys)


def _value(db: BaseDatabaseWrapper, row: Model, field: "Field[Any, Any]") -> Any:
    """Return a field's value as a statement's parameter.

    Integers and None are passed as they are. That is safe because our JSON columns hold only lists and objects.
    """
    value = getattr(row, field.attname)
    return value if value is None or isinstance(value, int) else field.get_db_prep_save(value, db)


@cache
def _fields(model: type[Model], names: tuple[str, ...] = ()) -> "list[Field[Any, Any]]":
    return [field for field in model._meta.fields if field.concrete and (not names or field.name in names)]


@cache
def _insert_statement(model: type[Model], count: int, skip_duplicates: bool) -> str:
    columns = ", ".join(f'"{field.column}"' for field in _fields(model))
    values = ", ".join([f"({marks(len(_fields(model)))})"] * count)
    return (
        f"INSERT INTO {model._meta.db_table} ({columns}) VALUES {values}{' ON CONFLICT DO NOTHING' * skip_duplicates}"
    )


@cache
def _update_statement(model: type[Model], names: tuple[str, ...], count: int) -> str:
    key = model._meta.pk.column

    def value(column: str | None) -> str:
        return "%s" if count == 1 else f'CASE {key}{" WHEN %s THEN %s" * count} ELSE "{column}" END'

    changes = ", ".join(f'"{field.column}" = {value(field.column)}' for field in _fields(model, names))
    return f"UPDATE {model._meta.db_table} SET {changes} WHERE {key} IN ({marks(count)})"
