"""Asking whether any rows are waiting for a sweep, without the ORM, because an idle worker asks every second."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

from ohno_service.base.db import sql


@dataclass(frozen=True, slots=True)
class Due:
    """The rows that a sweep has to handle: those of `table` whose `column` is at or before the present time."""

    table: str
    column: str | None
    """None if every row that matches `where` is due."""
    where: str = "TRUE"
    """A further condition, in which each `%s` stands for the present time."""

    def exists(self, now: datetime) -> bool:
        return which([self], now)[0]

    @property
    def query(self) -> str:
        # The order makes Postgres use the column's index. Without it, a plan for any time would scan the table.
        in_time = f" AND {self.column} <= %s ORDER BY {self.column}" if self.column else ""
        return f"SELECT 1 FROM {self.table} WHERE {self.where}{in_time} LIMIT 1"


def which(kinds: Sequence[Due], now: datetime) -> list[bool]:
    """Return whether each kind has a row that is due. It takes one statement."""
    db, statement = sql.database(), "SELECT " + ", ".join(f"({each.query})" for each in kinds)
    return [bool(found) for found in sql.run(db, statement, [sql.moment(db, now)] * statement.count("%s"))[0]]
