"""REST: reading my games."""

import re
from typing import Annotated, Any

from django.http import HttpResponse
from ninja.params.functions import Header, Query

from games.bots.hints import Hint
from games.bots.memory import KnownHand
from games.engine.replay import Record
from games.models import GameStatus
from games.selectors import advice, lists, log, recaps, records, views
from games.selectors.advice import SuggestedPlan
from games.selectors.lists import GameOrder, Home
from games.selectors.log import ActionView
from games.selectors.recaps import Recap
from games.selectors.views import GameView
from ohno_service.api import shapes
from ohno_service.api.rest.inputs import CURSOR, GAME_ID, LIMIT, AnyCase
from ohno_service.api.rest.routing import Items, Request, Router, items, json_response
from ohno_service.base.errors import InvalidInput
from ohno_service.base.reasons import Reason
from ohno_service.flows import unread

router = Router(tags=["Games"])

STATUS: Any = Query(None, description="Only games in this status.")
MY_TURN: Any = Query(None, description="Only games that are, or are not, waiting for my move.")
ORDER: Any = Query(None, description="The default is URGENT. With CREATED, paging neither skips nor repeats.")
ENDED: Any = Query(None, description="Only games that are, or are not, finished or cancelled.")
LENGTH: Any = Query(3, description="How many moves, from 1 to 20.")
AFTER: Any = Query(0, ge=0, lt=2**31, description="Only actions numbered above this.")
KNOWN_ETAG: Any = Header(None, alias="If-None-Match", description="The ETag of the copy that I have.")


@router.get("/home", response={200: Home, 304: None})
def get_home(request: Request, etag: str | None = KNOWN_ETAG) -> HttpResponse:
    """My unfinished games, my turn first, with the badge count. 304 when nothing has changed."""
    # One tag is checked before any game is read. A list of them, or `*`, is left to `thrift`.
    tags = re.findall("[0-9a-f]{32}", etag or "")
    known = tags[0] if len(tags) == 1 else None
    home = unread.home(request.auth, known, now=request.now)
    if home is None:
        return HttpResponse(status=304, headers={"ETag": f'"{known}"'})
    response = json_response(shapes.writer(Home), home)
    response["ETag"] = f'"{home.etag}"'
    return response


@router.get("/games")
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
    return items(lists.games(request.auth, status, my_turn, cursor, limit, order=order, ended=ended, now=request.now))


@router.get("/games/{game_id}")
def get_game(request: Request, game_id: str = GAME_ID) -> GameView:
    """A game, as my seat sees it."""
    return views.game(request.auth, game_id, now=request.now)


@router.get("/games/{game_id}/actions")
def list_actions(
    request: Request, game_id: str = GAME_ID, after: int = AFTER, cursor: str | None = CURSOR, limit: int | None = LIMIT
) -> Items[ActionView]:
    """The game's actions, in order. Without a `limit`, all of them come at once."""
    if cursor and not (cursor.isascii() and cursor.isdigit() and len(cursor) < 10):
        raise InvalidInput("The cursor is not one that this list gave out.", reason=Reason.FETCH_AGAIN)
    found = log.actions(views.game(request.auth, game_id, now=request.now), max(after, int(cursor or 0)))
    page = found[:limit]
    return Items(tuple(page), str(page[-1].number) if len(page) < len(found) else None)


@router.get("/games/{game_id}/record")
def get_record(request: Request, game_id: str = GAME_ID) -> Record:
    """Once a dealt game is over: the shuffle and the moves, to replay it and check its commitment."""
    return records.record(views.game(request.auth, game_id, now=request.now))


@router.get("/games/{game_id}/recap")
def get_recap(request: Request, game_id: str = GAME_ID) -> Recap:
    """What happened since I last moved or marked the game seen."""
    return recaps.recap(views.game(request.auth, game_id, now=request.now))


@router.get("/games/{game_id}/hint")
def get_hint(request: Request, game_id: str = GAME_ID) -> Hint:
    """For the Caller: a good move, and why."""
    return advice.hint(views.game(request.auth, game_id, now=request.now))


@router.get("/games/{game_id}/plan/suggestion")
def get_suggested_plan(request: Request, game_id: str = GAME_ID, length: int = LENGTH) -> SuggestedPlan:
    """Moves for my next turns, from what my seat knows. It is refused where hints are off."""
    return advice.suggested_plan(views.game(request.auth, game_id, now=request.now), length)


@router.get("/games/{game_id}/known-hands")
def list_known_hands(request: Request, game_id: str = GAME_ID) -> Items[KnownHand]:
    """The memory aid: what my seat can know for certain about each other hand."""
    return items(advice.known_hands(views.game(request.auth, game_id, now=request.now)))
