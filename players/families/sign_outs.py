"""Signing a device of the family's out from another one."""

from datetime import datetime
from uuid import UUID

from django.db import transaction
from django.db.models import Q

from ohno_service.base import ids
from ohno_service.base.errors import NotFound
from players.accounts.selectors import devices as device_selectors
from players.accounts.selectors.actors import Actor
from players.accounts.services import devices, locks
from players.families import guardians, news
from players.families.models import GuardianCode, Pairing
from players.notifications.kinds import ChildChange


@transaction.atomic
def revoke(actor: Actor, device_id: str | UUID, *, whole: bool, now: datetime) -> None:
    """Revoke one of the sign-ins that an adult sees. A child's guardians are told, unless the actor had made it.

    With `whole`, revoke all of those on the same installation. If the actor was signed in there, their pairing and
    guardian codes are deleted too, because whoever has the device may have made them.
    """
    ours = device_selectors.of_family(actor)
    one = ours.filter(id=ids.parse(device_id, "device"))
    chosen = one | ours.filter(installation__in=one.values("installation")) if whole else one
    by_others = chosen.filter(made_by__isnull=False).exclude(made_by=actor.player_id)
    for child_id in locks.players(*by_others.values_list("player", flat=True)):
        news.changed(child_id, actor.player_id, ChildChange.DEVICE_SIGNED_OUT, now=now)
    if whole and chosen.filter(player=actor.player_id).exists():
        children = guardians.children_of(actor.player_id)
        Pairing.objects.filter(Q(child=actor.player_id) | Q(child__in=children, made_by=actor.player_id)).delete()
        GuardianCode.objects.filter(made_by=actor.player_id).delete()
    if not devices.revoke(chosen):
        raise NotFound("There is no such device.")
