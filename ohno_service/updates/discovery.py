"""Finding the changes that a player's feed has not numbered yet."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import cache
from uuid import UUID

from pydantic_core import from_json

from games.selectors import conditions
from ohno_service.base.db import sql
from ohno_service.updates import numbering
from ohno_service.updates.kinds import KINDS, Rows
from ohno_service.updates.models import Feed, FeedItem

_FEED = sql.Columns(Feed, "own")
# Rows are looked for from a day before the last numbering, or before now if the clock has been set back.
_WINDOW_START = {
    "postgresql": "GREATEST(LEAST(numbered_at, :now) - interval '1 day', since)",
    "sqlite": "MAX(datetime(MIN(numbered_at, :now), '-1 day'), since)",
}
_DEALT_WITH, _PLAYER, _SERVICE = "DEALT_WITH", "PLAYER", "SERVICE"
# What `Me` and `Meta` are made from, and whether the player is a guest or a minor. A test compares them with the views.
_OF_THE_PLAYER = (
    *("display_name", "avatar", "birth_year", "latest_birth_year", "language", "name_language", "time_zone"),
    *("quiet_start", "quiet_end", "vacation_seconds_used", "allowance_year", "play_forced_moves", "friends_may_watch"),
    *("pupil_of", "app_data", "family_data", "is_child", "vouched"),
    "SELECT email FROM players_account WHERE id = p.account_id",
    "SELECT count(*) FROM players_identity WHERE account_id = p.account_id",
)
_OF_THE_SERVICE = ("service_id", "maintenance_notice", "min_app_version", "platforms", "links", "app_config")
_PARAMETER = re.compile(r":(me|now)\b")


@dataclass(frozen=True, slots=True)
class Look:
    feed: Feed
    notice: str
    player: str
    """Text that changes whenever the player's profile does, except for the end of a vacation."""
    vacation_until: datetime | None
    service: str
    """Text that changes whenever the operator's settings do."""
    dealt_with: list[UUID]
    """Unread entries that have been dealt with."""
    news: list[FeedItem]
    """The oldest change records and changed rows that have no number: up to a batch and one more of each kind."""


def look(player_id: UUID, *, now: datetime) -> Look:
    """Find a player's unnumbered changes and their entries to mark as read, in one statement.

    The player's feed is created if they have none.
    """
    db = sql.database()
    statement, names = _question(db.vendor, numbering.AT_ONCE + 1)
    given = {"me": player_id.hex, "now": sql.moment(db, now)}
    while not (rows := sql.run(db, statement, [given[name] for name in names])):
        numbering.of(player_id, now=now)
    found = [row[_FEED.end + 1 :] for row in rows if row[_FEED.end + 1]]
    facts = {row[0]: row for row in found if row[0] in (_PLAYER, _SERVICE)}
    _, _, vacation_until, _, player = facts[_PLAYER]
    return Look(
        _FEED.read(db, rows[0]),
        notice=rows[0][_FEED.end] or "",
        player=player,
        vacation_until=vacation_until and sql.read_moment(vacation_until),
        service=facts[_SERVICE][-1] if _SERVICE in facts else "",
        dealt_with=[sql.read_id(row[1]) for row in found if row[0] == _DEALT_WITH],
        news=[_item(player_id, row) for row in found if row[0] not in (_DEALT_WITH, _PLAYER, _SERVICE)],
    )


def changed_players(player_ids: Sequence[UUID], since: datetime) -> set[UUID]:
    """Return those of these players who have a change record or a changed row that is newer than `since`."""
    db, records = sql.database(), Rows("notifications_feeditem i", "i.player_id", "i.id", "i.at")
    among = sql.marks(len(player_ids))
    parts = [
        f"SELECT {rows.player} FROM {rows.tables} WHERE {rows.player} IN ({among}) AND {rows.at} > %s"
        for rows in (records, *(rows for _, rows in _sources()))
    ]
    values = [*(each.hex for each in player_ids), sql.moment(db, since)] * len(parts)
    return {sql.read_id(row[0]) for row in sql.run(db, " UNION ".join(parts), values)} if player_ids else set()


def _item(player_id: UUID, row: sql.Row) -> FeedItem:
    kind, row_id, at, revision, read_ids = row
    about = {"kind": kind, "row_id": sql.read_id(row_id), "at": sql.read_moment(at)}
    return FeedItem(player_id=player_id, revision=revision, read_ids=read_ids and from_json(read_ids), **about)


def _sources() -> Iterator[tuple[str, Rows]]:
    return ((kind, entry.rows) for kind, entry in KINDS.items() if entry.rows)


def _unlisted(since: str, most: int) -> Iterator[str]:
    """Write a SELECT of the oldest unlisted rows of each kind. `since` is SQL for the time to look from."""
    for kind, rows in _sources():
        yield f"""SELECT * FROM (SELECT '{kind}', {rows.id}, {rows.at}, {rows.revision}, CAST(NULL AS text)
            FROM {rows.tables} WHERE {rows.player} = :me AND {rows.at} > {since}
                AND NOT EXISTS (SELECT 1 FROM notifications_feeditem i WHERE i.player_id = {rows.player}
                    AND i.row_id = {rows.id} AND i.kind = '{kind}' AND {rows.current})
            ORDER BY {rows.at} LIMIT {most}) found"""


def _as_text(values: Sequence[str]) -> str:
    return " || '|' || ".join(f"COALESCE(CAST(({each}) AS text), '')" for each in values)


@cache
def _question(vendor: str, most: int) -> tuple[str, list[str]]:
    """Write the statement of `look`, and name its parameters in their order."""
    start = f"(SELECT {_WINDOW_START[vendor]} FROM notifications_feed WHERE player_id = :me)"
    parts = [
        f"""SELECT * FROM (SELECT kind, row_id, at, revision, CAST(read_ids AS text)
            FROM notifications_feeditem WHERE player_id = :me AND number IS NULL ORDER BY at LIMIT {most}) records""",
        *_unlisted(start, most),
        f"SELECT '{_DEALT_WITH}', id, NULL, NULL, NULL FROM ({conditions.dealt_with_in_sql(':me')}) dealt_with",
        f"""SELECT '{_PLAYER}', NULL, vacation_until, NULL, {_as_text(_OF_THE_PLAYER)}
            FROM players_player p WHERE id = :me""",
        f"SELECT '{_SERVICE}', NULL, NULL, NULL, {_as_text(_OF_THE_SERVICE)} FROM base_servicestate",
    ]
    statement = f"""SELECT {_FEED.sql}, (SELECT maintenance_notice FROM base_servicestate), found.*
        FROM notifications_feed own LEFT JOIN ({" UNION ALL ".join(parts)}) found ON TRUE WHERE own.player_id = :me"""
    return _PARAMETER.sub("%s", statement), _PARAMETER.findall(statement)
