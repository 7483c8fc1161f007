"""The REST routes for watching other people's games."""

from typing import Any

from ninja.params.functions import Query

from games.selectors import log
from games.selectors.log import ActionView
from games.watching import selectors as watching_selectors
from games.watching import services as watching
from games.watching.cheers import CheerView
from games.watching.selectors import WatchedAction, WatchedGame
from ohno_service.api import shapes
from ohno_service.api.play.rest import AFTER
from ohno_service.api.rest.inputs import CURSOR, GAME_ID, LIMIT
from ohno_service.api.rest.routing import Items, Request, Router, items
from ohno_service.api.social.rest import NewReaction
from ohno_service.api.streams import watching as streams
from ohno_service.api.streams.hub import hub
from ohno_service.api.streams.sse import EventStream
from ohno_service.api.updates.rest import LAST_NUMBER

router = Router(tags=["Watching"])

ENDED: Any = Query(None, description="True gives those that ended in the last 7 days instead.")


@router.get("/me/watchable")
def list_watchable(
    request: Request, cursor: str | None = CURSOR, limit: int | None = LIMIT, ended: bool | None = ENDED
) -> Items[WatchedGame]:
    """The running games that I may watch and have no seat in, newest first."""
    return items(watching_selectors.watchable(request.auth, cursor, limit, ended=bool(ended), now=request.now))


@router.get("/games/{game_id}/watch")
def get_watched_game(request: Request, game_id: str = GAME_ID) -> WatchedGame:
    """A game as a bystander sees it, with no hand. For anyone who may not watch it, NOT_FOUND."""
    return watching_selectors.game(request.auth, game_id, now=request.now)


@router.get("/games/{game_id}/watch/actions")
def list_watched_actions(request: Request, game_id: str = GAME_ID, after: int = AFTER) -> Items[ActionView]:
    """A watched game's actions, in order, cut down to what lies open on the table."""
    return items(watching_selectors.actions(watching_selectors.game(request.auth, game_id, now=request.now), after))


@router.get("/games/{game_id}/watch/events", response={200: WatchedAction})
def follow_watched_game(
    request: Request, game_id: str = GAME_ID, after: int = AFTER, last: int | None = LAST_NUMBER
) -> EventStream:
    """One event for each action numbered above `after`, for as long as I may watch. Its id is the action's number."""
    game = watching_selectors.game(request.auth, game_id, now=request.now)
    log.require_reached(game, after if last is None else last)
    hub.check_stream_limit(request.auth)
    feed = streams.watch_updates(request.auth, game.id, after if last is None else last)
    return EventStream(feed, shapes.writer(WatchedAction), lambda seen: seen.action.number)


@router.post("/games/{game_id}/cheers")
def cheer(request: Request, body: NewReaction, game_id: str = GAME_ID) -> CheerView:
    """Say something to a table that I watch. It comes as an update to those there who know me."""
    return watching.cheer(request.auth, game_id, body.emote, now=request.now)
