"""The REST routes for the inbox, push addresses and alert preferences."""

from typing import Annotated

from ohno_service.api.rest.inputs import CURSOR, LIMIT, AnyCase, Body, Bool
from ohno_service.api.rest.routing import Items, Request, Router, items
from ohno_service.flows import unread
from players.notifications.channels import Channel
from players.notifications.delivery import addresses, preferences, sandbox, vapid
from players.notifications.delivery.addresses import PushAddressView
from players.notifications.delivery.preferences import AlertPreference, Change
from players.notifications.delivery.sandbox import SandboxMessage
from players.notifications.delivery.vapid import WebPushKey
from players.notifications.inbox import NotificationView, Unread
from players.notifications.kinds import NotificationKind

inbox_router = Router(tags=["Inbox"])
alert_router = Router(tags=["Alerts"])


class Read(Body):
    """Which notifications I have read."""

    ids: list[str] | None = None
    """Up to 200. Left out, all of them."""


@inbox_router.get("/notifications")
def list_notifications(
    request: Request, cursor: str | None = CURSOR, limit: int | None = LIMIT
) -> Items[NotificationView]:
    """My inbox, newest first."""
    return items(unread.page(request.auth, cursor, limit, now=request.now))


@inbox_router.post("/notifications/read")
def mark_notifications_read(request: Request, body: Read | None = None) -> Unread:
    """Mark notifications read."""
    return unread.mark_read(request.auth, body.ids if body else None, now=request.now)


class NewPushAddress(Body):
    """What a push service gave this device."""

    channel: Annotated[Channel, AnyCase]
    """The push service: any channel but EMAIL."""
    token: str
    """The service's token. For APNS in hexadecimal; for WEB_PUSH the subscription's endpoint."""
    p256dh: str | None = None
    """For WEB_PUSH: the subscription's public key."""
    auth: str | None = None
    """For WEB_PUSH: the subscription's secret."""
    development: Bool | None = None
    """For APNS: true when the token comes from a development build."""
    installation_id: str | None = None
    """A random text that the app makes once. Profiles that send the same one share the token."""


class AlertPreferenceInput(Body):
    """One change to my preferences."""

    kind: Annotated[NotificationKind, AnyCase] | None = None
    """Left out, every kind."""
    channel: Annotated[Channel, AnyCase] | None = None
    """Left out, every channel."""
    enabled: Bool | None = None
    """Whether to send it. Null restores the default."""


class AlertPreferenceChanges(Body):
    """What is not named stays as it is."""

    changes: list[AlertPreferenceInput]
    """Up to 200. A later one wins over an earlier one."""


@alert_router.get("/me/push-address")
def get_push_address(request: Request) -> PushAddressView:
    """Whether this device gets pushes."""
    return addresses.current(request.auth)


@alert_router.put("/me/push-address")
def register_push_address(request: Request, body: NewPushAddress) -> PushAddressView:
    """Send my pushes to this device. Call it at every launch.

    Any other account loses the token, unless it sent the same `installation_id`.
    """
    return addresses.register(
        request.auth,
        body.channel,
        body.token,
        p256dh=body.p256dh,
        auth=body.auth,
        development=bool(body.development),
        installation_id=body.installation_id,
        now=request.now,
    )


@alert_router.delete("/me/push-address")
def remove_push_address(request: Request) -> PushAddressView:
    """Stop pushes to this device, also those already queued."""
    return addresses.remove(request.auth)


@alert_router.get("/web-push-key", auth=None)
def get_web_push_key(request: Request) -> WebPushKey:
    """The key that a browser subscribes with."""
    return vapid.web_push_key()


@alert_router.get("/me/alert-preferences")
def list_alert_preferences(request: Request) -> Items[AlertPreference]:
    """Whether each kind of notification is sent on each channel."""
    return items(preferences.read(request.auth))


@alert_router.patch("/me/alert-preferences")
def set_alert_preferences(request: Request, body: AlertPreferenceChanges) -> Items[AlertPreference]:
    """Turn alerts on or off. Gives all my preferences."""
    return items(preferences.change(request.auth, [Change(c.kind, c.channel, c.enabled) for c in body.changes]))


@alert_router.get("/sandbox/outbox")
def list_sandbox_outbox(
    request: Request, cursor: str | None = CURSOR, limit: int | None = LIMIT
) -> Items[SandboxMessage]:
    """In a sandbox: the pushes and mail that would have gone to me, newest first. Otherwise FORBIDDEN."""
    return items(sandbox.page(request.auth, cursor, limit))
