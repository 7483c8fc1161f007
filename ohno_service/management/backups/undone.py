"""Counting what a restore takes back in time, by comparing the database with its backup."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

from ohno_service.management.backups import copies

_MOST_NAMED = 20


@dataclass(frozen=True, slots=True)
class Difference:
    """A query over the schemas `live` and `backup`, which gives one row for each thing that the restore undoes."""

    words: str
    table: str
    """The query is left out if either database is of a release that had no such table."""
    query: str
    names_players: bool = False
    """Whether each row is a support code, by which staff can put the thing right."""


def _of_players(words: str, table: str, column: str, where: str, schema: str = "backup") -> Difference:
    """Return a difference for the rows `r` of a table that concern a player whom both databases have."""
    query = f"""SELECT p.support_code FROM {schema}.{table} r JOIN backup.players_player p ON p.id = r.{column}
        JOIN live.players_player now ON now.id = p.id AND now.deleted_at IS NULL WHERE {where}"""
    return Difference(words, table, query, names_players=True)


def _lost(words: str, table: str, column: str) -> Difference:
    return _of_players(words, table, column, f"r.id NOT IN (SELECT id FROM backup.{table})", "live")


def _back(words: str, table: str, column: str, still: str = "TRUE") -> Difference:
    where = f"{still} AND r.id NOT IN (SELECT id FROM live.{table} WHERE {still})"
    return _of_players(words, table, column, where)


DIFFERENCES = [
    Difference(
        "Games that are lost or go back to an earlier move",
        "games_game",
        "SELECT id, version FROM live.games_game EXCEPT SELECT id, version FROM backup.games_game",
    ),
    Difference(
        "Players who joined since, and are lost",
        "players_player",
        "SELECT id FROM live.players_player WHERE deleted_at IS NULL EXCEPT SELECT id FROM backup.players_player",
    ),
    Difference(
        "Deleted or merged players who are back",
        "players_player",
        """SELECT p.support_code FROM backup.players_player p JOIN live.players_player now USING (id)
            WHERE p.deleted_at IS NULL AND now.deleted_at IS NOT NULL""",
        names_players=True,
    ),
    _of_players(
        "Suspensions that are lifted", "players_player", "id", "now.suspended_at NOTNULL AND p.suspended_at ISNULL"
    ),
    _of_players(
        "Email addresses that go back",
        "players_player",
        "id",
        """NOT p.is_child AND (SELECT email FROM live.players_account WHERE id = now.account_id)
            IS NOT (SELECT email FROM backup.players_account WHERE id = p.account_id)""",
    ),
    _lost("Blocks that vanish", "players_block", "blocker_id"),
    _back("Withdrawn consents that are back", "players_consent", "child_id", "withdrawn_at IS NULL"),
    _back("Removed guardians who are back", "players_guardian", "child_id"),
    _back("Ended friendships that are back", "players_friendship", "requester_id"),
    _back("Removed members of groups who are back", "players_membership", "player_id"),
    _of_players(
        "Replaced login cards that work again",
        "players_membership",
        "player_id",
        "r.card_digest <> (SELECT card_digest FROM live.players_membership WHERE id = r.id)",
    ),
    _back("Revoked devices that work again", "players_device", "player_id"),
    _lost("Newer sign-ins that stop working", "players_device", "player_id"),
    Difference(
        "Revoked server keys that work again",
        "studio_serverkey",
        """SELECT id FROM backup.studio_serverkey WHERE revoked_at IS NULL
            EXCEPT SELECT id FROM live.studio_serverkey WHERE revoked_at IS NULL""",
    ),
    Difference(
        "Staff whose password or access goes back",
        "players_account",
        """SELECT id, password, is_active FROM backup.players_account WHERE is_staff
            EXCEPT SELECT id, password, is_active FROM live.players_account WHERE is_staff""",
    ),
]


def lines(live: Path, backup: Path) -> Iterator[str]:
    """Yield a line for each kind of thing that restoring this backup over this database undoes."""
    with closing(sqlite3.connect(":memory:")) as both:
        for schema, path in (("live", live), ("backup", backup)):
            both.execute(f"ATTACH ? AS {schema}", [str(path)])
        for each in DIFFERENCES:
            if not all(copies.columns(both, each.table, schema) for schema in ("live", "backup")):
                continue
            if rows := both.execute(each.query).fetchall():
                codes = sorted({row[0] for row in rows}) if each.names_players else []
                named = f" Support codes: {', '.join(codes[:_MOST_NAMED])}{', …' * (len(codes) > _MOST_NAMED)}"
                yield f"{each.words}: {len(rows)}.{named if codes else ''}"
