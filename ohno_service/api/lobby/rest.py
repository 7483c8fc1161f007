"""The REST routes for making and joining games, invitations, matchmaking and rematches."""

from typing import Annotated, Any

from ninja.params.functions import Path

from games.engine.cards import Card
from games.engine.events import BotLevel
from games.engine.rules import Rules
from games.lobby import hosting, invitations, matchmaking, rematches
from games.lobby import selectors as lobby_selectors
from games.lobby import services as lobby
from games.lobby.selectors import InvitationView
from games.lobby.setups import Setup
from games.selectors.views import GameView
from ohno_service.api.http.bodies import retry_key
from ohno_service.api.policies import Policy
from ohno_service.api.rest.inputs import CURSOR, GAME_ID, LIMIT, PLAYER_ID, RETRY_KEY, AnyCase, Body, Bool, Int
from ohno_service.api.rest.routing import Items, Request, Router, items

lobby_router = Router(tags=["Lobby"])
meeting_router = Router(tags=["Meeting"])

INVITATION_ID: Any = Path(..., description="The invitation's id.")


class RulesInput(Body):
    """House rules."""

    any_set_plays_again: Bool = True
    """Whether a set completed by a drawn card that was not asked for keeps the turn."""
    hints: Bool = True
    """Whether players may ask for hints and the memory aid."""
    quick: Bool = False
    """Whether to deal the quick game, which has a smaller pack and 5 cards in each hand."""


def house_rules(given: RulesInput | None) -> Rules:
    return Rules(**given.model_dump()) if given else Rules()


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
    """On a sandbox server only: the pack, in the order to deal and draw it. A quick game's pack depends on `seats`."""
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


@lobby_router.post("/games")
@Policy(keeps_own_key=True)
def create_game(request: Request, body: NewGame, key: str | None = RETRY_KEY) -> GameView:
    """Make a game, with me as its host."""
    setup = Setup(
        seats=body.seats,
        turn_seconds=body.given("turn_seconds", nullable=True),
        bots=tuple(body.bots or ()),
        rules=house_rules(body.rules),
        auto_start=body.auto_start is not False,
        deck=None if body.deck is None else tuple(body.deck),
        tie_break_deck=None if body.tie_break_deck is None else tuple(body.tie_break_deck),
        invite=tuple(body.invite or ()),
    )
    return lobby.create_game(request.auth, setup, retry_key(key), now=request.now)


@lobby_router.post("/games/join")
def join_game(request: Request, body: Invite) -> GameView:
    """Take a seat. Joining twice changes nothing."""
    return lobby.join_game(request.auth, body.invite_code, now=request.now)


@lobby_router.post("/games/{game_id}/start")
def start_game(request: Request, game_id: str = GAME_ID, body: Start | None = None) -> GameView:
    """As the host, deal to those present."""
    return lobby.start_game(request.auth, game_id, body.order if body else None, now=request.now)


@lobby_router.post("/games/{game_id}/leave")
def leave_game(request: Request, game_id: str = GAME_ID) -> GameView:
    """Give up my seat before the deal. When the host leaves, the game is cancelled."""
    return lobby.leave_game(request.auth, game_id, now=request.now)


class Invitee(Body):
    """Whom to invite."""

    player_id: str
    """One of my family, a friend, or an opponent of the last 90 days."""


class NewBot(Body):
    """A bot for a free seat."""

    level: Annotated[BotLevel, AnyCase]
    """How well it plays."""


class MatchRulesInput(Body):
    """The house rules that a matched game can have."""

    quick: Bool = False
    """Whether to play the quick game, with others who asked for that. It cannot be rated."""


class Seek(Body):
    """The kind of table that I am looking for."""

    seats: Int
    """2 to 5."""
    turn_seconds: Int | None = None
    """The time for each move. 0 or null for no clock. Left out: one day."""
    rated: Bool | None = False
    """Whether to play for rating points, with others who asked for that. Hints are off."""
    bots_after_seconds: Int | None = None
    """Fill the empty seats with bots after this wait."""
    rules: MatchRulesInput | None = None
    """House rules."""


@meeting_router.post("/games/{game_id}/invitations")
def invite_player(request: Request, body: Invitee, game_id: str = GAME_ID) -> InvitationView:
    """Invite someone to a lobby that I am in. They get a notification."""
    return invitations.invite(request.auth, game_id, body.player_id, now=request.now)


@meeting_router.get("/invitations")
def list_invitations(request: Request, cursor: str | None = CURSOR, limit: int | None = LIMIT) -> Items[InvitationView]:
    """The open invitations to me and from me, newest first."""
    return items(lobby_selectors.invitation_page(request.auth, cursor, limit, now=request.now))


@meeting_router.post("/invitations/{invitation_id}/accept")
def accept_invitation(request: Request, invitation_id: str = INVITATION_ID) -> GameView:
    """Take a seat."""
    return invitations.accept(request.auth, invitation_id, now=request.now)


@meeting_router.post("/invitations/{invitation_id}/decline")
def decline_invitation(request: Request, invitation_id: str = INVITATION_ID) -> None:
    """Say no. A rematch then goes ahead without me."""
    invitations.decline(request.auth, invitation_id, now=request.now)


@meeting_router.post("/invitations/{invitation_id}/withdraw")
def withdraw_invitation(request: Request, invitation_id: str = INVITATION_ID) -> None:
    """Take back an invitation that I sent."""
    invitations.withdraw(request.auth, invitation_id, now=request.now)


@meeting_router.post("/games/{game_id}/invite-code")
def renew_invite_code(request: Request, game_id: str = GAME_ID) -> GameView:
    """As the host, get a new invite code. The old one stops working."""
    return hosting.renew_invite_code(request.auth, game_id, now=request.now)


@meeting_router.delete("/games/{game_id}/players/{player_id}")
def remove_player(request: Request, game_id: str = GAME_ID, player_id: str = PLAYER_ID) -> GameView:
    """As the host, take someone out before the deal. They cannot come back unless I invite them."""
    return hosting.remove_player(request.auth, game_id, player_id, now=request.now)


@meeting_router.post("/games/{game_id}/bots")
def add_bot(request: Request, body: NewBot, game_id: str = GAME_ID) -> GameView:
    """As the host, fill a free seat with a bot."""
    return hosting.add_bot(request.auth, game_id, body.level, now=request.now)


@meeting_router.post("/matchmaking")
def find_game(request: Request, body: Seek) -> GameView:
    """Sit down with strangers. The game is WAITING until they fill it, and asking again gives the same one."""
    seconds, wait = body.given("turn_seconds", nullable=True), body.bots_after_seconds
    rated, quick = bool(body.rated), bool(body.rules and body.rules.quick)
    return matchmaking.find_game(
        request.auth, body.seats, seconds, rated=rated, quick=quick, bots_after_seconds=wait, now=request.now
    )


@meeting_router.post("/games/{game_id}/rematch")
def rematch(request: Request, game_id: str = GAME_ID) -> GameView:
    """Play again. Everyone who asks gets the same new game, and the others are invited."""
    return rematches.rematch(request.auth, game_id, now=request.now)
