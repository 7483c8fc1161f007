"""GraphQL: my inbox."""

from typing import Annotated

import strawberry

from ohno_service.api.graphql import types
from ohno_service.api.graphql.context import Info
from ohno_service.api.graphql.inputs import AfterCursor, First, about
from ohno_service.api.graphql.mirror import Connection
from ohno_service.flows import unread
from players.notifications.inbox import NotificationView, Unread


@strawberry.type
class Query:
    @strawberry.field(graphql_type=types.connection_of(NotificationView), description="My inbox, newest first.")
    def notifications(self, info: Info, first: First = None, after: AfterCursor = None) -> Connection:
        return types.page_of_rows(info, unread.rows(info.context.actor, now=info.context.now), after, first)


@strawberry.type
class Mutation:
    @strawberry.mutation(graphql_type=types.of(Unread), description="Mark notifications read.")
    def mark_notifications_read(
        self, info: Info, ids: Annotated[list[strawberry.ID] | None, about("Up to 200. Left out, all of them.")] = None
    ) -> Unread:
        return unread.mark_read(info.context.actor, None if ids is None else list(ids), now=info.context.now)
