"""The REST routes for updates, as server-sent events or as a page."""

from typing import Any

from ninja.params.functions import Header, Query

from games.selectors import log, views
from games.selectors.log import Played
from ohno_service.api import shapes
from ohno_service.api.play.rest import AFTER
from ohno_service.api.rest.inputs import GAME_ID, LIMIT
from ohno_service.api.rest.routing import Request, Router
from ohno_service.api.streams import feeds
from ohno_service.api.streams.hub import hub
from ohno_service.api.streams.sse import EventStream
from ohno_service.updates import feed
from ohno_service.updates.feed import Update, Updates

router = Router(tags=["Live updates"])

LAST_NUMBER: Any = Header(None, alias="Last-Event-ID", ge=0, lt=2**31, description="Takes the place of `after`.")
LAST_CURSOR: Any = Header(None, alias="Last-Event-ID", description="Takes the place of `after`.")
AFTER_CURSOR: Any = Query(None, description="The cursor of the last update that I got.")


@router.get("/games/{game_id}/events", response={200: Played})
def follow_game(
    request: Request, game_id: str = GAME_ID, after: int = AFTER, last: int | None = LAST_NUMBER
) -> EventStream:
    """One event for each action numbered above `after`, in order. Its id is the action's number."""
    game = views.game(request.auth, game_id, now=request.now)
    log.require_reached(game, after if last is None else last)
    hub.check_stream_limit(request.auth)
    feed = feeds.game_updates(request.auth, game.id, after if last is None else last)
    return EventStream(feed, shapes.writer(Played), lambda played: played.action.number)


@router.get("/me/events", response={200: Update})
def follow_me(request: Request, after: str | None = AFTER_CURSOR, last: str | None = LAST_CURSOR) -> EventStream:
    """One event for each change to any of my games or my inbox. Its id is the update's cursor."""
    if cursor := last or after:
        feed.check_cursor(cursor, request.auth.player_id, now=request.now)
    hub.check_stream_limit(request.auth)
    return EventStream(feeds.my_updates(request.auth, cursor), shapes.writer(Update), lambda update: update.cursor)


@router.get("/me/updates")
def get_updates(request: Request, after: str | None = AFTER_CURSOR, limit: int | None = LIMIT) -> Updates:
    """What the stream would send, as a page that ends. Without `after`: no items, and a cursor for now."""
    return feed.page(request.auth, after, limit, now=request.now)
