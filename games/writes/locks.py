"""Locking a game and loading its rows.

Locks are always taken in this order: players, match queues, one game, ratings, deliveries.
"""

from collections.abc import Sequence
from uuid import UUID

from games.models import Game, Seat
from games.selectors import tables
from games.selectors.tables import Table
from ohno_service.base import ids
from ohno_service.base.db import sql
from players.accounts.selectors.actors import Actor

_READ = f"""SELECT {tables.COLUMNS},
        (SELECT a.number FROM games_action a WHERE a.game_id = g.id AND a.key = %s AND a.seat = s.number
            AND s.player_id = %s),
        (SELECT before.revision FROM games_game before WHERE before.id = %s)
    FROM {tables.JOINS} WHERE g.id = %s"""
# NO KEY leaves foreign keys free to point at the row. SQLite has no row locks: its transactions take turns.
_LOCK_AND_READ = {"postgresql": f"{_READ} FOR NO KEY UPDATE OF g", "sqlite": _READ}


def table(game_id: UUID) -> Table:
    return table_and_earlier_action(game_id, None, None)[0]


def table_for(actor: Actor, game_id: str | UUID) -> tuple[Table, Seat]:
    locked = table(ids.parse(game_id, "game"))
    return locked, locked.seat_of(actor.player_id)


def several(game_ids: Sequence[UUID]) -> list[UUID]:
    """Lock these games in order of id, and return the ids of those that exist. The fixed order prevents deadlocks."""
    games = Game.objects.filter(id__in=game_ids).order_by("id")
    return list(games.select_for_update(no_key=True).values_list("id", flat=True))


def table_and_earlier_action(game_id: UUID, player_id: UUID | None, key: str | None) -> tuple[Table, int | None]:
    """Lock and load a game in one statement.

    Also return the number of the action that this player made with this idempotency key, or None if there is no such
    row.
    """
    db = sql.database()
    assert db.in_atomic_block
    statement, parameters = _LOCK_AND_READ[db.vendor], [key, player_id and player_id.hex, game_id.hex, game_id.hex]
    while rows := sql.run(db, statement, parameters):
        locked = tables.build(db, rows)
        # After waiting for the lock, Postgres gives the game's new row beside the old rows of every other table.
        # The revision from before the wait shows when that has happened. We hold the lock now, so read again.
        if rows[0][-1] == locked.game.revision:
            return locked, next((row[-2] for row in rows if row[-2]), None)
    raise tables.no_such_game()
