"""Checking whether a push can be delivered to a player or a device."""

from datetime import datetime
from enum import StrEnum
from uuid import UUID

from django.conf import settings

from players import contact
from players.notifications.channels import Channel
from players.notifications.delivery import readiness
from players.notifications.models import PushAddress


class Undeliverable(StrEnum):
    """Why a device gets no pushes: it has NO_ADDRESS, this server is NOT_SET_UP for its service, or it NEEDS_CONSENT
    from a parent."""

    NO_ADDRESS = "NO_ADDRESS"
    NOT_SET_UP = "NOT_SET_UP"
    NEEDS_CONSENT = "NEEDS_CONSENT"


def obstacle(address: PushAddress, *, now: datetime) -> Undeliverable | None:
    channel = Channel(address.channel)
    if not (settings.SANDBOX or readiness.configured(channel)):
        return Undeliverable.NOT_SET_UP
    if not contact.may_get_pushes(address.device.player, address.device_id, now=now):
        return Undeliverable.NEEDS_CONSENT
    return None


def by_push(player_id: UUID, *, now: datetime) -> bool:
    addresses = PushAddress.objects.filter(device__player_id=player_id).select_related("device__player")
    return any(obstacle(address, now=now) is None for address in addresses)
