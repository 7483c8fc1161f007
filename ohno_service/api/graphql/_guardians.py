"""GraphQL: a child's guardians."""

from typing import Annotated

import strawberry

from ohno_service.api.graphql import types
from ohno_service.api.graphql.context import Info
from ohno_service.api.graphql.family import ChildId
from ohno_service.api.graphql.inputs import PlayerId, about
from ohno_service.flows import _guardians
from players.selectors import families
from players.selectors.families import ChildView, GuardianView
from players.services import _guardians as guardianships
from players.services import families as family_services
from players.services._guardians import GuardianCodeView


@strawberry.type
class Query:
    @strawberry.field(
        graphql_type=types.of(list[GuardianView]), description="A child's guardians, the first one first."
    )
    def guardians(self, info: Info, child_id: ChildId) -> tuple[GuardianView, ...]:
        return families.guardians(info.context.actor_even_if_suspended, child_id)


@strawberry.type
class Mutation:
    @strawberry.mutation(
        graphql_type=types.of(GuardianCodeView),
        description="Get a code that makes another adult a guardian. It never tells whether the address is known.",
    )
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
        graphql_type=types.of(ChildView),
        description="Become a child's guardian, by a code that was made for me.",
    )
    def accept_guardianship(self, info: Info, code: Annotated[str, about("The code.")]) -> ChildView:
        return _guardians.accept(info.context.actor, code, now=info.context.now)

    @strawberry.mutation(
        description="Leave or, as the first guardian, remove another. Their tokens for the child end. Always true."
    )
    def remove_guardian(self, info: Info, child_id: ChildId, player_id: PlayerId) -> bool:
        _guardians.remove(info.context.actor_even_if_suspended, child_id, player_id, now=info.context.now)
        return True

    @strawberry.mutation(
        graphql_type=types.of(ChildView),
        description="Choose what I am told about a child. Each guardian chooses for themselves.",
    )
    def set_child_alerts(
        self,
        info: Info,
        child_id: ChildId,
        game_ends: Annotated[bool, about("Whether I am told when a game of theirs ends.")],
    ) -> ChildView:
        return family_services.set_alerts(info.context.actor, child_id, game_ends=game_ends, now=info.context.now)
