"""Registering and removing the push address of a device."""

from dataclasses import dataclass
from datetime import datetime

from django.db import connection, transaction
from django.db.models import Q
from django.utils import timezone

from ohno_service.base import ids
from ohno_service.base.errors import Unauthenticated
from players.accounts.models import Device
from players.accounts.selectors.actors import Actor
from players.accounts.services import devices, locks
from players.families import guardians
from players.notifications.channels import Channel
from players.notifications.delivery import reach, tokens
from players.notifications.delivery.reach import Undeliverable
from players.notifications.models import PushAddress


@dataclass(frozen=True, slots=True)
class PushAddressView:
    """Where this device gets its pushes. The token is never shown again."""

    channel: Channel | None
    """The push service. Null when this device has no address."""
    registered_at: datetime | None
    """When it was last registered."""
    deliverable: bool
    """Whether a push would be sent to it now."""
    reason: Undeliverable | None = None
    """Why not. Null when it is deliverable."""


def register(
    actor: Actor,
    channel: Channel,
    token: str,
    *,
    p256dh: str | None = None,
    auth: str | None = None,
    development: bool = False,
    installation_id: str | None = None,
    now: datetime,
) -> PushAddressView:
    """Set this device's push address, replacing any that it had.

    Any other player who registered the same token loses it, unless they are family or used the same `installation_id`.
    """
    token = tokens.clean_token(channel, token)
    p256dh, auth = tokens.clean_keys(channel, p256dh, auth)
    digest, installation = ids.digest(token), _installation(installation_id, token)
    fields = {"channel": channel.value, "token": token, "digest": digest, "p256dh": p256dh, "auth": auth}
    with transaction.atomic():
        player = locks.player(actor.player_id)
        if not Device.objects.select_for_update(no_key=True).filter(id=actor.device_id).exists():
            raise Unauthenticated("This token has been revoked.")
        _lock_token(digest)
        sharing = Q(device__player__in=guardians.family_ids(player))
        if installation:
            sharing |= Q(installation=installation)
        # The player's own earlier sign-in on the same phone goes too, or each alert would come twice.
        others = ~sharing | Q(device__player=player)
        PushAddress.objects.filter(others, digest=digest).exclude(device_id=actor.device_id).delete()
        address, _ = PushAddress.objects.update_or_create(
            device_id=actor.device_id,
            defaults={**fields, "installation": installation, "development": development, "registered_at": now},
        )
    return _view(address)


def remove(actor: Actor) -> PushAddressView:
    PushAddress.objects.filter(device_id=actor.device_id).delete()
    return _view(None)


def current(actor: Actor) -> PushAddressView:
    return _view(PushAddress.objects.filter(device_id=actor.device_id).first())


def forget_dead(digest: str, *, sent_at: datetime) -> None:
    """Delete a push address that its service reported dead, unless it was registered again after the failed send."""
    PushAddress.objects.filter(digest=digest, registered_at__lte=sent_at).delete()


def _installation(installation_id: str | None, token: str) -> str | None:
    """Return what is stored of an installation id. It depends on the token, so it cannot be used to track a phone."""
    if installation_id is None:
        return None
    return ids.digest(f"{token} {devices.clean_installation_id(installation_id)}")


def _view(address: PushAddress | None) -> PushAddressView:
    if address is None:
        return PushAddressView(None, None, False, Undeliverable.NO_ADDRESS)
    reason = reach.obstacle(address, now=timezone.now())
    return PushAddressView(Channel(address.channel), address.registered_at, reason is None, reason)


def _lock_token(digest: str) -> None:
    """Take an advisory lock on a push token until the transaction ends.

    Two accounts that register one token at once have no row in common to lock. SQLite has one writer, so needs no lock.
    """
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_advisory_xact_lock(%s)", [int(digest[:15], 16)])
