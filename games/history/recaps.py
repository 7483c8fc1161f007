"""Summing up what has happened in a game since a player last looked at it."""

from collections.abc import Sequence
from dataclasses import dataclass
from uuid import UUID

from games.engine import events
from games.engine.cards import Card
from games.models import PlayedBy
from games.selectors import log
from games.selectors.log import ActionView
from games.selectors.views import GameView


@dataclass(frozen=True, slots=True)
class Recap:
    """What happened since I last moved or marked the game seen. Reading it marks nothing."""

    after: int
    """The last action that I had seen."""
    actions: tuple[ActionView, ...]
    """The actions since then."""
    cards_gained: tuple[Card, ...]
    """Cards that I was handed or drew."""
    cards_lost: tuple[Card, ...]
    """Cards that I had to hand over."""
    sets_laid: tuple[Card, ...]
    """The kinds of the sets that my seat laid."""
    sets_covered: tuple[Card, ...]
    """The kinds of my sets that got an Oh NO! card."""
    moves_played_for_me: int
    """Moves of my seat that a plan, the clock or a stand-in made."""


def recap(game: GameView) -> Recap:
    return recaps_of([game])[game.id]


def recaps_of(games: Sequence[GameView]) -> dict[UUID, Recap]:
    logs = log.actions_of(games, {game.id: game.seen_version for game in games})
    return {game.id: _sum_up(game, logs[game.id]) for game in games}


def _sum_up(game: GameView, actions: Sequence[ActionView]) -> Recap:
    me = game.my_seat
    gained: list[Card] = []
    lost: list[Card] = []
    laid: list[Card] = []
    covered: list[Card] = []
    for event in (event for action in actions for event in action.events):
        match event:
            case events.HandedOver() if me in (event.to_seat, event.from_seat):
                (gained if event.to_seat == me else lost).extend([event.card] * event.count)
            case events.WentWild() | events.Drew() if event.seat == me and event.drawn:
                gained.append(event.drawn)
            case events.SetLaid() if event.seat == me:
                laid.append(event.card)
            case events.SetCovered() if event.target_seat == me:
                covered.append(event.card)
    for_me = sum(bool(action.move) and action.seat == me and action.by is not PlayedBy.PLAYER for action in actions)
    return Recap(game.seen_version, tuple(actions), tuple(gained), tuple(lost), tuple(laid), tuple(covered), for_me)
