"""The GraphQL fields for reading games and playing them."""

from typing import Annotated

import strawberry

from games.lists import selectors as list_selectors
from games.lists.selectors import GameOrder, Home
from games.models import GameStatus
from games.play import absences, autoplay, clocks, plans
from games.play import services as play
from games.selectors import views
from games.selectors.log import Played
from games.selectors.views import GameView
from ohno_service.api.graphql import mirror, types
from ohno_service.api.graphql.context import Info
from ohno_service.api.graphql.inputs import AfterCursor, First, GameId, MoveInput, RetryKey, about
from ohno_service.api.graphql.mirror import Connection
from ohno_service.api.policies import Policy
from ohno_service.flows import nodes, unread
from ohno_service.updates import feed
from ohno_service.updates.feed import Updates
from players.accounts.selectors.profiles import PlayerView

GAME = mirror.of(GameView)
mirror.of(GameOrder)  # Only an argument uses this enum, so register it here to give it its description.


@strawberry.type
class PlayMutation:
    @strawberry.mutation(
        graphql_type=mirror.of(Played),
        description="Play one move. Sent again with the same key, it is played once and gives the same action.",
    )
    @Policy(price=3000, keeps_own_key=True)
    def make_move(
        self,
        info: Info,
        game_id: GameId,
        move: Annotated[MoveInput, about("The move.")],
        expected_version: Annotated[int, about("The game's `version`. If it has moved on: STALE_VERSION.")],
        idempotency_key: RetryKey = None,
    ) -> Played:
        actor, now = info.context.actor, info.context.now
        return play.make_move(actor, game_id, move.to_engine(), expected_version, idempotency_key, now=now)

    @strawberry.mutation(graphql_type=GAME, description="Give up. A bot plays my seat on, and it cannot win.")
    @Policy(price=3000)
    def resign(self, info: Info, game_id: GameId) -> GameView:
        return absences.resign(info.context.actor, game_id, now=info.context.now)

    @strawberry.mutation(
        graphql_type=GAME,
        description="Replace my secret plan. On my turns its legal moves are played at once, and the others dropped.",
    )
    @Policy(price=3000, plays_after_commit=True)
    def set_plan(
        self,
        info: Info,
        game_id: GameId,
        moves: Annotated[list[MoveInput], about("Up to 20. An empty list clears the plan.")],
        sure_moves_first: Annotated[
            bool | None,
            about("While the plan has moves left, first play any OH_NO, and any ask that the memory aid proves."),
        ] = False,
    ) -> GameView:
        actor, plan = info.context.actor, [move.to_engine() for move in moves]
        return plans.set_plan(actor, game_id, plan, sure_moves_first=bool(sure_moves_first), now=info.context.now)

    @strawberry.mutation(graphql_type=GAME, description="Take my AWAY seat back from the stand-in.")
    @Policy(price=3000)
    def return_to_game(self, info: Info, game_id: GameId) -> GameView:
        return absences.return_to_game(info.context.actor, game_id, now=info.context.now)

    @strawberry.mutation(graphql_type=GAME, description="As an opponent, give the Caller more time.")
    @Policy(price=3000)
    def give_time(
        self,
        info: Info,
        game_id: GameId,
        seconds: Annotated[int | None, about("How much. The default is one more full clock.")] = None,
    ) -> GameView:
        return clocks.give_time(info.context.actor, game_id, seconds, now=info.context.now)

    @strawberry.mutation(graphql_type=GAME, description="Start my next recap from here.")
    @Policy(price=3000)
    def mark_seen(
        self,
        info: Info,
        game_id: GameId,
        version: Annotated[int | None, about("The last action that I have seen. The default is the latest.")] = None,
    ) -> GameView:
        return plans.mark_seen(info.context.actor, game_id, version, now=info.context.now)

    @strawberry.mutation(
        graphql_type=GAME, description="On a sandbox server only: run the Caller's clock out, and have the turn played."
    )
    @Policy(price=3000, plays_after_commit=True)
    def expire_turn(self, info: Info, game_id: GameId) -> GameView:
        return autoplay.expire_turn(info.context.actor, game_id, now=info.context.now)


@strawberry.type
class ReadingQuery:
    @strawberry.field(
        graphql_type=types.Node | None, description="A game or a player that I may see. Else null, with no error."
    )
    @Policy(price=500)
    def node(self, info: Info, id: Annotated[strawberry.ID, about("Its id.")]) -> GameView | PlayerView | None:
        return nodes.find(info.context.actor, id, now=info.context.now)

    @strawberry.field(graphql_type=mirror.of(GameView), description="A game, as my seat sees it.")
    @Policy(price=500)
    def game(self, info: Info, id: GameId) -> GameView:
        return views.game(info.context.actor, id, now=info.context.now)

    @strawberry.field(
        graphql_type=mirror.connection_of(GameView),
        description="My games: my turn by nearest deadline, other active games, lobbies, then the most recently ended.",
    )
    @Policy(price=8000)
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
        page = list_selectors.games(
            info.context.actor, status, my_turn, after, first, order=order, ended=ended, now=info.context.now
        )
        info.context.loaders.expect(page.items)
        return mirror.connection(page)

    @strawberry.field(
        graphql_type=mirror.of(Home | None),
        description="My unfinished games, my turn first, with the badge count. Null when nothing has changed.",
    )
    @Policy(price=20_000)
    def home(
        self, info: Info, if_none_match: Annotated[str | None, about("The `etag` of the copy that I have.")] = None
    ) -> Home | None:
        home = unread.home(info.context.actor, if_none_match, now=info.context.now)
        info.context.loaders.expect(home.games if home else ())
        return home

    @strawberry.field(
        graphql_type=mirror.of(Updates), description="What `myUpdates` would send, as a page that ends. It never waits."
    )
    @Policy(price=20_000)
    def updates(
        self,
        info: Info,
        after: Annotated[str | None, about("My cursor. Left out: no items, and a cursor for now.")] = None,
        first: First = None,
    ) -> Updates:
        page = feed.page(info.context.actor, after, first, now=info.context.now)
        info.context.loaders.expect([each.game for each in page.items if each.game])
        return page
