"""The REST routes for ratings and statistics."""

from games.ratings import selectors as rating_selectors
from games.ratings import services as ratings
from games.ratings import stats
from games.ratings.selectors import RatingView
from games.ratings.stats import HeadToHead, Standing, Stats
from ohno_service.api.rest.inputs import CURSOR, LIMIT, Body, Bool
from ohno_service.api.rest.routing import Items, Request, Router, items

router = Router(tags=["Results"])


class Listing(Body):
    """Whether I am on the leaderboard."""

    listed: Bool
    """False keeps my rating to myself."""


@router.get("/me/stats")
def get_stats(request: Request) -> Stats:
    """My results."""
    return stats.stats(request.auth)


@router.get("/me/head-to-head")
def list_head_to_head(request: Request, cursor: str | None = CURSOR, limit: int | None = LIMIT) -> Items[HeadToHead]:
    """My score against each opponent, the most recent first."""
    return items(stats.head_to_head(request.auth, cursor, limit))


@router.get("/me/standings")
def list_standings(request: Request, cursor: str | None = CURSOR, limit: int | None = LIMIT) -> Items[Standing]:
    """The table of my family and friends, the most wins first."""
    return items(stats.standings(request.auth, cursor, limit))


@router.get("/me/rating")
def get_rating(request: Request) -> RatingView:
    """My rating, which only rated games change."""
    return rating_selectors.mine(request.auth)


@router.put("/me/rating")
def set_listed(request: Request, body: Listing) -> RatingView:
    """Leave or rejoin the leaderboard."""
    return ratings.set_listed(request.auth, body.listed)


@router.get("/leaderboard")
def list_leaderboard(request: Request, cursor: str | None = CURSOR, limit: int | None = LIMIT) -> Items[RatingView]:
    """The players of rated games, the best first."""
    return items(rating_selectors.leaderboard(cursor, limit, request.auth, now=request.now))
