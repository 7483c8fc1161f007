"""Everything that is new for one player, after a cursor.

No counter runs across games, and time alone is no cursor, because a slow transaction commits an early
time late. So a cursor holds a time and a short mark of each item sent in the minute before it. A read
looks back that minute, which is longer than any transaction lives, and skips what is marked.
"""

import base64
import hashlib
import struct
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from uuid import UUID

from games.models import Game, Reaction, Seat
from games.selectors import reactions, tables, views
from games.selectors.reactions import ReactionView
from games.selectors.views import GameView
from ohno_service.base import paging
from ohno_service.base.errors import InvalidInput
from players.notifications import inbox
from players.notifications.inbox import NotificationView
from players.notifications.models import Notification

LOOK_BACK = timedelta(minutes=1)
_HEAD = struct.Struct(">Q")
_MARK = struct.Struct(">6sH")  # An item's hash, and its age in milliseconds.


@dataclass(frozen=True, slots=True)
class Update:
    """One new thing. A stream opened without a cursor begins with an update that holds only its cursor."""

    cursor: str
    """Reconnect with this to get exactly what came after."""
    game: GameView | None = None
    """A game of mine that has changed, in its play or its clock, as it stands now."""
    notification: NotificationView | None = None
    """A new entry in my inbox."""
    reaction: ReactionView | None = None
    """A reaction in one of my games."""


@dataclass(frozen=True, slots=True)
class _Item:
    at: datetime
    mark: bytes
    update: Update


def start(player_id: UUID, *, now: datetime) -> Update:
    """A cursor that is past everything so far."""
    items = list(_items(player_id, now - LOOK_BACK, {}, now))
    return Update(_write(max([now, *(item.at for item in items)]), {item.mark: item.at for item in items}))


def after(player_id: UUID, cursor: str, *, now: datetime) -> list[Update]:
    at, sent = _read(cursor)
    found = []
    for item in sorted(_items(player_id, at - LOOK_BACK, sent, now), key=lambda item: item.at):
        at, sent[item.mark] = max(at, item.at), item.at
        found.append(replace(item.update, cursor=_write(at, sent)))
    return found


def check_cursor(cursor: str) -> None:
    _read(cursor)


def changed_games(game_ids: Sequence[UUID], since: datetime) -> set[UUID]:
    return set(Game.objects.filter(id__in=game_ids, updated_at__gt=since).values_list("id", flat=True))


def changed_players(player_ids: Sequence[UUID], since: datetime) -> set[UUID]:
    seats = Seat.objects.filter(player_id__in=player_ids, game__updated_at__gt=since)
    told = Notification.objects.filter(player_id__in=player_ids, created_at__gt=since)
    heard = Reaction.objects.filter(recipient_id__in=player_ids, created_at__gt=since).values_list("recipient_id")
    return {row[0] for row in heard.union(seats.values_list("player_id"), told.values_list("player_id"))}


def _items(player_id: UUID, since: datetime, sent: dict[bytes, datetime], now: datetime) -> Iterator[_Item]:
    games = Game.objects.filter(seats__player_id=player_id, updated_at__gt=since)
    changed = [row[0] for row in games.values_list("id", "version", "updated_at") if _mark(*row) not in sent]
    for table in tables.load_many(changed):
        game = table.game
        if table.find_seat(player_id):
            mark = _mark(game.id, game.version, game.updated_at)
            yield _Item(game.updated_at, mark, Update("", game=views.of_table(table, player_id, now=now)))
    for row in inbox.readable().filter(player_id=player_id, created_at__gt=since):
        if _mark(row.id) not in sent:
            yield _Item(row.created_at, _mark(row.id), Update("", notification=inbox.view(row)))
    for said in reactions.readable().filter(recipient_id=player_id, created_at__gt=since):
        if _mark(said.id) not in sent:
            yield _Item(said.created_at, _mark(said.id), Update("", reaction=reactions.view(said)))


def _mark(row_id: UUID, version: int = 0, at: datetime = paging.EPOCH) -> bytes:
    return hashlib.sha256(f"{row_id}:{version}:{paging.microseconds(at)}".encode()).digest()[:6]


def _write(at: datetime, sent: dict[bytes, datetime]) -> str:
    ages = {mark: (at - when) // timedelta(milliseconds=1) for mark, when in sent.items() if at - when <= LOOK_BACK}
    packed = _HEAD.pack(paging.microseconds(at)) + b"".join(_MARK.pack(*pair) for pair in ages.items())
    return base64.urlsafe_b64encode(packed).decode().rstrip("=")


def _read(cursor: str) -> tuple[datetime, dict[bytes, datetime]]:
    try:
        packed = base64.urlsafe_b64decode(cursor.strip() + "==")
        at = paging.moment(_HEAD.unpack_from(packed)[0])
        return at, {mark: at - timedelta(milliseconds=age) for mark, age in _MARK.iter_unpack(packed[_HEAD.size :])}
    except (ValueError, OverflowError, struct.error):
        raise InvalidInput("The cursor is not one that this stream gave out.") from None
