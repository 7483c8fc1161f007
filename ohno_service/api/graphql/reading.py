"""GraphQL: reading my games."""

from typing import Annotated

import strawberry

from games.models import GameStatus
from games.selectors import lists, views
from games.selectors.lists import GameOrder, Home
from games.selectors.views import GameView
from ohno_service.api.graphql import types
from ohno_service.api.graphql.context import Info
from ohno_service.api.graphql.inputs import AfterCursor, First, GameId, about
from ohno_service.api.graphql.mirror import Connection
from ohno_service.flows import nodes, unread, updates
from ohno_service.flows.updates import Updates
from players.accounts.selectors.profiles import PlayerView

types.of(GameOrder)  # Only an argument uses it, so nothing else would describe it.


@strawberry.type
class Query:
    @strawberry.field(
        graphql_type=types.Node | None, description="A game or a player that I may see. Else null, with no error."
    )
    def node(self, info: Info, id: Annotated[strawberry.ID, about("Its id.")]) -> GameView | PlayerView | None:
        return nodes.find(info.context.actor, id, now=info.context.now)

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
        order: Annotated[GameOrder | None, about("With CREATED, paging neither skips nor repeats.")] = None,
        ended: Annotated[bool | None, about("Only games that are, or are not, finished or cancelled.")] = None,
    ) -> Connection:
        page = lists.games(
            info.context.actor, status, my_turn, after, first, order=order, ended=ended, now=info.context.now
        )
        info.context.loaders.expect(page.items)
        return types.connection(page)

    @strawberry.field(
        graphql_type=types.of(Home | None),
        description="My unfinished games, my turn first, with the badge count. Null when nothing has changed.",
    )
    def home(
        self, info: Info, if_none_match: Annotated[str | None, about("The `etag` of the copy that I have.")] = None
    ) -> Home | None:
        home = unread.home(info.context.actor, if_none_match, now=info.context.now)
        info.context.loaders.expect(home.games if home else ())
        return home

    @strawberry.field(
        graphql_type=types.of(Updates), description="What `myUpdates` would send, as a page that ends. It never waits."
    )
    def updates(
        self,
        info: Info,
        after: Annotated[str | None, about("My cursor. Left out: no items, and a cursor for now.")] = None,
        first: First = None,
    ) -> Updates:
        page = updates.page(info.context.actor.player_id, after, first, now=info.context.now)
        info.context.loaders.expect([each.game for each in page.items if each.game])
        return page
