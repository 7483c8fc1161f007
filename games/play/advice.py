"""Hints, the memory aid and suggested plans, built from one seat's knowledge alone."""

from dataclasses import dataclass
from random import Random

from games.bots import hints, memory, planning
from games.bots.hints import Hint
from games.bots.memory import KnownHand
from games.engine.events import Event, SeatStatus
from games.engine.moves import Move
from games.engine.views import View
from games.models import GameStatus
from games.selectors import log
from games.selectors.views import GameView
from ohno_service.base import budget
from ohno_service.base.errors import Forbidden, GameNotActive, InvalidInput, NotYourTurn
from ohno_service.base.reasons import Reason

MAX_PLAN_MOVES = 20
_PRICE = 800


@dataclass(frozen=True, slots=True)
class SuggestedPlan:
    """A plan to set as it is, or to change."""

    moves: tuple[Move, ...]
    """In the order to play them."""


def suggested_plan(game: GameView, length: int) -> SuggestedPlan:
    _require_allowed(game)
    if not 1 <= length <= MAX_PLAN_MOVES:
        raise InvalidInput(f"length must be from 1 to {MAX_PLAN_MOVES}.", field="length")
    return SuggestedPlan(planning.suggest(*_knowledge(game), length))


def hint(game: GameView) -> Hint:
    """Return a hint for the Caller. It is seeded by the game's version, so asking twice gives the same answer."""
    _require_allowed(game)
    if not game.my_turn:
        raise NotYourTurn("Only the Caller gets a hint.")
    return hints.hint(*_knowledge(game), Random(game.version))


def known_hands(game: GameView) -> tuple[KnownHand, ...]:
    _require_allowed(game)
    return memory.known_hands(*_knowledge(game))


def _require_allowed(game: GameView) -> None:
    if game.status != GameStatus.ACTIVE:
        raise GameNotActive()
    if not game.rules.hints:
        raise Forbidden("Hints and the memory aid are off in this game.", reason=Reason.HINTS_OFF)


def _knowledge(game: GameView) -> tuple[View, tuple[Event, ...]]:
    """Return the engine's view for the reader's seat, and the events that the seat has seen.

    Both follow the view that the reader already has, so the advice fits it even if the game has moved on.
    """
    assert game.my_seat is not None and game.rules_version is not None
    budget.spend(_PRICE)
    seen = log.seen_events(game.id, game.my_seat, game.version)
    view = View(
        seat=game.my_seat,
        rules=game.rules,
        rules_version=game.rules_version,
        hand=game.hand,
        hand_counts=tuple(seat.hand_count for seat in game.seats),
        sets=tuple(seat.sets for seat in game.seats),
        pile_count=game.pile_count,
        caller=game.caller_seat,
        mid_turn=game.mid_turn,
        resigned=frozenset(seat.seat for seat in game.seats if seat.status is SeatStatus.RESIGNED),
        legal_moves=game.legal_moves,
    )
    return view, seen
