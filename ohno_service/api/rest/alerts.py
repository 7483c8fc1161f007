"""REST: where my pushes go, and which alerts I want."""

from typing import Annotated

from ohno_service.api.rest.inputs import CURSOR, LIMIT, AnyCase, Body, Bool
from ohno_service.api.rest.routing import Items, Request, Router, items
from players.notifications import addresses, preferences, sandbox, vapid
from players.notifications.addresses import PushAddressView
from players.notifications.channels import Channel
from players.notifications.kinds import NotificationKind
from players.notifications.preferences import AlertPreference, Change
from players.notifications.sandbox import SandboxMessage
from players.notifications.vapid import WebPushKey

router = Router(tags=["Alerts"])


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


@router.get("/me/push-address")
def get_push_address(request: Request) -> PushAddressView:
    """Whether this device gets pushes."""
    return addresses.current(request.auth)


@router.put("/me/push-address")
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


@router.delete("/me/push-address")
def remove_push_address(request: Request) -> PushAddressView:
    """Stop pushes to this device, also those already queued."""
    return addresses.remove(request.auth)


@router.get("/web-push-key", auth=None)
def get_web_push_key(request: Request) -> WebPushKey:
    """The key that a browser subscribes with."""
    return vapid.web_push_key()


@router.get("/me/alert-preferences")
def list_alert_preferences(request: Request) -> Items[AlertPreference]:
    """Whether each kind of notification is sent on each channel."""
    return items(preferences.read(request.auth))


@router.patch("/me/alert-preferences")
def set_alert_preferences(request: Request, body: AlertPreferenceChanges) -> Items[AlertPreference]:
    """Turn alerts on or off. Gives all my preferences."""
    return items(preferences.change(request.auth, [Change(c.kind, c.channel, c.enabled) for c in body.changes]))


@router.get("/sandbox/outbox")
def list_sandbox_outbox(
    request: Request, cursor: str | None = CURSOR, limit: int | None = LIMIT
) -> Items[SandboxMessage]:
    """In a sandbox: the pushes and mail that would have gone to me, newest first. Otherwise FORBIDDEN."""
    return items(sandbox.page(request.auth, cursor, limit))
