"""GraphQL: making, joining, starting and leaving games."""

from typing import Annotated

import strawberry

from games.engine.cards import Card
from games.engine.events import BotLevel
from games.engine.rules import Rules
from games.selectors.views import GameView
from games.services import lobby
from games.services.setups import Setup
from ohno_service.api.graphql import types
from ohno_service.api.graphql.context import Info
from ohno_service.api.graphql.inputs import GameId, RetryKey, about, given

GAME = types.of(GameView)

TurnSeconds = Annotated[
    int | None,
    about(
        "The time for each move. 0 or null for no clock. Left out: one day, or no clock for one person against bots."
    ),
]


@strawberry.input(description="House rules.")
class RulesInput:
    any_set_plays_again: bool = strawberry.field(
        default=True, description="Whether a set completed by a drawn card that was not asked for keeps the turn."
    )
    hints: bool = strawberry.field(default=True, description="Whether players may ask for hints and the memory aid.")


@strawberry.type
class Mutation:
    @strawberry.mutation(graphql_type=GAME, description="Make a game, with me as its host.")
    def create_game(
        self,
        info: Info,
        seats: Annotated[int, about("2 to 5, counting bots.")],
        turn_seconds: TurnSeconds = strawberry.UNSET,
        bots: Annotated[list[BotLevel] | None, about("One level for each bot.")] = None,
        rules: Annotated[RulesInput | None, about("House rules.")] = None,
        auto_start: Annotated[bool | None, about("Whether to deal as soon as the seats are full.")] = True,
        idempotency_key: RetryKey = None,
        deck: Annotated[list[Card] | None, about("On a sandbox server only: the 52 cards, in order.")] = None,
        tie_break_deck: Annotated[list[Card] | None, about("On a sandbox server only: the tie-break's cards.")] = None,
        invite: Annotated[list[strawberry.ID] | None, about("Family, friends or recent opponents to invite.")] = None,
    ) -> GameView:
        setup = Setup(
            seats=seats,
            turn_seconds=given(turn_seconds, "turnSeconds", nullable=True),
            bots=tuple(bots or ()),
            rules=Rules(rules.any_set_plays_again, rules.hints) if rules else Rules(),
            auto_start=auto_start is not False,
            deck=None if deck is None else tuple(deck),
            tie_break_deck=None if tie_break_deck is None else tuple(tie_break_deck),
            invite=tuple(invite or ()),
        )
        return lobby.create_game(info.context.actor, setup, idempotency_key, now=info.context.now)

    @strawberry.mutation(graphql_type=GAME, description="Take a seat. Joining twice changes nothing.")
    def join_game(
        self, info: Info, invite_code: Annotated[str, about("As typed: letter case, spaces and dashes do not matter.")]
    ) -> GameView:
        return lobby.join_game(info.context.actor, invite_code, now=info.context.now)

    @strawberry.mutation(graphql_type=GAME, description="As the host, deal to those present.")
    def start_game(
        self,
        info: Info,
        game_id: GameId,
        order: Annotated[list[strawberry.ID] | None, about("Each person's id, oldest first. Else ages decide.")] = None,
    ) -> GameView:
        return lobby.start_game(info.context.actor, game_id, order, now=info.context.now)

    @strawberry.mutation(
        graphql_type=GAME, description="Give up my seat before the deal. When the host leaves, the game is cancelled."
    )
    def leave_game(self, info: Info, game_id: GameId) -> GameView:
        return lobby.leave_game(info.context.actor, game_id, now=info.context.now)
