"""Suspending a player, and lifting the suspension."""

from datetime import datetime
from uuid import UUID

from django.db import transaction

from ohno_service.base.errors import InvalidInput
from ohno_service.base.jobs import wake
from players.accounts.services import locks


@transaction.atomic
def suspend(player_id: UUID, *, now: datetime) -> None:
    """Suspend a player and end their streams. Their tokens stay, so that they can still export or delete their data."""
    player = locks.player(player_id)
    if player.suspended_at:
        raise InvalidInput("This player is suspended already.")
    player.suspended_at = now
    player.save(update_fields=["suspended_at"])
    wake.after_commit(topics=[wake.topic("device", each) for each in player.devices.values_list("id", flat=True)])


@transaction.atomic
def restore(player_id: UUID) -> None:
    player = locks.player(player_id)
    if player.suspended_at is None:
        raise InvalidInput("This player is not suspended.")
    player.suspended_at = None
    player.save(update_fields=["suspended_at"])
