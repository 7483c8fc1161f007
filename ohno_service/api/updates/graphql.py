"""`sync` in GraphQL, and the subscriptions."""

from collections.abc import AsyncGenerator
from typing import Annotated

import strawberry

from games.selectors.log import Played
from games.watching.selectors import WatchedAction
from ohno_service.api.graphql import mirror, types
from ohno_service.api.graphql.context import Info
from ohno_service.api.graphql.inputs import GameId, about
from ohno_service.api.policies import Policy
from ohno_service.api.seasons.graphql import SeasonId
from ohno_service.api.streams import feeds, syncs, watching
from ohno_service.base import ids
from ohno_service.seasons.following import SeasonUpdate
from ohno_service.updates import sync
from ohno_service.updates.feed import Update
from ohno_service.updates.sync import Asked, Sync

Since = Annotated[str | None, about("The `token` of the last reply. Without a good one, the reply is a reset.")]
Open = Annotated[strawberry.ID | None, about("The id of the game that I am showing.")]


@strawberry.type
class Query:
    @strawberry.field(
        graphql_type=mirror.of(Sync),
        description="Everything that has changed in my games, invitations and inbox. To wait, use `syncUpdates`.",
    )
    @Policy(price=20_000)
    def sync(self, info: Info, since: Since = None, open: Open = None) -> Sync:
        found, _ = sync.read(info.context.actor, Asked(since, open), now=info.context.now)
        info.context.loaders.expect(found.games)
        return found


@strawberry.type(description="Live updates, over graphql-transport-ws.")
class Subscription:
    @strawberry.subscription(graphql_type=mirror.of(Sync), description="A `sync` now, and one whenever there is news.")
    def sync_updates(self, info: Info, since: Since = None, open: Open = None) -> AsyncGenerator[Sync, None]:
        return syncs.follow(info.context.actor, Asked(since, open))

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
        return watching.watch_updates(info.context.actor, ids.parse(game_id, "game"), after or 0)

    @strawberry.subscription(
        graphql_type=mirror.of(SeasonUpdate),
        description="A season and its present round's tables, and then their changes, while I am in its group.",
    )
    def season_updates(
        self,
        info: Info,
        season_id: SeasonId,
        tables: Annotated[bool | None, about("False leaves out the tables, so that no move sends an update.")] = None,
    ) -> AsyncGenerator[SeasonUpdate, None]:
        return watching.season_updates(info.context.actor, season_id, tables is not False)

    @strawberry.subscription(graphql_type=mirror.of(Update), description="Each change to any of my games or my inbox.")
    def my_updates(
        self, info: Info, after: Annotated[str | None, about("The cursor of the last update that I got.")] = None
    ) -> AsyncGenerator[Update, None]:
        return feeds.my_updates(info.context.actor, after)
