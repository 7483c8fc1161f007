"""Writing an event for the studio's server, in the transaction of the change that it reports."""

from collections.abc import Callable, Iterable
from datetime import datetime, timedelta
from enum import StrEnum
from typing import Any

from pydantic_core import to_jsonable_python

from ohno_service.base.db import sql
from ohno_service.studio.models import Event

KEPT = timedelta(days=30)

_WANTED = "SELECT 1 FROM studio_serverkey WHERE stopped_at IS NULL OR stopped_at > %s LIMIT 1"


class EventType(StrEnum):
    """What an event tells of."""

    PLAYER_CREATED = "player.created"
    PLAYER_DELETED = "player.deleted"
    PLAYER_MERGED = "player.merged"
    GAME_STARTED = "game.started"
    GAME_FINISHED = "game.finished"
    GAME_CANCELLED = "game.cancelled"
    SEASON_FINISHED = "season.finished"
    REPORT_FILED = "report.filed"


def are_wanted(at: datetime) -> bool:
    """Return whether an event at this time should be recorded, as it is until KEPT after the last key stopped."""
    db = sql.database()
    return bool(sql.run(db, _WANTED, [sql.moment(db, at - KEPT)]))


def note(kind: EventType, data: Callable[[], dict[str, Any]], *, at: datetime) -> None:
    """Write an event, if events are wanted. `data` is called only then, and must give no name, address or card."""
    note_each(kind, lambda: [data()], at=at)


def note_each(kind: EventType, data: Callable[[], Iterable[dict[str, Any]]], *, at: datetime) -> None:
    """Write several events of one type, as `note` does."""
    if are_wanted(at):
        Event.objects.bulk_create(Event(type=kind.value, at=at, data=to_jsonable_python(each)) for each in data())
