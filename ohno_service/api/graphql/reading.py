"""GraphQL: reading my games."""

from typing import Annotated

import strawberry

from games.models import GameStatus
from games.selectors import lists, views
from games.selectors.lists import Home
from games.selectors.views import GameView
from ohno_service.api.graphql import types
from ohno_service.api.graphql.context import Info
from ohno_service.api.graphql.inputs import AfterCursor, First, GameId, about
from ohno_service.api.graphql.mirror import Connection


@strawberry.type
class Query:
    @strawberry.field(graphql_type=types.of(GameView), description="A game, as my seat sees it.")
    def game(self, info: Info, id: GameId) -> GameView:
        return views.game(info.context.actor, id, now=info.context.now)

    @strawberry.field(
        graphql_type=types.connection_of(GameView),
        description="My games: my turn by nearest deadline, other active games, lobbies, then the most recently ended.",
    )
    def games(
        self,
        info: Info,
        status: Annotated[GameStatus | None, about("Only games in this status.")] = None,
        my_turn: Annotated[bool | None, about("Only games that are, or are not, waiting for my move.")] = None,
        first: First = None,
        after: AfterCursor = None,
    ) -> Connection:
        page = lists.games(info.context.actor, status, my_turn, after, first, now=info.context.now)
        info.context.loaders.expect(page.items)
        return types.connection(page)

    @strawberry.field(
        graphql_type=types.of(Home | None),
        description="My unfinished games, my turn first, with the badge count. Null when nothing has changed.",
    )
    def home(
        self, info: Info, if_none_match: Annotated[str | None, about("The `etag` of the copy that I have.")] = None
    ) -> Home | None:
        home = lists.home(info.context.actor, if_none_match, now=info.context.now)
        info.context.loaders.expect(home.games if home else ())
        return home
