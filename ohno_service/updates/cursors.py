"""Writing and reading the cursors of a player's updates, those of release 1.0.0 too."""

import base64
import hashlib
import struct
import zlib
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from uuid import UUID

from ohno_service.base import paging
from ohno_service.base.errors import InvalidInput
from ohno_service.base.reasons import Reason

LOOK_BACK = timedelta(minutes=1)

_FORMAT = 2  # A cursor of 1.0.0 starts with a time, whose first byte is 0.
_HEAD = struct.Struct(">BHHIq")  # The format, the player's check, the day, the notice's check, and the number.
_TIME = struct.Struct(">Q")
_MARK = struct.Struct(">6sH")  # An item's hash, and its age in milliseconds.
_MOST_MARKS = 12


@dataclass(frozen=True, slots=True)
class Moment:
    """The position in a cursor of release 1.0.0: a time, and hashes of the items sent in the minute before it."""

    at: datetime
    sent: dict[bytes, int] = field(default_factory=dict)
    whole: bool = True

    def has_sent(self, row_id: UUID, version: int, at: datetime) -> bool:
        """Return whether an item had been sent by this moment. Only a game has a version.

        Once hashes have been dropped from `sent`, everything before the oldest remaining one counts as sent.
        """
        known_for = LOOK_BACK if self.whole else timedelta(milliseconds=max(self.sent.values()))
        stamp = paging.microseconds(at) if version else 0
        return (
            at < self.at - known_for or hashlib.sha256(f"{row_id}:{version}:{stamp}".encode()).digest()[:6] in self.sent
        )


@dataclass(frozen=True, slots=True)
class Cursor:
    number: int
    notice: int = 0
    moment: Moment | None = None
    """A position in time, which is kept until the app has caught up.

    It comes from a cursor of release 1.0.0, or from a first cursor that was made ahead of a long backlog.
    """


def check_of(text: str) -> int:
    return zlib.crc32(text.encode())


def write(cursor: Cursor, player_id: UUID, *, now: datetime) -> str:
    packed = _HEAD.pack(_FORMAT, player_id.int % 2**16, (now - paging.EPOCH).days, cursor.notice, cursor.number)
    if moment := cursor.moment:
        newest = sorted(moment.sent.items(), key=lambda mark: mark[1])[:_MOST_MARKS]
        packed += _TIME.pack(paging.microseconds(moment.at)) + b"".join(_MARK.pack(*mark) for mark in newest)
    return base64.urlsafe_b64encode(packed).decode().rstrip("=")


def read(text: str, player_id: UUID | None, *, oldest: datetime) -> Cursor:
    try:
        packed = base64.urlsafe_b64decode(text.strip() + "==")
        if packed[0] != _FORMAT:
            return Cursor(-(2**63), moment=_read_moment(packed, cut=False))
        _, owner, day, notice, number = _HEAD.unpack_from(packed)
        rest = packed[_HEAD.size :]
        cursor = Cursor(number, notice, _read_moment(rest, cut=True) if rest else None)
    except (ValueError, OverflowError, IndexError, struct.error):
        raise refusal("is not one that this stream gave out") from None
    if player_id and owner != player_id.int % 2**16:
        raise refusal("is another player's")
    if day <= (oldest - paging.EPOCH).days:
        raise refusal("is too old")
    return cursor


def refusal(why: str) -> InvalidInput:
    return InvalidInput(
        f"The cursor {why}. Start with no cursor, and fetch everything again.", reason=Reason.FETCH_AGAIN
    )


def _read_moment(packed: bytes, *, cut: bool) -> Moment:
    sent = dict(_MARK.iter_unpack(packed[_TIME.size :]))
    return Moment(paging.moment(_TIME.unpack_from(packed)[0]), sent, whole=not cut or len(sent) < _MOST_MARKS)
