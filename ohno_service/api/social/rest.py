"""The REST routes for friends, reactions, blocks and reports."""

from typing import Annotated, Any

from ninja.params.functions import Path, Query

from games.models import Emote
from games.reactions import selectors as reaction_selectors
from games.reactions import services as reactions
from games.reactions.selectors import ReactionView
from games.selectors.views import GameView
from ohno_service.api.rest.inputs import CURSOR, GAME_ID, LIMIT, PLAYER_ID, AnyCase, Body, Bool
from ohno_service.api.rest.routing import Items, Request, Router, items
from ohno_service.flows import blocks, people
from players.accounts.selectors.profiles import PlayerView
from players.social.models import ReportReason
from players.social.selectors import friends
from players.social.selectors.friends import FriendView
from players.social.services import friends as friend_services
from players.social.services.friends import FriendCodeView

router = Router(tags=["Social"])

FOR_CHILD: Any = Query(None, description="Act for this child of mine.")
OR_PUPIL: Any = Query(None, description="Act for this child of mine, or this pupil of a group that I organise.")
CHILD_ID: Any = Path(..., description="My child's id.")


class NewFriend(Body):
    """One of the two ways to name a friend."""

    friend_code: str | None = None
    """The code that they gave me."""
    player_id: str | None = None
    """Someone whom I have played with, or who has asked me."""


class NewReaction(Body):
    """Something to say."""

    emote: Annotated[Emote, AnyCase]
    """What."""


class Muting(Body):
    """Whether I hear a game's reactions and nudges."""

    muted: Bool
    """True for silence."""


class NewBlock(Body):
    """Someone to be kept apart from."""

    player_id: str
    """Any player, met or not."""
    child_id: str | None = None
    """Block them for this child of mine."""


class NewReport(Body):
    """Something for staff to look into."""

    player_id: str
    """Whom it is about."""
    reason: Annotated[ReportReason, AnyCase]
    """What it is about."""
    game_id: str | None = None
    """The game of ours in which it happened."""


@router.get("/me/friend-code")
def get_friend_code(request: Request) -> FriendCodeView:
    """My friend code."""
    return friend_services.friend_code(request.auth)


@router.post("/me/friend-code")
def renew_friend_code(request: Request) -> FriendCodeView:
    """Get a new friend code. The old one stops working."""
    return friend_services.friend_code(request.auth, renew=True)


@router.get("/friends")
def list_friends(
    request: Request, child_id: str | None = FOR_CHILD, cursor: str | None = CURSOR, limit: int | None = LIMIT
) -> Items[FriendView]:
    """Friends, and requests in both directions, newest first."""
    return items(friends.page(request.auth, people.subject(request.auth, child_id), cursor, limit))


@router.post("/friends")
def add_friend(request: Request, body: NewFriend) -> FriendView:
    """Ask to be friends, or accept if they have asked."""
    return people.add_friend(request.auth, body.friend_code, body.player_id, now=request.now)


@router.delete("/friends/{player_id}")
def remove_friend(request: Request, player_id: str = PLAYER_ID, child_id: str | None = FOR_CHILD) -> None:
    """Decline, withdraw or end a friendship. Nobody is told."""
    people.remove_friend(request.auth, player_id, child_id, now=request.now)


@router.post("/me/children/{child_id}/friends/{player_id}/approve")
def approve_friend(request: Request, child_id: str = CHILD_ID, player_id: str = PLAYER_ID) -> FriendView:
    """As a parent, approve a friendship of my child."""
    return friend_services.approve(request.auth, child_id, player_id, now=request.now)


@router.post("/games/{game_id}/reactions")
def react(request: Request, body: NewReaction, game_id: str = GAME_ID) -> ReactionView:
    """Say something to the table. It arrives live, among each player's updates."""
    return reactions.react(request.auth, game_id, body.emote, now=request.now)


@router.get("/games/{game_id}/reactions")
def list_reactions(
    request: Request, game_id: str = GAME_ID, cursor: str | None = CURSOR, limit: int | None = LIMIT
) -> Items[ReactionView]:
    """The game's reactions that reached me, my own too, newest first."""
    return items(reaction_selectors.page(request.auth, game_id, cursor, limit))


@router.put("/games/{game_id}/muted")
def set_muted(request: Request, body: Muting, game_id: str = GAME_ID) -> GameView:
    """Turn a game's reactions and nudges off or on, for me. Nobody is told."""
    return reactions.set_muted(request.auth, game_id, body.muted, now=request.now)


@router.post("/games/{game_id}/nudge")
def nudge(request: Request, game_id: str = GAME_ID) -> None:
    """Remind the Caller politely. A turn takes one nudge."""
    reactions.nudge(request.auth, game_id, now=request.now)


@router.post("/blocks")
def block_player(request: Request, body: NewBlock) -> None:
    """Make us strangers, and keep us apart in new games and reactions. They are not told."""
    blocks.block(request.auth, body.player_id, body.child_id, now=request.now)


@router.get("/blocks")
def list_blocks(
    request: Request, child_id: str | None = OR_PUPIL, cursor: str | None = CURSOR, limit: int | None = LIMIT
) -> Items[PlayerView]:
    """The players whom I have blocked, newest first, with the names that I saw then."""
    return items(blocks.page(request.auth, child_id, cursor, limit))


@router.delete("/blocks/{player_id}")
def unblock_player(request: Request, player_id: str = PLAYER_ID, child_id: str | None = OR_PUPIL) -> None:
    """Undo a block. Only the guardian who made one for a child can. Any can undo the child's own."""
    blocks.unblock(request.auth, player_id, child_id, now=request.now)


@router.post("/reports")
def report_player(request: Request, body: NewReport) -> None:
    """Tell the operator about a player. They are not told."""
    people.report(request.auth, body.player_id, body.reason, body.game_id, now=request.now)
