"""Listing the games of a studio's player and of their children."""

from dataclasses import dataclass
from datetime import datetime
from typing import Any
from uuid import UUID

from pydantic_core import to_jsonable_python

from games.models import Game, Seat
from games.writes import studio_events
from ohno_service.base import paging
from ohno_service.studio.services import accounts
from players.families import guardians


@dataclass(frozen=True, slots=True)
class StudioGame:
    """A game, as its newest event tells of it."""

    game_id: UUID
    """The game's id."""
    type: str
    """`game.started` while it is being played, and then `game.finished` or `game.cancelled`."""
    timestamp: datetime
    """When it was dealt, or when it ended."""
    data: dict[str, Any]
    """The same as in an event of that type."""


@dataclass(frozen=True, slots=True)
class StudioGames:
    """One page of games."""

    items: tuple[StudioGame, ...]
    """The most recently dealt first."""
    next: str | None
    """Send it as `cursor` for the next page. Null on the last."""


def page(external_id: str, cursor: str | None, limit: int | None) -> StudioGames:
    player = accounts.find(external_id)
    family = [player.id, *guardians.children_of(player.id).values_list("id", flat=True)]
    dealt = Game.objects.filter(id__in=Seat.objects.filter(player__in=family).values("game"), dealt_at__isnull=False)
    found = paging.newest_first(dealt, cursor, limit, "dealt_at")
    items = (
        StudioGame(game.id, kind.value, game.ended_at or game.dealt_at or game.created_at, to_jsonable_python(data))
        for game, (kind, data) in zip(found.items, studio_events.latest(found.items), strict=True)
    )
    return StudioGames(tuple(items), found.next)
