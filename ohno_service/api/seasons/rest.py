"""The REST routes for seasons and stickers."""

from typing import Annotated, Any

from ninja.params.functions import Path, Query

from games.watching.selectors import WatchedGame
from ohno_service.api import shapes
from ohno_service.api.groups.rest import GROUP_ID
from ohno_service.api.lobby.rest import RulesInput, house_rules
from ohno_service.api.rest.inputs import CURSOR, LIMIT, PLAYER_ID, AnyCase, Body, Int
from ohno_service.api.rest.routing import Items, Request, Router, items
from ohno_service.api.streams import watching
from ohno_service.api.streams.hub import hub
from ohno_service.api.streams.sse import EventStream
from ohno_service.seasons import selectors as season_selectors
from ohno_service.seasons import services as seasons
from ohno_service.seasons import stickers
from ohno_service.seasons.following import SeasonUpdate
from ohno_service.seasons.models import SeasonPairing
from ohno_service.seasons.selectors import SeasonView
from ohno_service.seasons.stickers import StickerView

router = Router(tags=["Seasons"])

SEASON_ID: Any = Path(..., description="The season's id.")
ROUND: Any = Query(None, alias="round", description="The round, from 1. The default is the present one.")
TABLES: Any = Query(None, description="False leaves out the tables, so that no move sends an event.")


class NewSeason(Body):
    """The terms of a season."""

    rounds: Int
    """1 to 50."""
    table_size: Int | None = None
    """2 to 5. The default is 2."""
    pairing: Annotated[SeasonPairing, AnyCase] | None = None
    """The default is ROUND_ROBIN."""
    player_ids: list[str] | None = None
    """The members who play. The default is every member, the organisers too."""
    turn_seconds: Int | None = None
    """The time for each move. 0 or null for no clock. Left out: one day."""
    round_seconds: Int | None = None
    """The time for each round, up to 90 days, after which bots play out what is left. The default is no limit."""
    rules: RulesInput | None = None
    """The house rules of its games."""


class RoundToEnd(Body):
    """Which round to end."""

    round: Int
    """Its number, so that a second click does not end the next one."""


@router.post("/groups/{group_id}/seasons")
def start_season(request: Request, body: NewSeason, group_id: str = GROUP_ID) -> SeasonView:
    """As an organiser, start a season and deal its first round. A group runs one at a time."""
    clock, rules = body.given("turn_seconds", nullable=True), house_rules(body.rules)
    terms = seasons.Terms(body.rounds, body.table_size, body.pairing, body.player_ids, clock, body.round_seconds, rules)
    return seasons.start(request.auth, group_id, terms, now=request.now)


@router.get("/groups/{group_id}/seasons")
def list_group_seasons(
    request: Request, group_id: str = GROUP_ID, cursor: str | None = CURSOR, limit: int | None = LIMIT
) -> Items[SeasonView]:
    """A group's seasons, newest first. A page holds 10 at most."""
    return items(season_selectors.page(request.auth, group_id, cursor, limit))


@router.get("/seasons/{season_id}")
def get_season(request: Request, season_id: str = SEASON_ID) -> SeasonView:
    """A season, with its standings."""
    return season_selectors.season(request.auth, season_id)


@router.delete("/seasons/{season_id}")
def cancel_season(request: Request, season_id: str = SEASON_ID) -> SeasonView:
    """As an organiser, call a season off. Its running games are cancelled."""
    return seasons.cancel(request.auth, season_id, now=request.now)


@router.get("/seasons/{season_id}/tables")
def list_season_tables(
    request: Request,
    season_id: str = SEASON_ID,
    number: int | None = ROUND,
    cursor: str | None = CURSOR,
    limit: int | None = LIMIT,
) -> Items[WatchedGame]:
    """Those of a round's games that I may watch or sit in, by table."""
    return items(season_selectors.tables(request.auth, season_id, number, cursor, limit, now=request.now))


@router.get("/seasons/{season_id}/events", response={200: SeasonUpdate})
def follow_season(request: Request, season_id: str = SEASON_ID, tables: bool | None = TABLES) -> EventStream:
    """A season and its present round's tables, and then their changes, while I am in its group."""
    season, _ = season_selectors.find(request.auth, season_id)
    hub.check_stream_limit(request.auth)
    feed = watching.season_updates(request.auth, season.id, tables is not False)
    return EventStream(feed, shapes.writer(SeasonUpdate))


@router.post("/seasons/{season_id}/end-round")
def end_round(request: Request, body: RoundToEnd, season_id: str = SEASON_ID) -> SeasonView:
    """As an organiser, end a round now. Within moments, bots play out what is left, and the results count."""
    return seasons.end_round(request.auth, season_id, body.round, now=request.now)


@router.put("/seasons/{season_id}/players/{player_id}")
def add_season_player(request: Request, season_id: str = SEASON_ID, player_id: str = PLAYER_ID) -> SeasonView:
    """As an organiser, put a member in a season, from the next round on."""
    return seasons.set_playing(request.auth, season_id, player_id, True, now=request.now)


@router.delete("/seasons/{season_id}/players/{player_id}")
def remove_season_player(request: Request, season_id: str = SEASON_ID, player_id: str = PLAYER_ID) -> SeasonView:
    """Take myself, my child, or as an organiser anyone out of a season, from the next round on."""
    return seasons.set_playing(request.auth, season_id, player_id, False, now=request.now)


@router.get("/me/stickers")
def list_stickers(request: Request) -> Items[StickerView]:
    """My album: every sticker, earned or not."""
    return items(stickers.album(request.auth.player_id))
