"""The GraphQL fields for the inbox, push addresses and alert preferences."""

from typing import Annotated

import strawberry

from ohno_service.api.graphql import mirror, rows
from ohno_service.api.graphql.context import Info
from ohno_service.api.graphql.inputs import AfterCursor, First, about
from ohno_service.api.graphql.mirror import Connection
from ohno_service.api.policies import Policy
from ohno_service.flows import unread
from players.notifications.channels import Channel
from players.notifications.delivery import addresses, preferences, sandbox, vapid
from players.notifications.delivery.addresses import PushAddressView
from players.notifications.delivery.preferences import AlertPreference, Change
from players.notifications.delivery.sandbox import SandboxMessage
from players.notifications.delivery.vapid import WebPushKey
from players.notifications.inbox import NotificationView, Unread
from players.notifications.kinds import NotificationKind

mirror.of(Channel)  # Register it before the input below, or Strawberry makes a second, undescribed enum.


@strawberry.type
class InboxQuery:
    @strawberry.field(graphql_type=mirror.connection_of(NotificationView), description="My inbox, newest first.")
    @Policy(price=20_000)
    def notifications(self, info: Info, first: First = None, after: AfterCursor = None) -> Connection:
        return rows.connection(info, unread.rows(info.context.actor, now=info.context.now), after, first)


@strawberry.type
class InboxMutation:
    @strawberry.mutation(graphql_type=mirror.of(Unread), description="Mark notifications read.")
    @Policy(price=20_000)
    def mark_notifications_read(
        self, info: Info, ids: Annotated[list[strawberry.ID] | None, about("Up to 200. Left out, all of them.")] = None
    ) -> Unread:
        return unread.mark_read(info.context.actor, None if ids is None else list(ids), now=info.context.now)


@strawberry.input(description="One change to my preferences.")
class AlertPreferenceInput:
    kind: NotificationKind | None = strawberry.field(default=None, description="Left out, every kind.")
    channel: Channel | None = strawberry.field(default=None, description="Left out, every channel.")
    enabled: bool | None = strawberry.field(default=None, description="Whether to send it. Null restores the default.")


@strawberry.type
class AlertQuery:
    @strawberry.field(graphql_type=mirror.of(PushAddressView), description="Whether this device gets pushes.")
    @Policy(price=500)
    def push_address(self, info: Info) -> PushAddressView:
        return addresses.current(info.context.actor)

    @strawberry.field(
        graphql_type=mirror.of(WebPushKey), description="The key that a browser subscribes with. Needs no token."
    )
    @Policy(price=500)
    def web_push_key(self) -> WebPushKey:
        return vapid.web_push_key()

    @strawberry.field(
        graphql_type=mirror.of(list[AlertPreference]),
        description="Whether each kind of notification is sent on each channel.",
    )
    @Policy(price=500)
    def alert_preferences(self, info: Info) -> list[AlertPreference]:
        return preferences.read(info.context.actor)

    @strawberry.field(
        graphql_type=mirror.connection_of(SandboxMessage),
        description="In a sandbox: the pushes and mail that would have gone to me, newest first. Otherwise FORBIDDEN.",
    )
    @Policy(price=500)
    def sandbox_outbox(self, info: Info, first: First = None, after: AfterCursor = None) -> Connection:
        return mirror.connection(sandbox.page(info.context.actor, after, first))


@strawberry.type
class AlertMutation:
    @strawberry.mutation(
        graphql_type=mirror.of(PushAddressView),
        description=(
            "Send my pushes to this device. Call it at every launch. "
            "Any other account loses the token, unless it sent the same `installationId`."
        ),
    )
    @Policy(price=3000)
    def register_push_address(
        self,
        info: Info,
        channel: Annotated[Channel, about("The push service: any channel but EMAIL.")],
        token: Annotated[str, about("The service's token. For APNS in hexadecimal; for WEB_PUSH the endpoint.")],
        p256dh: Annotated[str | None, about("For WEB_PUSH: the subscription's public key.")] = None,
        auth: Annotated[str | None, about("For WEB_PUSH: the subscription's secret.")] = None,
        development: Annotated[bool | None, about("For APNS: true for the token of a development build.")] = None,
        installation_id: Annotated[
            str | None, about("A random text that the app makes once. Profiles that send the same one share the token.")
        ] = None,
    ) -> PushAddressView:
        return addresses.register(
            info.context.actor,
            channel,
            token,
            p256dh=p256dh,
            auth=auth,
            development=bool(development),
            installation_id=installation_id,
            now=info.context.now,
        )

    @strawberry.mutation(
        graphql_type=mirror.of(PushAddressView), description="Stop pushes to this device, also those already queued."
    )
    @Policy(price=3000)
    def remove_push_address(self, info: Info) -> PushAddressView:
        return addresses.remove(info.context.actor)

    @strawberry.mutation(
        graphql_type=mirror.of(list[AlertPreference]), description="Turn alerts on or off. Gives all my preferences."
    )
    @Policy(price=3000)
    def set_alert_preferences(
        self,
        info: Info,
        changes: Annotated[list[AlertPreferenceInput], about("Up to 200. A later one wins over an earlier one.")],
    ) -> list[AlertPreference]:
        return preferences.change(info.context.actor, [Change(c.kind, c.channel, c.enabled) for c in changes])
