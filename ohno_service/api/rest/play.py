"""REST: moves, and all else that a seat can do in a running game."""

from games.selectors import views
from games.selectors.log import Played
from games.selectors.views import GameView
from games.services import absences, autoplay, clocks, plans, play
from ohno_service.api.rest.inputs import GAME_ID, RETRY_KEY, Body, Bool, Int, MoveInput, retry_key
from ohno_service.api.rest.routing import Request, Router
from ohno_service.base.jobs import after_write

router = Router(tags=["Play"])


class NewMove(MoveInput):
    """A move, and the version of the game that it was chosen in."""

    expected_version: Int
    """The game's `version`. If the game has moved on, the move is refused with STALE_VERSION."""


class Plan(Body):
    """Moves for the service to play for me."""

    moves: list[MoveInput]
    """Up to 20. An empty list clears the plan."""
    sure_moves_first: Bool | None = False
    """While the plan has moves left, first play any OH_NO, and any ask that the memory aid proves."""


class MoreTime(Body):
    """A gift of time."""

    seconds: Int | None = None
    """How much. The default is one more full clock."""


class Seen(Body):
    """How far I have looked."""

    version: Int | None = None
    """The last action that I have seen. The default is the latest."""


@router.post("/games/{game_id}/moves")
def make_move(request: Request, body: NewMove, game_id: str = GAME_ID, key: str | None = RETRY_KEY) -> Played:
    """Play one move. Sent again with the same key, it is played once and gives the same action."""
    move = body.to_engine()
    return play.make_move(request.auth, game_id, move, body.expected_version, retry_key(key), now=request.now)


@router.post("/games/{game_id}/resign")
def resign(request: Request, game_id: str = GAME_ID) -> GameView:
    """Give up. A bot plays my seat on, and it cannot win."""
    return absences.resign(request.auth, game_id, now=request.now)


@router.put("/games/{game_id}/plan")
def set_plan(request: Request, body: Plan, game_id: str = GAME_ID) -> GameView:
    """Replace my secret plan. On my turns its legal moves are played at once, and the others dropped."""
    moves = [move.to_engine() for move in body.moves]
    return plans.set_plan(request.auth, game_id, moves, sure_moves_first=bool(body.sure_moves_first), now=request.now)


@router.post("/games/{game_id}/return")
def return_to_game(request: Request, game_id: str = GAME_ID) -> GameView:
    """Take my AWAY seat back from the stand-in."""
    return absences.return_to_game(request.auth, game_id, now=request.now)


@router.post("/games/{game_id}/more-time")
def give_time(request: Request, game_id: str = GAME_ID, body: MoreTime | None = None) -> GameView:
    """As an opponent, give the Caller more time."""
    return clocks.give_time(request.auth, game_id, body.seconds if body else None, now=request.now)


@router.post("/games/{game_id}/seen")
def mark_seen(request: Request, game_id: str = GAME_ID, body: Seen | None = None) -> GameView:
    """Start my next recap from here."""
    return plans.mark_seen(request.auth, game_id, body.version if body else None, now=request.now)


@router.post("/sandbox/games/{game_id}/expire-turn", tags=["Sandbox"])
def expire_turn(request: Request, game_id: str = GAME_ID) -> GameView:
    """On a sandbox server only: run the Caller's clock out, and have the turn played."""
    after_write.after_the_write(autoplay.advance)(
        clocks.expire_turn(request.auth, game_id, now=request.now), now=request.now
    )
    return views.game(request.auth, game_id, now=request.now)
