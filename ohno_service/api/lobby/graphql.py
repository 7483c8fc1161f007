"""The GraphQL fields for making and joining games, invitations, matchmaking and rematches."""

from typing import Annotated

import strawberry

from games.engine.cards import Card
from games.engine.events import BotLevel
from games.engine.rules import Rules
from games.lobby import hosting, invitations, matchmaking, rematches
from games.lobby import selectors as lobby_selectors
from games.lobby import services as lobby
from games.lobby.selectors import InvitationView
from games.lobby.setups import Setup
from games.selectors.views import GameView
from ohno_service.api.graphql import mirror, rows
from ohno_service.api.graphql.context import Info
from ohno_service.api.graphql.inputs import AfterCursor, First, GameId, PlayerId, RetryKey, about, given
from ohno_service.api.graphql.mirror import Connection
from ohno_service.api.policies import Policy

GAME = mirror.of(GameView)

TurnSeconds = Annotated[
    int | None,
    about(
        "The time for each move. 0 or null for no clock. Left out: one day, or no clock for one person against bots."
    ),
]
InvitationId = Annotated[strawberry.ID, about("The invitation's id.")]


@strawberry.input(description="House rules.")
class RulesInput:
    any_set_plays_again: bool = strawberry.field(
        default=True, description="Whether a set completed by a drawn card that was not asked for keeps the turn."
    )
    hints: bool = strawberry.field(default=True, description="Whether players may ask for hints and the memory aid.")
    quick: bool = strawberry.field(
        default=False, description="Whether to deal the quick game, which has a smaller pack and 5 cards in each hand."
    )


@strawberry.input(description="The house rules that a matched game can have.")
class MatchRulesInput:
    quick: bool = strawberry.field(
        default=False, description="Whether to play the quick game, with others who asked for that. It cannot be rated."
    )


def house_rules(given: RulesInput | None) -> Rules:
    return Rules(**vars(given)) if given else Rules()


@strawberry.type
class LobbyMutation:
    @strawberry.mutation(graphql_type=GAME, description="Make a game, with me as its host.")
    @Policy(price=3000, keeps_own_key=True)
    def create_game(
        self,
        info: Info,
        seats: Annotated[int, about("2 to 5, counting bots.")],
        turn_seconds: TurnSeconds = strawberry.UNSET,
        bots: Annotated[list[BotLevel] | None, about("One level for each bot.")] = None,
        rules: Annotated[RulesInput | None, about("House rules.")] = None,
        auto_start: Annotated[bool | None, about("Whether to deal as soon as the seats are full.")] = True,
        idempotency_key: RetryKey = None,
        deck: Annotated[list[Card] | None, about("On a sandbox server only: the game's pack, in order.")] = None,
        tie_break_deck: Annotated[list[Card] | None, about("On a sandbox server only: the tie-break's cards.")] = None,
        invite: Annotated[list[strawberry.ID] | None, about("Family, friends or recent opponents to invite.")] = None,
    ) -> GameView:
        setup = Setup(
            seats=seats,
            turn_seconds=given(turn_seconds, "turnSeconds", nullable=True),
            bots=tuple(bots or ()),
            rules=house_rules(rules),
            auto_start=auto_start is not False,
            deck=None if deck is None else tuple(deck),
            tie_break_deck=None if tie_break_deck is None else tuple(tie_break_deck),
            invite=tuple(invite or ()),
        )
        return lobby.create_game(info.context.actor, setup, idempotency_key, now=info.context.now)

    @strawberry.mutation(graphql_type=GAME, description="Take a seat. Joining twice changes nothing.")
    @Policy(price=3000)
    def join_game(
        self, info: Info, invite_code: Annotated[str, about("As typed: letter case, spaces and dashes do not matter.")]
    ) -> GameView:
        return lobby.join_game(info.context.actor, invite_code, now=info.context.now)

    @strawberry.mutation(graphql_type=GAME, description="As the host, deal to those present.")
    @Policy(price=3000)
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
    @Policy(price=3000)
    def leave_game(self, info: Info, game_id: GameId) -> GameView:
        return lobby.leave_game(info.context.actor, game_id, now=info.context.now)


@strawberry.type
class MeetingQuery:
    @strawberry.field(
        graphql_type=mirror.connection_of(InvitationView),
        description="The open invitations to me and from me, newest first.",
    )
    @Policy(price=8000)
    def invitations(self, info: Info, first: First = None, after: AfterCursor = None) -> Connection:
        return rows.connection(
            info, lobby_selectors.invitations_of(info.context.actor, now=info.context.now), after, first
        )


@strawberry.type
class MeetingMutation:
    @strawberry.mutation(
        graphql_type=mirror.of(InvitationView),
        description="Invite family, a friend or an opponent of the last 90 days to a lobby that I am in.",
    )
    @Policy(price=3000)
    def invite_player(self, info: Info, game_id: GameId, player_id: PlayerId) -> InvitationView:
        return invitations.invite(info.context.actor, game_id, player_id, now=info.context.now)

    @strawberry.mutation(graphql_type=GAME, description="Take a seat.")
    @Policy(price=3000)
    def accept_invitation(self, info: Info, invitation_id: InvitationId) -> GameView:
        return invitations.accept(info.context.actor, invitation_id, now=info.context.now)

    @strawberry.mutation(description="Say no. A rematch then goes ahead without me. Gives true.")
    @Policy(price=3000)
    def decline_invitation(self, info: Info, invitation_id: InvitationId) -> bool:
        invitations.decline(info.context.actor, invitation_id, now=info.context.now)
        return True

    @strawberry.mutation(description="Take back an invitation that I sent. Gives true.")
    @Policy(price=3000)
    def withdraw_invitation(self, info: Info, invitation_id: InvitationId) -> bool:
        invitations.withdraw(info.context.actor, invitation_id, now=info.context.now)
        return True

    @strawberry.mutation(
        graphql_type=GAME, description="As the host, get a new invite code. The old one stops working."
    )
    @Policy(price=3000)
    def renew_invite_code(self, info: Info, game_id: GameId) -> GameView:
        return hosting.renew_invite_code(info.context.actor, game_id, now=info.context.now)

    @strawberry.mutation(
        graphql_type=GAME,
        description="As the host, take someone out before the deal. They cannot come back unless I invite them.",
    )
    @Policy(price=3000)
    def remove_player(self, info: Info, game_id: GameId, player_id: PlayerId) -> GameView:
        return hosting.remove_player(info.context.actor, game_id, player_id, now=info.context.now)

    @strawberry.mutation(graphql_type=GAME, description="As the host, fill a free seat with a bot.")
    @Policy(price=3000)
    def add_bot(self, info: Info, game_id: GameId, level: Annotated[BotLevel, about("How well it plays.")]) -> GameView:
        return hosting.add_bot(info.context.actor, game_id, level, now=info.context.now)

    @strawberry.mutation(
        graphql_type=GAME,
        description="Sit down with strangers. It is WAITING until they fill it, and asking again gives the same game.",
    )
    @Policy(price=3000)
    def find_game(
        self,
        info: Info,
        seats: Annotated[int, about("2 to 5.")],
        turn_seconds: Annotated[int | None, about("0 or null for no clock. Left out: one day.")] = strawberry.UNSET,
        rated: Annotated[bool | None, about("Whether to play for rating points. Hints are off.")] = False,
        bots_after_seconds: Annotated[int | None, about("Fill the empty seats with bots after this wait.")] = None,
        rules: Annotated[MatchRulesInput | None, about("House rules.")] = strawberry.UNSET,
    ) -> GameView:
        actor, seconds = info.context.actor, given(turn_seconds, "turnSeconds", nullable=True)
        quick, wait = bool(rules and rules.quick), bots_after_seconds
        return matchmaking.find_game(
            actor, seats, seconds, rated=bool(rated), quick=quick, bots_after_seconds=wait, now=info.context.now
        )

    @strawberry.mutation(
        graphql_type=GAME,
        description="Play again. Everyone who asks gets the same new game, and the others are invited.",
    )
    @Policy(price=3000)
    def rematch(self, info: Info, game_id: GameId) -> GameView:
        return rematches.rematch(info.context.actor, game_id, now=info.context.now)
