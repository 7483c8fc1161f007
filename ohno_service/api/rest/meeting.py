"""REST: finding people to play with."""

from typing import Annotated, Any

from ninja.params.functions import Path

from games.engine.events import BotLevel
from games.selectors import invitations as open_invitations
from games.selectors.invitations import InvitationView
from games.selectors.views import GameView
from games.services import hosting, invitations, matchmaking, rematches
from ohno_service.api.rest.inputs import CURSOR, GAME_ID, LIMIT, PLAYER_ID, AnyCase, Body, Bool, Int
from ohno_service.api.rest.routing import Items, Request, Router, items

router = Router(tags=["Meeting"])

INVITATION_ID: Any = Path(..., description="The invitation's id.")


class Invitee(Body):
    """Whom to invite."""

    player_id: str
    """One of my family, a friend, or an opponent of the last 90 days."""


class NewBot(Body):
    """A bot for a free seat."""

    level: Annotated[BotLevel, AnyCase]
    """How well it plays."""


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


@router.post("/games/{game_id}/invitations")
def invite_player(request: Request, body: Invitee, game_id: str = GAME_ID) -> InvitationView:
    """Invite someone to a lobby that I am in. They get a notification."""
    return invitations.invite(request.auth, game_id, body.player_id, now=request.now)


@router.get("/invitations")
def list_invitations(request: Request, cursor: str | None = CURSOR, limit: int | None = LIMIT) -> Items[InvitationView]:
    """The open invitations to me and from me, newest first."""
    return items(open_invitations.page(request.auth, cursor, limit, now=request.now))


@router.post("/invitations/{invitation_id}/accept")
def accept_invitation(request: Request, invitation_id: str = INVITATION_ID) -> GameView:
    """Take a seat."""
    return invitations.accept(request.auth, invitation_id, now=request.now)


@router.post("/invitations/{invitation_id}/decline")
def decline_invitation(request: Request, invitation_id: str = INVITATION_ID) -> None:
    """Say no. A rematch then goes ahead without me."""
    invitations.decline(request.auth, invitation_id, now=request.now)


@router.post("/invitations/{invitation_id}/withdraw")
def withdraw_invitation(request: Request, invitation_id: str = INVITATION_ID) -> None:
    """Take back an invitation that I sent."""
    invitations.withdraw(request.auth, invitation_id, now=request.now)


@router.post("/games/{game_id}/invite-code")
def renew_invite_code(request: Request, game_id: str = GAME_ID) -> GameView:
    """As the host, get a new invite code. The old one stops working."""
    return hosting.renew_invite_code(request.auth, game_id, now=request.now)


@router.delete("/games/{game_id}/players/{player_id}")
def remove_player(request: Request, game_id: str = GAME_ID, player_id: str = PLAYER_ID) -> GameView:
    """As the host, take someone out before the deal. They cannot come back unless I invite them."""
    return hosting.remove_player(request.auth, game_id, player_id, now=request.now)


@router.post("/games/{game_id}/bots")
def add_bot(request: Request, body: NewBot, game_id: str = GAME_ID) -> GameView:
    """As the host, fill a free seat with a bot."""
    return hosting.add_bot(request.auth, game_id, body.level, now=request.now)


@router.post("/matchmaking")
def find_game(request: Request, body: Seek) -> GameView:
    """Sit down with strangers. The game is WAITING until they fill it, and asking again gives the same one."""
    seconds, wait = body.given("turn_seconds", nullable=True), body.bots_after_seconds
    return matchmaking.find_game(
        request.auth, body.seats, seconds, rated=bool(body.rated), bots_after_seconds=wait, now=request.now
    )


@router.post("/games/{game_id}/rematch")
def rematch(request: Request, game_id: str = GAME_ID) -> GameView:
    """Play again. Everyone who asks gets the same new game, and the others are invited."""
    return rematches.rematch(request.auth, game_id, now=request.now)
