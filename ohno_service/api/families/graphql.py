"""The GraphQL fields for children and their guardians."""

from typing import Annotated, Any

import strawberry

from games.lists import children
from games.lists.children import ChildGame
from ohno_service.api.accounts import graphql as accounts
from ohno_service.api.graphql import mirror
from ohno_service.api.graphql.context import Info
from ohno_service.api.graphql.inputs import AfterCursor, First, GameId, PlayerId, about
from ohno_service.api.graphql.mirror import Connection
from ohno_service.api.http import exports
from ohno_service.api.policies import Policy
from ohno_service.flows import erase, export, families, oversight, people, settings, sign_in
from ohno_service.flows.oversight import ChildOverview
from players.accounts.services.devices import SignedIn
from players.families import guardianships
from players.families import selectors as family_selectors
from players.families import services as family_services
from players.families.guardianships import GuardianCodeView
from players.families.models import ConsentKind
from players.families.selectors import ChildView, ConsentView, GuardianView
from players.families.services import PairingCode

ChildId = Annotated[strawberry.ID, about("The child's player id.")]
AllowPushes = Annotated[bool | None, about("True approves the device for pushes.")]


@strawberry.type
class ChildrenQuery:
    @strawberry.field(
        graphql_type=mirror.of(list[ChildView]), description="My children, in the order that they were added."
    )
    @Policy(price=500)
    def children(self, info: Info) -> list[ChildView]:
        return family_selectors.children(info.context.actor_even_if_suspended, now=info.context.now)

    @strawberry.field(
        graphql_type=mirror.of(dict[str, Any]),
        description="All that is held on one child, less the hands of their running games.",
    )
    @Policy(price=8000, for_old_apps=True)
    def child_export(self, info: Info, child_id: ChildId) -> Any:
        child = export.subject(info.context.actor_even_if_suspended, child_id, now=info.context.now)
        return exports.hold(export.pieces(child, now=info.context.now), info.context.exports)

    @strawberry.field(
        graphql_type=mirror.of(ChildOverview),
        description="Everyone whom a child is in touch with, what waits for my approval, and the child's devices.",
    )
    @Policy(price=12_000)
    def child_overview(self, info: Info, child_id: ChildId) -> ChildOverview:
        return oversight.overview(info.context.actor, child_id, now=info.context.now)

    @strawberry.field(
        graphql_type=mirror.connection_of(ChildGame),
        description="A child's games and opponents, the most urgent first.",
    )
    @Policy(price=8000)
    def child_games(self, info: Info, child_id: ChildId, first: First = None, after: AfterCursor = None) -> Connection:
        return mirror.connection(children.child_games(info.context.actor, child_id, after, first))

    @strawberry.field(
        graphql_type=mirror.connection_of(ConsentView),
        description="Each consent that has been given for a child, newest first.",
    )
    @Policy(price=500)
    def child_consents(
        self, info: Info, child_id: ChildId, first: First = None, after: AfterCursor = None
    ) -> Connection:
        return mirror.connection(
            family_selectors.consents(info.context.actor_even_if_suspended, child_id, after, first)
        )


@strawberry.type
class ChildrenMutation:
    @strawberry.mutation(
        graphql_type=mirror.of(SignedIn),
        description="Add a child, and get a token for their device. Needs a confirmed email address.",
    )
    @Policy(price=3000)
    def add_child(
        self,
        info: Info,
        display_name: Annotated[str, about("Up to 40 characters, in any script.")],
        birth_year: accounts.BirthYear = None,
        allow_pushes: AllowPushes = None,
    ) -> SignedIn:
        return family_services.add_child(
            info.context.actor, display_name, birth_year, allow_pushes=bool(allow_pushes), now=info.context.now
        )

    @strawberry.mutation(
        graphql_type=mirror.of(ChildView), description="Change a child's settings. What is left out stays."
    )
    @Policy(price=45_000)
    def update_child(
        self,
        info: Info,
        child_id: ChildId,
        display_name: accounts.Name = strawberry.UNSET,
        avatar: accounts.Picture = strawberry.UNSET,
        birth_year: accounts.BirthYear = strawberry.UNSET,
        language: accounts.Language = strawberry.UNSET,
        time_zone: accounts.Zone = strawberry.UNSET,
        quiet_hours: accounts.Quiet = strawberry.UNSET,
        play_forced_moves: accounts.Forced = strawberry.UNSET,
        friends_may_watch: accounts.Watchers = strawberry.UNSET,
    ) -> ChildView:
        changes = accounts.changes(
            display_name, avatar, birth_year, language, time_zone, quiet_hours, play_forced_moves, friends_may_watch
        )
        return settings.update_child(info.context.actor, child_id, changes, now=info.context.now)

    @strawberry.mutation(
        description="As first guardian, delete one child for good, resigning their games. Always true."
    )
    @Policy(price=45_000, for_old_apps=True)
    def delete_child(self, info: Info, child_id: ChildId) -> bool:
        erase.delete_child(info.context.actor_even_if_suspended, child_id, now=info.context.now)
        return True

    @strawberry.mutation(
        graphql_type=mirror.of(ChildView),
        description="Say yes or no to one consent. Any guardian's no keeps it off. No to PLAY signs the child out.",
    )
    @Policy(price=45_000)
    def set_child_consent(
        self,
        info: Info,
        child_id: ChildId,
        kind: Annotated[ConsentKind, about("What it is for.")],
        agreed: Annotated[bool, about("False withdraws it.")],
        device_id: Annotated[strawberry.ID | None, about("For PUSHES: the device.")] = None,
    ) -> ChildView:
        actor = info.context.actor_even_if_suspended
        return people.set_consent(actor, child_id, kind, agreed, device_id, now=info.context.now)

    @strawberry.mutation(
        graphql_type=mirror.of(ChildGame), description="End a running game for a child, as if they had resigned."
    )
    @Policy(price=3000)
    def resign_for_child(self, info: Info, child_id: ChildId, game_id: GameId) -> ChildGame:
        return families.resign_for_child(info.context.actor, child_id, game_id, now=info.context.now)

    @strawberry.mutation(
        graphql_type=mirror.of(SignedIn),
        description="Get a token for a child, to add their profile to the device in hand.",
    )
    @Policy(price=3000)
    def sign_in_child(self, info: Info, child_id: ChildId, allow_pushes: AllowPushes = None) -> SignedIn:
        context = info.context
        return family_services.sign_in_child(context.actor, child_id, allow_pushes=bool(allow_pushes), now=context.now)

    @strawberry.mutation(
        graphql_type=mirror.of(PairingCode), description="Get a short code that signs a child in on another device."
    )
    @Policy(price=3000)
    def create_pairing_code(self, info: Info, child_id: ChildId, allow_pushes: AllowPushes = None) -> PairingCode:
        return family_services.create_pairing_code(
            info.context.actor, child_id, allow_pushes=bool(allow_pushes), now=info.context.now
        )

    @strawberry.mutation(
        graphql_type=mirror.of(SignedIn),
        description="Sign in by a pairing code, a child's or my own. Sent with a guest's token, its games come along.",
    )
    @Policy(price=45_000)
    def pair_device(self, info: Info, code: Annotated[str, about("The pairing code.")]) -> SignedIn:
        return sign_in.pair_device(info.context.visitor, code, now=info.context.now)


@strawberry.type
class GuardiansQuery:
    @strawberry.field(
        graphql_type=mirror.of(list[GuardianView]), description="A child's guardians, the first one first."
    )
    @Policy(price=500)
    def guardians(self, info: Info, child_id: ChildId) -> tuple[GuardianView, ...]:
        return family_selectors.guardians(info.context.actor_even_if_suspended, child_id)


@strawberry.type
class GuardiansMutation:
    @strawberry.mutation(
        graphql_type=mirror.of(GuardianCodeView),
        description="Get a code that makes another adult a guardian. It never tells whether the address is known.",
    )
    @Policy(price=3000)
    def create_guardian_code(
        self,
        info: Info,
        child_id: ChildId,
        email: Annotated[
            str | None, about("The address that they sign in with. Nothing is mailed to it, and it is not stored.")
        ] = None,
        support_code: Annotated[
            str | None,
            about("Their `Me.supportCode`, in place of `email`, for an adult whom the studio has vouched for."),
        ] = None,
    ) -> GuardianCodeView:
        return guardianships.create_code(info.context.actor, child_id, email, support_code, now=info.context.now)

    @strawberry.mutation(
        graphql_type=mirror.of(ChildView), description="Become a child's guardian, by a code that was made for me."
    )
    @Policy(price=45_000)
    def accept_guardianship(self, info: Info, code: Annotated[str, about("The code.")]) -> ChildView:
        return families.accept(info.context.actor, code, now=info.context.now)

    @strawberry.mutation(
        description="Leave or, as the first guardian, remove another. Their tokens for the child end. Always true."
    )
    @Policy(price=45_000)
    def remove_guardian(self, info: Info, child_id: ChildId, player_id: PlayerId) -> bool:
        families.remove(info.context.actor_even_if_suspended, child_id, player_id, now=info.context.now)
        return True

    @strawberry.mutation(
        graphql_type=mirror.of(ChildView),
        description="Choose what I am told about a child. Each guardian chooses for themselves.",
    )
    @Policy(price=3000)
    def set_child_alerts(
        self,
        info: Info,
        child_id: ChildId,
        game_ends: Annotated[bool | None, about("Whether I am told when a game of theirs ends.")] = None,
        turns: Annotated[
            bool | None, about("Whether I am told when a game waits for them, and no push or mail can reach them.")
        ] = None,
    ) -> ChildView:
        actor, now = info.context.actor, info.context.now
        return family_services.set_alerts(actor, child_id, game_ends=game_ends, turns=turns, now=now)
