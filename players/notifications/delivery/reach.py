"""Checking whether a push can be delivered to a player or a device."""

from datetime import datetime
from enum import StrEnum
from uuid import UUID

from players import contact
from players.notifications.channels import Channel
from players.notifications.delivery import readiness
from players.notifications.models import Notification, PushAddress, Status


class Undeliverable(StrEnum):
    """Why a device gets no pushes: it has NO_ADDRESS, this server is NOT_SET_UP for its service, or it NEEDS_CONSENT
    from a parent."""

    NO_ADDRESS = "NO_ADDRESS"
    NOT_SET_UP = "NOT_SET_UP"
    NEEDS_CONSENT = "NEEDS_CONSENT"


def obstacle(address: PushAddress, *, now: datetime) -> Undeliverable | None:
    channel = Channel(address.channel)
    if not readiness.can_send(channel):
        return Undeliverable.NOT_SET_UP
    if not contact.may_get_pushes(address.device.player, address.device_id, now=now):
        return Undeliverable.NEEDS_CONSENT
    return None


def by_push(player_id: UUID, *, now: datetime) -> bool:
    addresses = PushAddress.objects.filter(device__player_id=player_id).select_related("device__player")
    return any(obstacle(address, now=now) is None for address in addresses)


def every_push_failed(notification: Notification) -> bool:
    pushes = notification.deliveries.exclude(channel=Channel.EMAIL.value).values_list("status", flat=True)
    return set(pushes) == {Status.FAILED}
