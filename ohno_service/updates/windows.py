"""The lists of which a copy holds only the newest rows, and which rows cross the end of such a list.

A token keeps each full list's floor, which is the time of its oldest row. So the server knows what an app holds
without storing it.
"""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import datetime
from uuid import UUID

from ohno_service.base import paging
from ohno_service.base.db import sql

# If more rows than this have fallen off a list, a new copy is cheaper than naming them.
MOST_FALLEN = 1000


class TooFarBehind(Exception):
    """Raised when an app should start a new copy."""


@dataclass(frozen=True, slots=True)
class Shift:
    """Where a list ends now."""

    floor: datetime | None
    fallen: Collection[UUID] = ()
    """Rows that the app may hold, and that are now past the end."""
    whole: Collection[UUID] | None = None
    """Every row of the list, if older rows may have come back into it."""

    def holds(self, row_id: UUID, at: datetime) -> bool:
        if self.whole is not None:
            return row_id in self.whole
        return row_id not in self.fallen and (self.floor is None or at >= self.floor)


@dataclass(eq=False)
class Window:
    most: int
    source: str
    """The SQL that follows FROM to select one player's rows."""
    id: str
    at: str
    ties: str = "DESC"
    """How ids order the rows of one time. It is the same as in the route that lists them."""

    def fill(self, player_id: UUID) -> Shift:
        rows = self._rows(player_id, None, 0, self.most)
        return Shift(rows[-1][1] if len(rows) == self.most else None, whole=dict(rows).keys())

    def shift(self, player_id: UUID, floor: datetime | None, *, has_lost_rows: bool) -> Shift:
        """Find where the list ends now, for an app whose copy ends at `floor`."""
        edge = self._rows(player_id, floor, self.most - 1, MOST_FALLEN)
        if len(edge) == MOST_FALLEN:
            raise TooFarBehind
        fallen = {row_id for row_id, _ in edge[1:]}
        if floor and (has_lost_rows or not edge):
            filled = self.fill(player_id)
            return Shift(filled.floor, fallen.difference(filled.whole or ()), filled.whole)
        return Shift(edge[0][1] if edge else None, fallen)

    def _rows(self, player_id: UUID, floor: datetime | None, skip: int, most: int) -> list[tuple[UUID, datetime]]:
        db = sql.database()
        statement = f"""SELECT {self.id}, {self.at} FROM {self.source} AND {self.at} >= %s
            ORDER BY {self.at} DESC, {self.id} {self.ties} LIMIT {most} OFFSET {skip}"""
        rows = sql.run(db, statement, [player_id.hex, sql.moment(db, floor or paging.EPOCH)])
        return [(sql.read_id(row_id), sql.read_moment(at)) for row_id, at in rows]


ENDED_GAMES = Window(
    20, "games_seat s JOIN games_game g ON g.id = s.game_id WHERE s.player_id = %s", "g.id", "g.ended_at", ties="ASC"
)
ENTRIES = Window(100, "notifications_notification WHERE player_id = %s", "id", "created_at")
REACTIONS = Window(paging.DEFAULT_LIMIT, "games_reaction WHERE recipient_id = %s AND NOT seen", "id", "created_at")
CHEERS = Window(paging.DEFAULT_LIMIT, "games_cheer WHERE recipient_id = %s", "cheer_id", "created_at")
ALL = (ENDED_GAMES, ENTRIES, REACTIONS, CHEERS)
