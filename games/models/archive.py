"""The log of a game that ended long ago, packed into one row."""

import json
import zlib
from collections.abc import Sequence
from typing import Any
from uuid import UUID

from django.db import models

from games.models import shorthand
from games.models.action import Action
from games.models.game import Game
from ohno_service.base import paging

# Stored formats, by their first byte, each with zlib's preset dictionary. `unpack` must go on reading every one.
_FORMATS = {1: b"", 2: shorthand.USUAL}
_WRITTEN_FORMAT = 2
_KEY_BYTES = 32


class Archive(models.Model):
    """A game's packed log, which replaces all of that game's Action rows."""

    game = models.OneToOneField(Game, models.CASCADE, primary_key=True, related_name="archive")
    log = models.BinaryField()


def pack(log: Sequence[Action]) -> bytes:
    """Pack a log into bytes.

    After the format's number comes compressed JSON with a list for each column, and then the idempotency keys' digests,
    which cannot be compressed.
    """
    times = [paging.microseconds(action.created_at) for action in log]
    columns = [
        [action.seat for action in log],
        [action.by for action in log],
        [int(action.key is not None) for action in log],
        [later - earlier for earlier, later in zip([0, *times], times, strict=False)],
        [[action.move, action.events] for action in log],
    ]
    keys = b"".join(bytes.fromhex(action.key) for action in log if action.key is not None)
    text = json.dumps(columns, separators=(",", ":"), sort_keys=True).encode()
    writer = zlib.compressobj(9, zdict=_FORMATS[_WRITTEN_FORMAT])
    return bytes([_WRITTEN_FORMAT]) + writer.compress(text) + writer.flush() + keys


def unpack(game_id: UUID, packed: bytes) -> list[Action]:
    reader = zlib.decompressobj(zdict=_FORMATS[packed[0]])
    columns: list[list[Any]] = json.loads(reader.decompress(packed[1:]))
    rest = reader.unused_data
    keys = (rest[start : start + _KEY_BYTES].hex() for start in range(0, len(rest), _KEY_BYTES))
    log, at = [], 0
    for number, (seat, by, has_key, gap, (move, events)) in enumerate(zip(*columns, strict=True), 1):
        at += gap
        told = {"seat": seat, "by": by, "move": move, "events": events, "created_at": paging.moment(at)}
        log.append(Action(game_id=game_id, number=number, key=next(keys) if has_key else None, **told))
    return log
