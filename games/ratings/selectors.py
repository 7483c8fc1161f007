"""Ratings, and the leaderboard."""

from dataclasses import dataclass
from datetime import datetime

from django.db.models import Exists, OuterRef, Q

from games.models import Rating
from ohno_service.base import paging
from ohno_service.base.paging import Page, Position
from players import contact
from players.accounts.models import Player
from players.accounts.selectors import profiles
from players.accounts.selectors.actors import Actor
from players.accounts.selectors.profiles import PlayerView

FIRST_POINTS = 1000


@dataclass(frozen=True, slots=True)
class RatingView:
    """A player's standing in rated games."""

    player: PlayerView
    """Whose it is."""
    points: int
    """A cautious estimate of skill. It starts at 1000."""
    games: int
    """Rated games finished."""
    listed: bool
    """Whether the player wants to be on the leaderboard. A child also needs a parent's consent."""


def view(row: Rating) -> RatingView:
    """Return a rating as its own player sees it."""
    return RatingView(profiles.public(row.player), row.points, row.games, row.listed)


def mine(actor: Actor) -> RatingView:
    row = Rating.objects.select_related("player").filter(player_id=actor.player_id).first()
    return view(row or Rating(player=Player.objects.get(id=actor.player_id), points=FIRST_POINTS))


def leaderboard(cursor: str | None, limit: int | None, reader: Actor, *, now: datetime) -> Page[RatingView]:
    limit, after = paging.check_limit(limit), paging.read_cursor(cursor)
    listable = contact.listable(now=now).filter(id=OuterRef("player_id"), suspended_at=None)
    rows = Rating.objects.filter(Exists(listable), listed=True, games__gt=0).select_related("player")
    if after:
        rows = rows.filter(Q(points__lt=after.number) | Q(points=after.number, player_id__gt=after.id))
    found = list(rows.order_by("-points", "player_id")[: limit + 1])
    cursors = [Position(0, row.points, row.player_id).cursor for row in found[:limit]]
    visible = contact.visible_profiles((row.player for row in found), reader)
    lines = [RatingView(visible[row.player_id], row.points, row.games, row.listed) for row in found[:limit]]
    return Page(lines, cursors, more=len(found) > limit)
