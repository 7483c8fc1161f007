"""The GraphQL fields for friends, reactions, blocks and reports."""

from typing import Annotated

import strawberry

from games.models import Emote
from games.reactions import selectors as reaction_selectors
from games.reactions import services as reactions
from games.reactions.selectors import ReactionView
from games.selectors.views import GameView
from ohno_service.api.graphql import mirror, rows
from ohno_service.api.graphql.context import Info
from ohno_service.api.graphql.inputs import AfterCursor, First, GameId, PlayerId, about
from ohno_service.api.graphql.mirror import Connection
from ohno_service.api.policies import Policy
from ohno_service.flows import blocks, people
from players.accounts.selectors.profiles import PlayerView
from players.social.models import ReportReason
from players.social.selectors import friends
from players.social.selectors.friends import FriendView
from players.social.services import friends as friend_services
from players.social.services.friends import FriendCodeView

mirror.of(ReportReason)  # Only an argument uses this enum, so register it here to give it its description.

ForChild = Annotated[strawberry.ID | None, about("Act for this child of mine.")]
OrPupil = Annotated[
    strawberry.ID | None, about("Act for this child of mine, or this pupil of a group that I organise.")
]


@strawberry.type
class Query:
    @strawberry.field(graphql_type=mirror.of(FriendCodeView), description="My friend code.")
    @Policy(price=500)
    def friend_code(self, info: Info) -> FriendCodeView:
        return friend_services.friend_code(info.context.actor)

    @strawberry.field(
        graphql_type=mirror.connection_of(FriendView), description="Friends, and requests both ways, newest first."
    )
    @Policy(price=8000)
    def friends(
        self, info: Info, child_id: ForChild = None, first: First = None, after: AfterCursor = None
    ) -> Connection:
        actor = info.context.actor
        return mirror.connection(friends.page(actor, people.subject(actor, child_id), after, first))

    @strawberry.field(
        graphql_type=mirror.connection_of(ReactionView),
        description="The game's reactions that reached me, my own too, newest first.",
    )
    @Policy(price=500)
    def reactions(self, info: Info, game_id: GameId, first: First = None, after: AfterCursor = None) -> Connection:
        return rows.connection(info, reaction_selectors.rows(info.context.actor, game_id), after, first)

    @strawberry.field(graphql_type=mirror.connection_of(PlayerView), description="Whom I have blocked, newest first.")
    @Policy(price=500)
    def blocks(
        self, info: Info, child_id: OrPupil = None, first: First = None, after: AfterCursor = None
    ) -> Connection:
        return mirror.connection(blocks.page(info.context.actor, child_id, after, first))


@strawberry.type
class Mutation:
    @strawberry.mutation(
        graphql_type=mirror.of(FriendCodeView), description="Get a new friend code in place of the old."
    )
    @Policy(price=3000)
    def renew_friend_code(self, info: Info) -> FriendCodeView:
        return friend_services.friend_code(info.context.actor, renew=True)

    @strawberry.mutation(
        graphql_type=mirror.of(FriendView), description="Ask to be friends, or accept if they have asked."
    )
    @Policy(price=3000)
    def add_friend(
        self,
        info: Info,
        friend_code: Annotated[str | None, about("The code that they gave me.")] = None,
        player_id: Annotated[strawberry.ID | None, about("Or someone I have played with, or who has asked me.")] = None,
    ) -> FriendView:
        return people.add_friend(info.context.actor, friend_code, player_id, now=info.context.now)

    @strawberry.mutation(description="Decline, withdraw or end a friendship. Nobody is told. Gives true.")
    @Policy(price=45_000)
    def remove_friend(self, info: Info, player_id: PlayerId, child_id: ForChild = None) -> bool:
        people.remove_friend(info.context.actor, player_id, child_id, now=info.context.now)
        return True

    @strawberry.mutation(
        graphql_type=mirror.of(FriendView), description="As a parent, approve a friendship of my child."
    )
    @Policy(price=3000)
    def approve_friend(
        self, info: Info, child_id: Annotated[strawberry.ID, about("My child's id.")], player_id: PlayerId
    ) -> FriendView:
        return friend_services.approve(info.context.actor, child_id, player_id, now=info.context.now)

    @strawberry.mutation(
        graphql_type=mirror.of(ReactionView), description="Say something to the table. It arrives through `myUpdates`."
    )
    @Policy(price=3000)
    def react(self, info: Info, game_id: GameId, emote: Annotated[Emote, about("What to say.")]) -> ReactionView:
        return reactions.react(info.context.actor, game_id, emote, now=info.context.now)

    @strawberry.mutation(
        graphql_type=mirror.of(GameView), description="Turn a game's reactions and nudges off or on, for me."
    )
    @Policy(price=3000)
    def set_muted(self, info: Info, game_id: GameId, muted: Annotated[bool, about("True for silence.")]) -> GameView:
        return reactions.set_muted(info.context.actor, game_id, muted, now=info.context.now)

    @strawberry.mutation(description="Remind the Caller politely. A turn takes one nudge. Gives true.")
    @Policy(price=3000)
    def nudge(self, info: Info, game_id: GameId) -> bool:
        reactions.nudge(info.context.actor, game_id, now=info.context.now)
        return True

    @strawberry.mutation(
        description="Make us strangers, and keep us apart in new games and reactions, unannounced. Gives true."
    )
    @Policy(price=45_000)
    def block_player(self, info: Info, player_id: PlayerId, child_id: ForChild = None) -> bool:
        blocks.block(info.context.actor, player_id, child_id, now=info.context.now)
        return True

    @strawberry.mutation(description="Undo a block. One made for a child is undone only by its guardian. Gives true.")
    @Policy(price=45_000)
    def unblock_player(self, info: Info, player_id: PlayerId, child_id: OrPupil = None) -> bool:
        blocks.unblock(info.context.actor, player_id, child_id, now=info.context.now)
        return True

    @strawberry.mutation(description="Tell the operator about a player, who is not told. Gives true.")
    @Policy(price=3000)
    def report_player(
        self,
        info: Info,
        player_id: PlayerId,
        reason: Annotated[ReportReason, about("What it is about.")],
        game_id: Annotated[strawberry.ID | None, about("The game of ours in which it happened.")] = None,
    ) -> bool:
        people.report(info.context.actor, player_id, reason, game_id, now=info.context.now)
        return True
