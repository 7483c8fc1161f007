"""GraphQL: finding people to play with."""

from typing import Annotated

import strawberry

from games.engine.events import BotLevel
from games.selectors import invitations as open_invitations
from games.selectors.invitations import InvitationView
from games.selectors.views import GameView
from games.services import hosting, invitations, matchmaking, rematches
from ohno_service.api.graphql import types
from ohno_service.api.graphql.context import Info
from ohno_service.api.graphql.inputs import AfterCursor, First, GameId, PlayerId, about, given
from ohno_service.api.graphql.mirror import Connection

GAME = types.of(GameView)

InvitationId = Annotated[strawberry.ID, about("The invitation's id.")]


@strawberry.type
class Query:
    @strawberry.field(
        graphql_type=types.connection_of(InvitationView),
        description="The open invitations to me and from me, newest first.",
    )
    def invitations(self, info: Info, first: First = None, after: AfterCursor = None) -> Connection:
        return types.page_of_rows(info, open_invitations.mine(info.context.actor, now=info.context.now), after, first)


@strawberry.type
class Mutation:
    @strawberry.mutation(
        graphql_type=types.of(InvitationView),
        description="Invite family, a friend or an opponent of the last 90 days to a lobby that I am in.",
    )
    def invite_player(self, info: Info, game_id: GameId, player_id: PlayerId) -> InvitationView:
        return invitations.invite(info.context.actor, game_id, player_id, now=info.context.now)

    @strawberry.mutation(graphql_type=GAME, description="Take a seat.")
    def accept_invitation(self, info: Info, invitation_id: InvitationId) -> GameView:
        return invitations.accept(info.context.actor, invitation_id, now=info.context.now)

    @strawberry.mutation(description="Say no. A rematch then goes ahead without me. Gives true.")
    def decline_invitation(self, info: Info, invitation_id: InvitationId) -> bool:
        invitations.decline(info.context.actor, invitation_id, now=info.context.now)
        return True

    @strawberry.mutation(description="Take back an invitation that I sent. Gives true.")
    def withdraw_invitation(self, info: Info, invitation_id: InvitationId) -> bool:
        invitations.withdraw(info.context.actor, invitation_id, now=info.context.now)
        return True

    @strawberry.mutation(
        graphql_type=GAME, description="As the host, get a new invite code. The old one stops working."
    )
    def renew_invite_code(self, info: Info, game_id: GameId) -> GameView:
        return hosting.renew_invite_code(info.context.actor, game_id, now=info.context.now)

    @strawberry.mutation(
        graphql_type=GAME,
        description="As the host, take someone out before the deal. They cannot come back unless I invite them.",
    )
    def remove_player(self, info: Info, game_id: GameId, player_id: PlayerId) -> GameView:
        return hosting.remove_player(info.context.actor, game_id, player_id, now=info.context.now)

    @strawberry.mutation(graphql_type=GAME, description="As the host, fill a free seat with a bot.")
    def add_bot(self, info: Info, game_id: GameId, level: Annotated[BotLevel, about("How well it plays.")]) -> GameView:
        return hosting.add_bot(info.context.actor, game_id, level, now=info.context.now)

    @strawberry.mutation(
        graphql_type=GAME,
        description="Sit down with strangers. It is WAITING until they fill it, and asking again gives the same game.",
    )
    def find_game(
        self,
        info: Info,
        seats: Annotated[int, about("2 to 5.")],
        turn_seconds: Annotated[int | None, about("0 or null for no clock. Left out: one day.")] = strawberry.UNSET,
        rated: Annotated[bool | None, about("Whether to play for rating points. Hints are off.")] = False,
        bots_after_seconds: Annotated[int | None, about("Fill the empty seats with bots after this wait.")] = None,
    ) -> GameView:
        actor, seconds = info.context.actor, given(turn_seconds, "turnSeconds", nullable=True)
        return matchmaking.find_game(
            actor, seats, seconds, rated=bool(rated), bots_after_seconds=bots_after_seconds, now=info.context.now
        )

    @strawberry.mutation(
        graphql_type=GAME,
        description="Play again. Everyone who asks gets the same new game, and the others are invited.",
    )
    def rematch(self, info: Info, game_id: GameId) -> GameView:
        return rematches.rematch(info.context.actor, game_id, now=info.context.now)
