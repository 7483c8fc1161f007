"""REST: making, joining, starting and leaving games."""

from typing import Annotated

from games.engine.cards import Card
from games.engine.events import BotLevel
from games.engine.rules import Rules
from games.selectors.views import GameView
from games.services import lobby
from games.services.setups import Setup
from ohno_service.api.rest.inputs import GAME_ID, RETRY_KEY, AnyCase, Body, Bool, Int, retry_key
from ohno_service.api.rest.routing import Request, Router

router = Router(tags=["Lobby"])


class RulesInput(Body):
    """House rules."""

    any_set_plays_again: Bool = True
    """Whether a set completed by a drawn card that was not asked for keeps the turn."""
    hints: Bool = True
    """Whether players may ask for hints and the memory aid."""


class NewGame(Body):
    """The settings of a game."""

    seats: Int
    """2 to 5, counting bots."""
    turn_seconds: Int | None = None
    """The time for each move. 0 or null for no clock. Left out: one day, or no clock for one person against bots."""
    bots: list[Annotated[BotLevel, AnyCase]] | None = None
    """One level for each bot."""
    rules: RulesInput | None = None
    """House rules."""
    auto_start: Bool | None = True
    """Whether to deal as soon as the seats are full."""
    deck: list[Annotated[Card, AnyCase]] | None = None
    """On a sandbox server only: the 52 cards, in the order to deal and draw them."""
    tie_break_deck: list[Annotated[Card, AnyCase]] | None = None
    """On a sandbox server only: the 52 cards of a tie-break."""
    invite: list[str] | None = None
    """The ids of family, friends or recent opponents to invite at once."""


class Invite(Body):
    """The way into a game."""

    invite_code: str
    """As typed: letter case, spaces and dashes do not matter."""


class Start(Body):
    """How to seat the people."""

    order: list[str] | None = None
    """The id of each person, oldest first. Left out, their birth years decide."""


@router.post("/games")
def create_game(request: Request, body: NewGame, key: str | None = RETRY_KEY) -> GameView:
    """Make a game, with me as its host."""
    setup = Setup(
        seats=body.seats,
        turn_seconds=body.given("turn_seconds", nullable=True),
        bots=tuple(body.bots or ()),
        rules=Rules(body.rules.any_set_plays_again, body.rules.hints) if body.rules else Rules(),
        auto_start=body.auto_start is not False,
        deck=None if body.deck is None else tuple(body.deck),
        tie_break_deck=None if body.tie_break_deck is None else tuple(body.tie_break_deck),
        invite=tuple(body.invite or ()),
    )
    return lobby.create_game(request.auth, setup, retry_key(key), now=request.now)


@router.post("/games/join")
def join_game(request: Request, body: Invite) -> GameView:
    """Take a seat. Joining twice changes nothing."""
    return lobby.join_game(request.auth, body.invite_code, now=request.now)


@router.post("/games/{game_id}/start")
def start_game(request: Request, game_id: str = GAME_ID, body: Start | None = None) -> GameView:
    """As the host, deal to those present."""
    return lobby.start_game(request.auth, game_id, body.order if body else None, now=request.now)


@router.post("/games/{game_id}/leave")
def leave_game(request: Request, game_id: str = GAME_ID) -> GameView:
    """Give up my seat before the deal. When the host leaves, the game is cancelled."""
    return lobby.leave_game(request.auth, game_id, now=request.now)
