"""Reading a game's actions as one seat may see them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Protocol
from uuid import UUID

from games.engine import views
from games.engine.events import Event
from games.engine.moves import Move
from games.models import Action, PlayedBy, codec
from games.selectors import stored
from games.selectors.views import GameView
from ohno_service.base import budget
from ohno_service.base.errors import InvalidInput, StaleVersion
from ohno_service.base.reasons import Reason

PRICE_OF_A_VIEW = 11


@dataclass(frozen=True, slots=True)
class ActionView:
    """One change at the table."""

    number: int
    """Counts from 1, without gaps."""
    seat: int | None
    """The seat that acted. Null before the deal, and for what no seat did."""
    by: PlayedBy
    """Who made it happen."""
    move: Move | None
    """Null when it is no move."""
    events: tuple[Event, ...]
    """What happened, in order, cut down to what my seat may know. Skip kinds that you do not know."""
    created_at: datetime
    """When it happened."""


@dataclass(frozen=True, slots=True)
class Played:
    """An action, with the game as it stands now, which may be ahead of it."""

    game: GameView
    """The game."""
    action: ActionView
    """The action."""


def view(action: Action, seat: int | None) -> ActionView:
    """Return an action as the reader in `seat` may see it. Pass None for an onlooker."""
    return ActionView(
        number=action.number,
        seat=action.seat,
        by=PlayedBy(action.by),
        move=codec.MOVE.load(action.move),
        events=views.seen_by(codec.EVENTS.load(action.events), seat),
        created_at=action.created_at,
    )


class _Versioned(Protocol):
    @property
    def version(self) -> int: ...


def require_reached(game: _Versioned, after: int) -> None:
    """Raise StaleVersion if `after` is beyond the game's version, as can happen once a backup has been restored."""
    if after > game.version:
        raise StaleVersion(
            f"This game is at version {game.version}, which is before {after}. Fetch it again.",
            reason=Reason.FETCH_AGAIN,
        )


def actions(game: GameView, after: int = 0) -> list[ActionView]:
    require_reached(game, after)
    return actions_of([game], {game.id: after})[game.id]


def actions_of(games: Sequence[GameView], after: Mapping[UUID, int]) -> dict[UUID, list[ActionView]]:
    """Return each game's actions after its number in `after`.

    Each list stops at the version of the game's view, so that the log is never ahead of the view.
    """
    if any(number < 0 for number in after.values()):
        raise InvalidInput("after must be 0 or more.", field="after")
    logs = stored.actions({game.id: (after[game.id], game.version) for game in games})
    budget.spend(PRICE_OF_A_VIEW * sum(map(len, logs.values())))
    return {game.id: [view(action, game.my_seat) for action in logs[game.id]] for game in games}


def seen_events(game_id: UUID, seat: int, version: int) -> tuple[Event, ...]:
    """Return the events that a seat has seen up to `version`. Bots and hints may use only these and the seat's view."""
    return views.seen_by(codec.EVENTS.load(stored.events(game_id, version)), seat)
