"""The GraphQL schema, put together from each feature's fields."""

from datetime import datetime
from typing import Any

import strawberry
from strawberry.schema.config import StrawberryConfig
from strawberry.types import get_object_definition
from strawberry.utils.str_converters import to_camel_case
from strawberry_django.optimizer import DjangoOptimizerExtension

from ohno_service.api import shapes
from ohno_service.api.accounts import graphql as accounts
from ohno_service.api.consequences import graphql as consequences
from ohno_service.api.families import graphql as families
from ohno_service.api.graphql import execution, guards, mirror
from ohno_service.api.groups import graphql as groups
from ohno_service.api.lobby import graphql as lobby
from ohno_service.api.notifications import graphql as notifications
from ohno_service.api.play import graphql as play
from ohno_service.api.ratings import graphql as ratings
from ohno_service.api.seasons import graphql as seasons
from ohno_service.api.social import graphql as social
from ohno_service.api.updates import graphql as updates
from ohno_service.api.watching import graphql as watching
from ohno_service.base.reasons import Reason

# The schema lists the root fields in this order.
QUERIES = [
    accounts.ProfileQuery,
    accounts.AccountQuery,
    families.ChildrenQuery,
    play.ReadingQuery,
    notifications.InboxQuery,
    notifications.AlertQuery,
    lobby.MeetingQuery,
    social.Query,
    ratings.Query,
    families.GuardiansQuery,
    watching.Query,
    groups.Query,
    seasons.Query,
    consequences.Query,
    updates.Query,
]
MUTATIONS = [
    accounts.ProfileMutation,
    accounts.AccountMutation,
    families.ChildrenMutation,
    lobby.LobbyMutation,
    play.PlayMutation,
    notifications.InboxMutation,
    notifications.AlertMutation,
    lobby.MeetingMutation,
    social.Mutation,
    ratings.Mutation,
    families.GuardiansMutation,
    watching.Mutation,
    groups.Mutation,
    seasons.Mutation,
]


def _root(name: str, parts: list[Any], description: str) -> Any:
    root = strawberry.type(type(name, tuple(reversed(parts)), {}), description=description)
    for field in get_object_definition(root, strict=True).fields:
        field.extensions.append(guards.Idempotent() if name == "Mutation" else guards.Priced())
        if not guards.policy_of(field).for_old_apps:
            field.extensions.append(guards.RefuseOldApps())
    return root


def _read_time(value: Any) -> datetime:
    if not isinstance(value, str):
        raise ValueError("A time is RFC 3339 text, such as 2030-07-01T08:00:00Z.")
    return datetime.fromisoformat(value.strip().upper())


# Times are written as the REST API writes them, ending in Z.
_TIME = strawberry.scalar(
    name="DateTime",
    description="A moment, as RFC 3339 text in UTC.",
    serialize=shapes.write_time,
    parse_value=_read_time,
)

schema = execution.Schema(
    query=_root("Query", QUERIES, "Reads. Most need a token. Skip types and enum values that you do not know."),
    mutation=_root("Mutation", MUTATIONS, "Writes. A refusal is an error with a `code` in its extensions."),
    subscription=updates.Subscription,
    types=[mirror.of(Reason)],
    extensions=[execution.CheckedDocuments, DjangoOptimizerExtension],
    execution_context_class=execution.Executor,
    config=StrawberryConfig(scalar_map={datetime: _TIME}),
)


WRITE_PRICES = {
    to_camel_case(field.python_name): guards.price_of(field)
    for field in get_object_definition(schema.mutation, strict=True).fields
}
