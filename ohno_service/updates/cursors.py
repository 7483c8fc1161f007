"""Writing and reading the cursors of a player's updates."""

import base64
import struct
import zlib
from dataclasses import dataclass
from datetime import datetime, timedelta
from uuid import UUID

from ohno_service.base import paging
from ohno_service.base.errors import InvalidInput
from ohno_service.base.reasons import Reason

# A change may be committed this long after the time that it carries.
LOOK_BACK = timedelta(minutes=1)

# Apps store cursors, so this layout is a stored format.
_FORMAT = 2
_HEAD = struct.Struct(">BHHIq")  # The format, the player's check, the day, the notice's check, and the number.
_TIME = struct.Struct(">Q")


@dataclass(frozen=True, slots=True)
class Cursor:
    number: int
    notice: int = 0
    started_at: datetime | None = None
    """The time when a first cursor was made, if older changes were still unnumbered.

    It stays until the app catches up.
    """

    def is_past(self, at: datetime) -> bool:
        """Return whether a change at this time is from before the app's first cursor, and so need not be sent."""
        return self.started_at is not None and at < self.started_at - LOOK_BACK


def check_of(text: str) -> int:
    return zlib.crc32(text.encode())


def write(cursor: Cursor, player_id: UUID, *, now: datetime) -> str:
    packed = _HEAD.pack(_FORMAT, player_id.int % 2**16, (now - paging.EPOCH).days, cursor.notice, cursor.number)
    if cursor.started_at:
        packed += _TIME.pack(paging.microseconds(cursor.started_at))
    return base64.urlsafe_b64encode(packed).decode().rstrip("=")


def read(text: str, player_id: UUID, *, oldest: datetime) -> Cursor:
    """Decode a cursor. Refuse one that is malformed, is another player's, or was written before `oldest`."""
    try:
        packed = base64.urlsafe_b64decode(text.strip() + "==")
        form, owner, day, notice, number = _HEAD.unpack_from(packed)
        rest = packed[_HEAD.size :]
        cursor = Cursor(number, notice, paging.moment(*_TIME.unpack(rest)) if rest else None)
    except (ValueError, OverflowError, struct.error):
        raise Unusable("is not one that this stream gave out") from None
    if form != _FORMAT or number < 0:
        raise Unusable("is not one that this stream gave out")
    if owner != player_id.int % 2**16:
        raise Unusable("is another player's")
    if day <= (oldest - paging.EPOCH).days:
        raise Unusable("is too old")
    return cursor


class Unusable(InvalidInput):
    """The refusal of a cursor."""

    def __init__(self, why: str) -> None:
        advice = "Start with no cursor, and fetch everything again."
        super().__init__(f"The cursor {why}. {advice}", reason=Reason.FETCH_AGAIN)
