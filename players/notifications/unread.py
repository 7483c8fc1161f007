"""The SQL that counts and marks a player's unread entries, and loads entries with their players."""

from collections.abc import Sequence
from uuid import UUID

from ohno_service.base.db import sql
from players import contact
from players.accounts.models import Player
from players.notifications.models import Notification

# `IS TRUE` stops Postgres from using an index here. A prepared plan would otherwise scan a long inbox by player,
# instead of looking up the ids.
_THEIRS = "(n.player_id = %s) IS TRUE"

_ENTRY = sql.Columns(Notification, "n")
_READER = sql.Columns(Player, "p", "language", after=_ENTRY)
_ACTOR = sql.Columns(Player, "a", *contact.PROFILE_COLUMNS, after=_READER)
_CHILD = sql.Columns(Player, "c", "avatar", after=_ACTOR)
_WHOLE = f"""SELECT {_ENTRY.sql}, {_READER.sql}, {_ACTOR.sql}, {_CHILD.sql}, {contact.sees_name_in_sql("p", "a")}
    FROM notifications_notification n JOIN players_player p ON p.id = n.player_id
    LEFT JOIN players_player a ON a.id = n.actor_id LEFT JOIN players_player c ON c.id = n.child_id
    WHERE {_THEIRS} AND n.id IN"""


def source(player: str) -> str:
    """Return the SQL that follows FROM to select a player's unread entries, with the alias `n`.

    `player` is SQL for the player's id, and appears twice. `inbox.unread` is the same rule as a queryset.
    """
    return f"""notifications_notification n WHERE n.player_id = {player} AND NOT n.read
        AND NOT EXISTS (SELECT 1 FROM notifications_feed m
            WHERE m.player_id = {player} AND m.read_until >= n.created_at)"""


_COUNT = f"SELECT count(*) FROM {source('%s')}"


def count(player_id: UUID) -> int:
    return int(sql.run(sql.database(), _COUNT, [player_id.hex] * 2)[0][0])


def mark(player_id: UUID, entry_ids: Sequence[UUID]) -> int:
    """Mark these entries of a player read, and return how many of them were unread."""
    statement = f"""UPDATE notifications_notification AS n SET read = TRUE
        WHERE {_THEIRS} AND NOT read AND id IN ({sql.marks(len(entry_ids))})"""
    return sql.change(sql.database(), statement, [player_id.hex, *(each.hex for each in entry_ids)]) if entry_ids else 0


def with_actors(player_id: UUID, entry_ids: Sequence[UUID]) -> list[tuple[Notification, bool]]:
    """Read these entries of a player in one statement, each with whether the player sees its actor's typed name."""
    db, found = sql.database(), []
    statement = f"{_WHOLE} ({sql.marks(len(entry_ids))})"
    for row in sql.run(db, statement, [player_id.hex, *(each.hex for each in entry_ids)]):
        entry, reader = _ENTRY.read(db, row), _READER.read(db, row)
        entry.player, entry.child = reader, _CHILD.read(db, row) if _CHILD.present(row) else None
        entry.actor = _ACTOR.read(db, row) if _ACTOR.present(row) else None
        found.append((entry, bool(row[-1])))
    return found
