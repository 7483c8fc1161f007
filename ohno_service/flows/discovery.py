"""Finding the rows that a player's feed does not list as they now stand."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import cache
from uuid import UUID

from games.selectors import _conditions, _home
from ohno_service.base import sql
from ohno_service.flows._update_kinds import KINDS, Rows
from players.notifications import feed
from players.notifications.models import Feed, FeedItem

__all__ = ["between", "newest", "oldest"]

_FEED = sql.Columns(Feed, "own")
# As `feed.number_some` works it out: a day before the last numbering, or before now if the clock has been set back.
_WINDOW_START = {
    "postgresql": "LEAST(own.numbered_at, %s) - interval '1 day'",
    "sqlite": "datetime(MIN(own.numbered_at, %s), '-1 day')",
}
_ALL = 2**31


@dataclass(frozen=True, slots=True)
class Look:
    feed: Feed
    notice: str
    is_untidy: bool
    has_news: bool


def look(player_id: UUID, *, now: datetime) -> Look:
    """Ask in one statement whether a player has anything to tidy or to number. Makes their feed if they have none."""
    db = sql.database()
    statement = _question(db.vendor)
    while not (rows := sql.run(db, statement, [*[sql.moment(db, now)] * (statement.count("%s") - 1), player_id.hex])):
        feed.of(player_id, now=now)
    notice, is_untidy, has_news = rows[0][_FEED.end :]
    return Look(_FEED.read(db, rows[0]), notice or "", bool(is_untidy), bool(has_news))


def oldest(player_id: UUID, since: datetime) -> list[FeedItem]:
    """Return the oldest unlisted rows: a batch and one more of each kind, to show whether any are left."""
    return _find(player_id, since, _home.NEVER, "ASC", feed.AT_ONCE + 1)


def newest(player_id: UUID, since: datetime, until: datetime) -> list[FeedItem]:
    """Return the newest unlisted rows of a span, newest first: a batch and one more of each kind."""
    return sorted(_find(player_id, since, until, "DESC", feed.AT_ONCE + 1), key=lambda item: item.at, reverse=True)


def between(player_id: UUID, since: datetime, until: datetime) -> list[FeedItem]:
    return _find(player_id, since, until, "ASC", _ALL)


def changed_players(player_ids: Sequence[UUID], since: datetime) -> set[UUID]:
    """Return those of these players who have a sign, or a row of any kind, that is newer than this."""
    db, signs = sql.database(), Rows("notifications_feeditem i", "i.player_id", "i.id", "i.at")
    among = sql.marks(len(player_ids))
    parts = [
        f"SELECT {rows.player} FROM {rows.tables} WHERE {rows.player} IN ({among}) AND {rows.at} > %s"
        for rows in (signs, *(rows for _, rows in _sources()))
    ]
    values = [*(each.hex for each in player_ids), sql.moment(db, since)] * len(parts)
    return {sql.read_id(row[0]) for row in sql.run(db, " UNION ".join(parts), values)} if player_ids else set()


def _find(player_id: UUID, since: datetime, until: datetime, order: str, most: int) -> list[FeedItem]:
    db = sql.database()
    statement, span = _search(order, most), [player_id.hex, sql.moment(db, since), sql.moment(db, until)]
    return [
        FeedItem(
            player_id=player_id,
            kind=kind,
            row_id=sql.read_id(row_id),
            at=sql.read_moment(at),
            version=version,
            revision=revision,
        )
        for kind, row_id, at, version, revision in sql.run(db, statement, span * (statement.count("%s") // len(span)))
    ]


def _sources() -> Iterator[tuple[str, Rows]]:
    return ((kind, entry.rows) for kind, entry in KINDS.items() if entry.rows)


def _unlisted(kind: str, rows: Rows, player: str) -> str:
    return f"""FROM {rows.tables} WHERE {rows.player} = {player} AND {rows.known} AND NOT EXISTS (
        SELECT 1 FROM notifications_feeditem i
        WHERE i.player_id = {rows.player} AND i.row_id = {rows.id} AND i.kind = '{kind}' AND {rows.current})"""


@cache
def _search(order: str, most: int) -> str:
    return " UNION ALL ".join(
        f"""SELECT * FROM (SELECT '{kind}', {rows.id}, {rows.at}, {rows.stamps} {_unlisted(kind, rows, "%s")}
            AND {rows.at} > %s AND {rows.at} <= %s ORDER BY {rows.at} {order} LIMIT {most}) found"""
        for kind, rows in _sources()
    )


@cache
def _question(vendor: str) -> str:
    news = [
        "SELECT 1 FROM notifications_feeditem i WHERE i.player_id = own.player_id AND i.number IS NULL",
        *(
            f"SELECT 1 {_unlisted(kind, rows, 'own.player_id')} AND {rows.at} > own.since"
            f" AND {rows.at} > {_WINDOW_START[vendor]}"
            for kind, rows in _sources()
        ),
    ]
    return f"""SELECT {_FEED.sql}, (SELECT maintenance_notice FROM base_servicestate),
            EXISTS ({_conditions.untidy("own.player_id")}), {" OR ".join(f"EXISTS ({each})" for each in news)}
        FROM notifications_feed own WHERE own.player_id = %s"""
