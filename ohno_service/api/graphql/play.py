"""GraphQL: moves, and all else that a seat can do in a running game."""

from typing import Annotated

import strawberry

from games.selectors import views
from games.selectors.log import Played
from games.selectors.views import GameView
from games.services import absences, autoplay, clocks, plans, play
from ohno_service.api.graphql import types
from ohno_service.api.graphql.context import Info
from ohno_service.api.graphql.inputs import GameId, MoveInput, RetryKey, about
from ohno_service.base.jobs import after_write

GAME = types.of(GameView)


@strawberry.type
class Mutation:
    @strawberry.mutation(
        graphql_type=types.of(Played),
        description="Play one move. Sent again with the same key, it is played once and gives the same action.",
    )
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
    def resign(self, info: Info, game_id: GameId) -> GameView:
        return absences.resign(info.context.actor, game_id, now=info.context.now)

    @strawberry.mutation(
        graphql_type=GAME,
        description="Replace my secret plan. On my turns its legal moves are played at once, and the others dropped.",
    )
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
    def return_to_game(self, info: Info, game_id: GameId) -> GameView:
        return absences.return_to_game(info.context.actor, game_id, now=info.context.now)

    @strawberry.mutation(graphql_type=GAME, description="As an opponent, give the Caller more time.")
    def give_time(
        self,
        info: Info,
        game_id: GameId,
        seconds: Annotated[int | None, about("How much. The default is one more full clock.")] = None,
    ) -> GameView:
        return clocks.give_time(info.context.actor, game_id, seconds, now=info.context.now)

    @strawberry.mutation(graphql_type=GAME, description="Start my next recap from here.")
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
    def expire_turn(self, info: Info, game_id: GameId) -> GameView:
        actor, now = info.context.actor, info.context.now
        after_write.after_the_write(autoplay.advance)(clocks.expire_turn(actor, game_id, now=now), now=now)
        return views.game(actor, game_id, now=now)
