"""The REST routes for reading games and playing them."""

import re
from typing import Annotated, Any

from django.http import HttpResponse
from ninja.params.functions import Header, Query

from games.bots.hints import Hint
from games.bots.memory import KnownHand
from games.engine.replay import Record
from games.history import recaps, records
from games.history.recaps import Recap
from games.lists import selectors as list_selectors
from games.lists.selectors import GameOrder, Home
from games.models import GameStatus
from games.play import absences, advice, autoplay, clocks, plans
from games.play import services as play
from games.play.advice import SuggestedPlan
from games.selectors import log, views
from games.selectors.log import ActionView, Played
from games.selectors.views import GameView
from ohno_service.api import shapes
from ohno_service.api.http.bodies import retry_key
from ohno_service.api.policies import Policy
from ohno_service.api.rest.inputs import CURSOR, GAME_ID, LIMIT, RETRY_KEY, AnyCase, Body, Bool, Int, MoveInput
from ohno_service.api.rest.routing import Items, Request, Router, items, json_response
from ohno_service.base.errors import InvalidInput
from ohno_service.base.reasons import Reason
from ohno_service.flows import unread

play_router = Router(tags=["Play"])
reading_router = Router(tags=["Games"])

STATUS: Any = Query(None, description="Only games in this status.")
MY_TURN: Any = Query(None, description="Only games that are, or are not, waiting for my move.")
ORDER: Any = Query(None, description="The default is URGENT. With CREATED, paging neither skips nor repeats.")
ENDED: Any = Query(None, description="Only games that are, or are not, finished or cancelled.")
LENGTH: Any = Query(3, description="How many moves, from 1 to 20.")
AFTER: Any = Query(0, ge=0, lt=2**31, description="Only actions numbered above this.")
CLIENT: Any = Header(
    None,
    alias="Sync-Client",
    pattern=r"^[A-Za-z0-9_-]{1,64}$",
    description="Optional. A move does not end a waiting sync that has the same value: keep the move's reply instead.",
)
KNOWN_ETAG: Any = Header(None, alias="If-None-Match", description="The ETag of the copy that I have.")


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


@play_router.post("/games/{game_id}/moves")
@Policy(keeps_own_key=True)
def make_move(
    request: Request, body: NewMove, game_id: str = GAME_ID, key: str | None = RETRY_KEY, client: str | None = CLIENT
) -> Played:
    """Play one move. Sent again with the same key, it is played once and gives the same action."""
    move = body.to_engine()
    return play.make_move(
        request.auth, game_id, move, body.expected_version, retry_key(key), client=client or "", now=request.now
    )


@play_router.post("/games/{game_id}/resign")
def resign(request: Request, game_id: str = GAME_ID) -> GameView:
    """Give up. A bot plays my seat on, and it cannot win."""
    return absences.resign(request.auth, game_id, now=request.now)


@play_router.put("/games/{game_id}/plan")
@Policy(plays_after_commit=True)
def set_plan(request: Request, body: Plan, game_id: str = GAME_ID) -> GameView:
    """Replace my secret plan. On my turns its legal moves are played at once, and the others dropped."""
    moves = [move.to_engine() for move in body.moves]
    return plans.set_plan(request.auth, game_id, moves, sure_moves_first=bool(body.sure_moves_first), now=request.now)


@play_router.post("/games/{game_id}/return")
def return_to_game(request: Request, game_id: str = GAME_ID) -> GameView:
    """Take my AWAY seat back from the stand-in."""
    return absences.return_to_game(request.auth, game_id, now=request.now)


@play_router.post("/games/{game_id}/more-time")
def give_time(request: Request, game_id: str = GAME_ID, body: MoreTime | None = None) -> GameView:
    """As an opponent, give the Caller more time."""
    return clocks.give_time(request.auth, game_id, body.seconds if body else None, now=request.now)


@play_router.post("/games/{game_id}/seen")
def mark_seen(request: Request, game_id: str = GAME_ID, body: Seen | None = None) -> GameView:
    """Start my next recap from here."""
    return plans.mark_seen(request.auth, game_id, body.version if body else None, now=request.now)


@play_router.post("/sandbox/games/{game_id}/expire-turn", tags=["Sandbox"])
@Policy(plays_after_commit=True)
def expire_turn(request: Request, game_id: str = GAME_ID) -> GameView:
    """On a sandbox server only: run the Caller's clock out, and have the turn played."""
    return autoplay.expire_turn(request.auth, game_id, now=request.now)


@reading_router.get("/home", response={200: Home, 304: None})
def get_home(request: Request, etag: str | None = KNOWN_ETAG) -> HttpResponse:
    """My unfinished games, my turn first, with the badge count. 304 when nothing has changed."""
    # A single ETag is checked before any game is read. A list of them, or `*`, is left to `compression.shrink`.
    tags = re.findall("[0-9a-f]{32}", etag or "")
    known = tags[0] if len(tags) == 1 else None
    home = unread.home(request.auth, known, now=request.now)
    if home is None:
        return HttpResponse(status=304, headers={"ETag": f'"{known}"'})
    response = json_response(shapes.writer(Home), home)
    response["ETag"] = f'"{home.etag}"'
    return response


@reading_router.get("/games")
def list_games(
    request: Request,
    status: Annotated[GameStatus, AnyCase] | None = STATUS,
    my_turn: bool | None = MY_TURN,
    cursor: str | None = CURSOR,
    limit: int | None = LIMIT,
    order: Annotated[GameOrder, AnyCase] | None = ORDER,
    ended: bool | None = ENDED,
) -> Items[GameView]:
    """My games: my turn by nearest deadline, other active games, lobbies, and then the most recently ended."""
    return items(
        list_selectors.games(request.auth, status, my_turn, cursor, limit, order=order, ended=ended, now=request.now)
    )


@reading_router.get("/games/{game_id}")
def get_game(request: Request, game_id: str = GAME_ID) -> GameView:
    """A game, as my seat sees it."""
    return views.game(request.auth, game_id, now=request.now)


@reading_router.get("/games/{game_id}/actions")
def list_actions(
    request: Request, game_id: str = GAME_ID, after: int = AFTER, cursor: str | None = CURSOR, limit: int | None = LIMIT
) -> Items[ActionView]:
    """The game's actions, in order. Without a `limit`, all of them come at once."""
    if cursor and not (cursor.isascii() and cursor.isdigit() and len(cursor) < 10):
        raise InvalidInput("The cursor is not one that this list gave out.", reason=Reason.FETCH_AGAIN)
    found = log.actions(views.game(request.auth, game_id, now=request.now), max(after, int(cursor or 0)))
    page = found[:limit]
    return Items(tuple(page), str(page[-1].number) if len(page) < len(found) else None)


@reading_router.get("/games/{game_id}/record")
def get_record(request: Request, game_id: str = GAME_ID) -> Record:
    """Once a dealt game is over: the shuffle and the moves, to replay it and check its commitment."""
    return records.record(views.game(request.auth, game_id, now=request.now))


@reading_router.get("/games/{game_id}/recap")
def get_recap(request: Request, game_id: str = GAME_ID) -> Recap:
    """What happened since I last moved or marked the game seen."""
    return recaps.recap(views.game(request.auth, game_id, now=request.now))


@reading_router.get("/games/{game_id}/hint")
def get_hint(request: Request, game_id: str = GAME_ID) -> Hint:
    """For the Caller: a good move, and why."""
    return advice.hint(views.game(request.auth, game_id, now=request.now))


@reading_router.get("/games/{game_id}/plan/suggestion")
def get_suggested_plan(request: Request, game_id: str = GAME_ID, length: int = LENGTH) -> SuggestedPlan:
    """Moves for my next turns, from what my seat knows. It is refused where hints are off."""
    return advice.suggested_plan(views.game(request.auth, game_id, now=request.now), length)


@reading_router.get("/games/{game_id}/known-hands")
def list_known_hands(request: Request, game_id: str = GAME_ID) -> Items[KnownHand]:
    """The memory aid: what my seat can know for certain about each other hand."""
    return items(advice.known_hands(views.game(request.auth, game_id, now=request.now)))
