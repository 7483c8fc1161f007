"""The REST routes that keep an app true: `sync`, and updates as server-sent events or as a page."""

from typing import Any

from django.http import HttpResponse
from django.http.response import HttpResponseBase
from ninja.params.functions import Header, Query

from games.selectors import log, views
from games.selectors.log import Played
from ohno_service.api import shapes
from ohno_service.api.http import connection_limits
from ohno_service.api.play.rest import AFTER, CLIENT
from ohno_service.api.rest.inputs import GAME_ID, LIMIT
from ohno_service.api.rest.routing import Request, Router, json_response
from ohno_service.api.streams import feeds, syncs
from ohno_service.api.streams.hub import hub
from ohno_service.api.streams.sse import EventStream
from ohno_service.updates import feed
from ohno_service.updates import sync as syncing
from ohno_service.updates.feed import Update, Updates
from ohno_service.updates.sync import Asked, Sync

router = Router(tags=["Live updates"])

LAST_NUMBER: Any = Header(None, alias="Last-Event-ID", ge=0, lt=2**31, description="Takes the place of `after`.")
LAST_CURSOR: Any = Header(None, alias="Last-Event-ID", description="Takes the place of `after`.")
AFTER_CURSOR: Any = Query(None, description="The cursor of the last update that I got.")
SINCE: Any = Query(None, description="The `token` of the last reply. Without a good one, the reply is a reset.")
OPEN: Any = Query(None, alias="open", description="The id of the game that I am showing.")
WAIT: Any = Query(0, ge=0, description="For how many seconds to hold a reply that has no news. Above 50 counts as 50.")


@router.get("/sync", response={200: Sync})
def sync(
    request: Request, since: str | None = SINCE, game: str | None = OPEN, wait: int = WAIT, client: str | None = CLIENT
) -> HttpResponseBase:
    """Everything that has changed in my games, invitations and inbox. This one call keeps an app's copy true."""
    actor, asked, read_at = request.auth, Asked(since, game, wait > 0, client or ""), request.now
    if known := wait and hub.is_listening and syncing.just_read(actor, asked, now=request.now):
        first, read_at = known
    else:
        first, has_news = syncing.read(actor, asked, now=request.now)
        if has_news or not wait:
            return _reply(first)

    async def finish(waited: float) -> HttpResponse:
        seconds = min(wait, syncing.LONGEST_WAIT_SECONDS) - waited
        return _reply(await syncs.wait(actor, asked, first, read_at=read_at, seconds=seconds))

    held = syncs.HeldResponse(shapes.writer(Sync).dump_json(first), content_type="application/json")
    held.finish = finish
    return held


def _reply(found: Sync) -> HttpResponse:
    response = json_response(shapes.writer(Sync), found)
    response["Cache-Control"] = "no-store"  # A browser would keep each reply, with its hand, under a new address.
    if spread := connection_limits.spread_ms():
        response["Reconnect-Within-Ms"] = spread // 2  # A sync needs no new TLS connection, as a socket does.
    return response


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
