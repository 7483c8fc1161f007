"""Writing and reading the token of `sync`, which says all that the server must know about an app's copy."""

import base64
import zlib
from dataclasses import dataclass, field
from datetime import datetime, timedelta

from django.conf import settings

from ohno_service.base import paging
from ohno_service.updates.cursors import Cursor
from players.accounts.selectors.actors import Reader

LIFE = timedelta(days=30)

# A token with another layout fails its check, and gives a reset. So change this number with the layout.
_FORMAT = 1
_TIME_BYTES, _CHECK_BYTES = 7, 4
# The millisecond of the read, the feed's number, the four stamps, the two counts, and a bit for each time that follows.
_SIZES = (6, _TIME_BYTES, 3, 3, 3, 2, 2, 3, 1)
_TIMES = 6
_LONGEST = 200

Floors = tuple[datetime | None, ...]


@dataclass(frozen=True, slots=True)
class Held:
    """What an app holds. A stamp is a checksum, which shows whether something has changed since it was sent."""

    cursor: Cursor
    read_at: datetime = field(compare=False)
    me: int = 0
    meta: int = 0
    order: int = 0
    table: int = 0
    badge: int = 0
    unread: int = 0
    refresh_at: datetime | None = None
    floors: Floors = (None, None, None, None)
    """For each of `windows.ALL`: the time of its oldest row if it is full."""


def stamp(value: object, size: int = 3) -> int:
    """Return a checksum of this many bytes. It is never 0, which stands for nothing."""
    return zlib.crc32(str(value).encode()) % ((1 << 8 * size) - 1) + 1


def write(held: Held, reader: Reader) -> str:
    times = (held.cursor.started_at, held.refresh_at, *held.floors)
    present = sum(1 << place for place, at in enumerate(times) if at)
    stamps = (held.me, held.meta, held.order, held.table)
    numbers = (paging.microseconds(held.read_at) // 1000, held.cursor.number, *stamps, held.badge, held.unread, present)
    packed = b"".join(number.to_bytes(size) for number, size in zip(numbers, _SIZES, strict=True))
    packed += b"".join(paging.microseconds(at).to_bytes(_TIME_BYTES) for at in times if at)
    return base64.urlsafe_b64encode(packed + _check(packed, reader)).decode().rstrip("=")


def read(text: str, reader: Reader, *, now: datetime) -> Held | None:
    """Decode a token. Return None if it is damaged, too old, or another player's."""
    try:
        whole = base64.urlsafe_b64decode(text.strip()[:_LONGEST] + "==")
    except ValueError:
        return None
    packed, place = whole[:-_CHECK_BYTES], 0
    if whole[-_CHECK_BYTES:] != _check(packed, reader):
        return None

    def take(size: int) -> int:
        nonlocal place
        place += size
        return int.from_bytes(packed[place - size : place])

    millisecond, number, me, meta, order, table, badge, unread, present = map(take, _SIZES)
    started_at, refresh_at, *floors = (
        paging.moment(take(_TIME_BYTES)) if present >> each & 1 else None for each in range(_TIMES)
    )
    read_at = paging.moment(1000 * millisecond)
    if read_at <= now - LIFE:
        return None
    cursor = Cursor(number, started_at=started_at)
    return Held(cursor, read_at, me, meta, order, table, badge, unread, refresh_at, tuple(floors))


def _check(packed: bytes, reader: Reader) -> bytes:
    """Return a token's checksum. It covers what decides the names and links that a reader gets, too."""
    about = f"{reader.player_id} {reader.made_by} {settings.PUBLIC_URL}"
    return zlib.crc32(packed + about.encode(), _FORMAT).to_bytes(_CHECK_BYTES)
