"""The SQL that lists a player's unfinished games, and that reads what the home screen's ETag is made from."""

from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from uuid import UUID

from games.engine.events import SeatStatus
from games.models import UNFINISHED, Game, GameStatus, Seat
from games.selectors import conditions, views
from ohno_service.base import paging
from ohno_service.base.db import sql
from ohno_service.base.paging import Position
from players.notifications import unread

MY_TURN, THEIR_TURN, WAITING, OVER = range(4)
NEVER = datetime(9000, 1, 1, tzinfo=UTC)
# The revision of the game `g` for the player with the hand `h`, as `Table.revision_for` counts it.
REVISION = "g.version + g.public_changes + COALESCE(h.private_changes, 0)"

_SEAT = sql.Columns(Seat, "s", "number", "status")
_GAME = sql.Columns(Game, "g", "status", "caller", "deadline", "expires_at", "pauses", after=_SEAT)
_COLUMNS = f"{_SEAT.sql}, {_GAME.sql}, {REVISION}"
_JOINS = f"""games_seat s JOIN games_game g ON g.id = s.game_id AND g.status IN ({sql.words(UNFINISHED)})
    LEFT JOIN games_hand h ON h.seat_id = s.id"""
_UNFINISHED = f"SELECT {_COLUMNS} FROM {_JOINS} WHERE s.player_id = %s"
_WITH_UNREAD = f"""SELECT {_COLUMNS}, (SELECT count(*) FROM {unread.source("%s")})
    FROM (SELECT 1) one LEFT JOIN ({_JOINS}) ON s.player_id = %s"""
_GLANCE = f"""SELECT {_COLUMNS}, (SELECT count(*) FROM {unread.source("%s")}),
        EXISTS ({conditions.dealt_with_in_sql("%s")}),
        EXISTS (SELECT 1 FROM games_reaction r WHERE r.recipient_id = %s AND NOT r.seen)
            OR EXISTS (SELECT 1 FROM games_cheer c WHERE c.recipient_id = %s)
    FROM (SELECT 1) one LEFT JOIN ({_JOINS}) ON s.player_id = %s"""


@dataclass(frozen=True, slots=True)
class Listed:
    """An unfinished game in a player's list. Only some of the game's columns are loaded."""

    place: Position
    game: Game
    stamp: sql.Row
    """Values for the ETag. They change with the player's view of the game, and hold nothing secret."""


@dataclass(frozen=True, slots=True)
class Glance:
    """What the home screen's ETag is made from, all read in one statement."""

    games: list[Listed]
    unread: int
    has_dealt_with: bool
    """Whether some unread entries have been dealt with, and so must be marked read before they are counted."""
    has_reactions: bool
    """Whether a reaction or a cheer waits."""


def glance(player_id: UUID) -> Glance:
    rows = sql.run(sql.database(), _GLANCE, [player_id.hex] * _GLANCE.count("%s"))
    unread, has_dealt_with, has_reactions = rows[0][-3:]
    return Glance(_most_urgent_first(rows), unread, bool(has_dealt_with), bool(has_reactions))


def unfinished(player_id: UUID) -> list[Listed]:
    return _most_urgent_first(sql.run(sql.database(), _UNFINISHED, [player_id.hex]))


def unfinished_and_unread(player_id: UUID) -> tuple[list[Listed], int]:
    rows = sql.run(sql.database(), _WITH_UNREAD, [player_id.hex] * 3)
    return _most_urgent_first(rows), rows[0][-1]


def next_change_of_pause(games: list[Listed], *, now: datetime) -> datetime | None:
    """Return when a pause in one of these games next starts or ends, which changes its view with no write."""
    times = []
    for game in (each.game for each in games if each.game.pauses):
        with suppress(ValueError):  # The game is damaged, so no list shows it.
            coming = views.next_pause(game.pauses, game.deadline, now)
            times += [views.paused_until(game.pauses, game.deadline, now), coming.start if coming else None]
    return min(filter(None, times), default=None)


def _most_urgent_first(rows: list[sql.Row]) -> list[Listed]:
    """Build the list of a player's unfinished games from rows, with the most urgent first.

    A player has few such games, so they are sorted here and not by the database.
    """
    db, found = sql.database(), []
    for row in filter(_SEAT.present, rows):
        seat, game = _SEAT.read(db, row), _GAME.read(db, row)
        my_turn = game.caller == seat.number and seat.status == SeatStatus.PLAYING
        group = WAITING if game.status == GameStatus.WAITING else MY_TURN if my_turn else THEIR_TURN
        place = Position(group, paging.microseconds(game.deadline or game.expires_at or NEVER), game.id)
        found.append(Listed(place, game, row[: _GAME.end + 1]))
    return sorted(found, key=lambda each: each.place)
