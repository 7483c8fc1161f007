"""The GraphQL fields for ratings and statistics."""

from typing import Annotated

import strawberry

from games.ratings import selectors as rating_selectors
from games.ratings import services as ratings
from games.ratings import stats
from games.ratings.selectors import RatingView
from games.ratings.stats import HeadToHead, Standing, Stats
from ohno_service.api.graphql import mirror
from ohno_service.api.graphql.context import Info
from ohno_service.api.graphql.inputs import AfterCursor, First, about
from ohno_service.api.graphql.mirror import Connection
from ohno_service.api.policies import Policy


@strawberry.type
class Query:
    @strawberry.field(graphql_type=mirror.of(Stats), description="My results.")
    @Policy(price=12_000)
    def stats(self, info: Info) -> Stats:
        return stats.stats(info.context.actor)

    @strawberry.field(
        graphql_type=mirror.connection_of(HeadToHead),
        description="My score against each opponent, the most recent first.",
    )
    @Policy(price=12_000)
    def head_to_head(self, info: Info, first: First = None, after: AfterCursor = None) -> Connection:
        return mirror.connection(stats.head_to_head(info.context.actor, after, first))

    @strawberry.field(
        graphql_type=mirror.connection_of(Standing),
        description="The table of my family and friends, the most wins first.",
    )
    @Policy(price=12_000)
    def standings(self, info: Info, first: First = None, after: AfterCursor = None) -> Connection:
        return mirror.connection(stats.standings(info.context.actor, after, first))

    @strawberry.field(graphql_type=mirror.of(RatingView), description="My rating, which only rated games change.")
    @Policy(price=500)
    def rating(self, info: Info) -> RatingView:
        return rating_selectors.mine(info.context.actor)

    @strawberry.field(graphql_type=mirror.connection_of(RatingView), description="Rated players, the best first.")
    @Policy(price=8000)
    def leaderboard(self, info: Info, first: First = None, after: AfterCursor = None) -> Connection:
        return mirror.connection(rating_selectors.leaderboard(after, first, info.context.actor, now=info.context.now))


@strawberry.type
class Mutation:
    @strawberry.mutation(graphql_type=mirror.of(RatingView), description="Leave or rejoin the leaderboard.")
    @Policy(price=3000)
    def set_listed(self, info: Info, listed: Annotated[bool, about("False keeps my rating to myself.")]) -> RatingView:
        return ratings.set_listed(info.context.actor, listed)
