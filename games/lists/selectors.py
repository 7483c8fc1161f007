"""Listing a player's games, and building their home screen."""

from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum
from uuid import UUID

from django.db.models import Exists, OuterRef, Q

from games.engine.events import SeatStatus
from games.lists import home
from games.lists.home import MY_TURN, OVER
from games.models import UNFINISHED, Game, GameStatus, Seat, codec
from games.reactions import selectors as reaction_selectors
from games.reactions.selectors import ReactionView
from games.selectors import tables, views
from games.selectors.tables import Table
from games.selectors.views import GameView
from games.watching import cheers as watching_cheers
from games.watching.cheers import CheerView
from ohno_service.base import ids, paging
from ohno_service.base.paging import Page, Position
from players.accounts.selectors.actors import Actor

HOME_GAMES = 50


class GameOrder(StrEnum):
    """URGENT puts my turn first, so a game can change places between two pages. CREATED is newest first, and stays."""

    URGENT = "URGENT"
    CREATED = "CREATED"


@dataclass(frozen=True, slots=True)
class Home:
    """What an app shows when it opens."""

    etag: str
    """Changes whenever anything here does."""
    badge: int
    """How many games are waiting for my move."""
    unread_notifications: int
    """How many entries of the inbox are unread."""
    unfinished_games: int
    """How many unfinished games I have."""
    games: tuple[GameView, ...]
    """The 50 most urgent of them, my turn first."""
    unseen_reactions: tuple[ReactionView, ...] = ()
    """The newest 50 that have come since I last marked their game seen."""
    unseen_cheers: tuple[CheerView, ...] = ()
    """The newest 50 cheers from watchers that have come since I last marked their game seen."""


def games(
    actor: Actor,
    status: GameStatus | None = None,
    my_turn: bool | None = None,
    cursor: str | None = None,
    limit: int | None = None,
    *,
    order: GameOrder | None = None,
    ended: bool | None = None,
    now: datetime,
) -> Page[GameView]:
    find = _newest_first if order is GameOrder.CREATED else tables_of
    page = find(actor.player_id, status, my_turn, cursor, limit, ended)
    return page.map(lambda table: views.of_table(table, actor.player_id, now=now))


def tables_of(
    player_id: UUID,
    status: GameStatus | None,
    my_turn: bool | None,
    cursor: str | None,
    limit: int | None,
    ended: bool | None = None,
) -> Page[Table]:
    """Return a page of a player's games, with the most urgent first.

    Games that wait for the player's move come first, then other running games, then lobbies. Each of those is sorted by
    deadline or expiry. Ended games come last, with the most recent first.
    """
    limit, after = paging.check_limit(limit), paging.read_cursor(cursor)
    places = [
        each.place
        for each in home.unfinished(player_id)
        if not ended
        and status in (None, each.game.status)
        and my_turn in (None, each.place.group == MY_TURN)
        and (after is None or each.place > after)
    ]
    if not my_turn and ended is not False and status not in UNFINISHED:
        # A game that ends between these two reads is in both. It keeps its first place.
        listed = {place.id for place in places}
        places += [place for place in _over(player_id, status, after, limit + 1) if place.id not in listed]
    return _load(player_id, {place.id: place.cursor for place in places[:limit]}, more=len(places) > limit)


def _newest_first(
    player_id: UUID,
    status: GameStatus | None,
    my_turn: bool | None,
    cursor: str | None,
    limit: int | None,
    ended: bool | None,
) -> Page[Table]:
    mine = Game.objects.filter(seats__player_id=player_id).only("created_at")
    if status:
        mine = mine.filter(status=status.value)
    if ended is not None:
        mine = mine.filter(ended_at__isnull=not ended)
    if my_turn is not None:
        seat = Seat.objects.filter(game=OuterRef("id"), player_id=player_id, status=SeatStatus.PLAYING.value)
        calling = Exists(seat.filter(number=OuterRef("caller")))
        mine = mine.filter(calling if my_turn else ~calling)
    page = paging.newest_first(mine, cursor, limit)
    return _load(player_id, {game.id: at for game, at in zip(page.items, page.cursors, strict=True)}, more=page.more)


def _load(player_id: UUID, cursors: dict[UUID, str], *, more: bool) -> Page[Table]:
    found = [table for table in tables.load_undamaged(list(cursors)) if table.find_seat(player_id)]
    return Page(found, [cursors[table.game.id] for table in found], more=more)


def home_from(glance: home.Glance, actor: Actor, known_etag: str | None, *, now: datetime) -> Home | None:
    said, cheers = (
        (reaction_selectors.unseen(actor), watching_cheers.waiting(actor)) if glance.has_reactions else ((), ())
    )
    marks = [(each.stamp, *_pauses_at(each.game, now)) for each in glance.games]
    etag = ids.digest(repr((actor.player_id, glance.unread, marks, said, cheers)))[:32]
    if known_etag and etag in known_etag:
        return None
    found = tables.load_undamaged([each.game.id for each in glance.games[:HOME_GAMES]])
    return Home(
        etag=etag,
        badge=sum(each.place.group == MY_TURN for each in glance.games),
        unread_notifications=glance.unread,
        unfinished_games=len(glance.games),
        games=tuple(views.of_table(t, actor.player_id, now=now) for t in found if t.find_seat(actor.player_id)),
        unseen_reactions=said,
        unseen_cheers=cheers,
    )


def _pauses_at(game: Game, now: datetime) -> tuple[object, ...]:
    """Return the end of the current pause and the next pause, for the ETag.

    These change a game's view as time passes, with no write to the game.
    """
    try:
        pauses = codec.PAUSES.load(game.pauses) if game.pauses else None
    except ValueError:  # The game is damaged, so the list leaves it out.
        return ()
    return (pauses.until(now), pauses.coming(now)) if pauses else ()


def unfinished_ids(player_id: UUID) -> list[UUID]:
    return [each.game.id for each in home.unfinished(player_id)]


def _over(player_id: UUID, status: GameStatus | None, after: Position | None, limit: int) -> list[Position]:
    seats = Seat.objects.filter(player_id=player_id, game__ended_at__isnull=False)
    if status:
        seats = seats.filter(game__status=status.value)
    if after and after.group >= OVER:
        at = paging.moment(abs(after.number))
        seats = seats.filter(Q(game__ended_at__lt=at) | Q(game__ended_at=at, game_id__gt=after.id))
    rows = seats.order_by("-game__ended_at", "game_id").values_list("game__ended_at", "game_id")[:limit]
    return [Position(OVER, -paging.microseconds(ended_at or home.NEVER), game_id) for ended_at, game_id in rows]
