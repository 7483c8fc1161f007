"""The GraphQL field that says what a destructive action would do."""

from typing import Annotated

import strawberry

from ohno_service.api.graphql import mirror
from ohno_service.api.graphql.context import Info
from ohno_service.api.graphql.inputs import about
from ohno_service.api.http import language
from ohno_service.api.policies import Policy
from ohno_service.flows.consequences import previews
from ohno_service.flows.consequences.previews import Consequence, DestructiveAction, Target

mirror.of(DestructiveAction)  # This gives the enum its description.
AnId = Annotated[strawberry.ID | None, about("Give it if the write takes it.")]


@strawberry.type
class Query:
    @strawberry.field(
        graphql_type=mirror.of(list[Consequence]),
        description="What a write would do now, gravest first, or the refusal that it would get. Nothing is changed.",
    )
    @Policy(price=55_000)  # Over half of the budget, so that a query rehearses one write at most.
    def consequences(
        self,
        info: Info,
        action: Annotated[DestructiveAction, about("The write to ask about.")],
        child_id: AnId = None,
        player_id: AnId = None,
        group_id: AnId = None,
        season_id: AnId = None,
    ) -> list[Consequence]:
        context = info.context
        actor = context.actor_even_if_suspended if action in previews.OPEN_TO_THE_SUSPENDED else context.actor
        target = Target(child_id, player_id, group_id, season_id)
        return previews.of_action(actor, action, target, language=language.current(), now=context.now)
