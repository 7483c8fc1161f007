"""The GraphQL subscriptions."""

from collections.abc import AsyncGenerator
from typing import Annotated

import strawberry

from games.selectors.log import Played
from games.watching.selectors import WatchedAction
from ohno_service.api.graphql import mirror, types
from ohno_service.api.graphql.context import Info
from ohno_service.api.graphql.inputs import GameId, about
from ohno_service.api.streams import feeds
from ohno_service.base import ids
from ohno_service.updates.feed import Update


@strawberry.type(description="Live updates, over graphql-transport-ws.")
class Subscription:
    @strawberry.subscription(
        graphql_type=mirror.of(Played),
        description="Each action numbered above `after`: none missed, none twice, in order.",
    )
    def game_updates(self, info: Info, game_id: GameId, after: types.After = 0) -> AsyncGenerator[Played, None]:
        return feeds.game_updates(info.context.actor, ids.parse(game_id, "game"), after or 0)

    @strawberry.subscription(
        graphql_type=mirror.of(WatchedAction),
        description="Each action of a watched game numbered above `after`, for as long as I may watch.",
    )
    def watch_updates(self, info: Info, game_id: GameId, after: types.After = 0) -> AsyncGenerator[WatchedAction, None]:
        return feeds.watch_updates(info.context.actor, ids.parse(game_id, "game"), after or 0)

    @strawberry.subscription(graphql_type=mirror.of(Update), description="Each change to any of my games or my inbox.")
    def my_updates(
        self, info: Info, after: Annotated[str | None, about("The cursor of the last update that I got.")] = None
    ) -> AsyncGenerator[Update, None]:
        return feeds.my_updates(info.context.actor, after)
