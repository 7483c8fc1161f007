"""The GraphQL fields for watching other people's games."""

from typing import Annotated

import strawberry

from games.models import Emote
from games.selectors.log import ActionView
from games.watching import selectors as watching_selectors
from games.watching import services as watching
from games.watching.cheers import CheerView
from games.watching.selectors import WatchedGame
from ohno_service.api.graphql import mirror, types
from ohno_service.api.graphql.context import Info
from ohno_service.api.graphql.inputs import AfterCursor, First, GameId, about
from ohno_service.api.graphql.mirror import Connection
from ohno_service.api.policies import Policy


@strawberry.type
class Query:
    @strawberry.field(
        graphql_type=mirror.connection_of(WatchedGame),
        description="The running games that I may watch and have no seat in, newest first.",
    )
    @Policy(price=12_000)
    def watchable(
        self,
        info: Info,
        first: First = None,
        after: AfterCursor = None,
        ended: Annotated[bool | None, about("True gives those that ended in the last 7 days instead.")] = None,
    ) -> Connection:
        context = info.context
        return mirror.connection(
            watching_selectors.watchable(context.actor, after, first, ended=bool(ended), now=context.now)
        )

    @strawberry.field(
        graphql_type=mirror.of(WatchedGame),
        description="A game as a bystander sees it, with no hand. For anyone who may not watch it, NOT_FOUND.",
    )
    @Policy(price=500)
    def watched_game(self, info: Info, game_id: GameId) -> WatchedGame:
        return watching_selectors.game(info.context.actor, game_id, now=info.context.now)

    @strawberry.field(
        graphql_type=mirror.of(list[ActionView]),
        description="A watched game's actions, in order, cut down to what lies open on the table.",
    )
    @Policy(price=500)
    def watched_actions(self, info: Info, game_id: GameId, after: types.After = 0) -> list[ActionView]:
        return watching_selectors.actions(
            watching_selectors.game(info.context.actor, game_id, now=info.context.now), after or 0
        )


@strawberry.type
class Mutation:
    @strawberry.mutation(
        graphql_type=mirror.of(CheerView),
        description="Say something to a table that I watch. It comes through `myUpdates` to those there who know me.",
    )
    @Policy(price=3000)
    def cheer(self, info: Info, game_id: GameId, emote: Annotated[Emote, about("What to say.")]) -> CheerView:
        return watching.cheer(info.context.actor, game_id, emote, now=info.context.now)
