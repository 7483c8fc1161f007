"""Turning the guardians' answers into a child's consents.

One guardian's yes gives a consent, unless another has said no. Call each function with the child's row locked.
"""

from datetime import datetime
from uuid import UUID

from ohno_service.base.jobs import followups
from ohno_service.base.models import Fact
from players import contact
from players.accounts.models import Device, Player
from players.accounts.services import devices
from players.families.models import Answer, Consent, ConsentKind, Pairing

_WAYS_TO_OTHERS = (ConsentKind.STRANGERS, ConsentKind.PUBLIC_LISTS, ConsentKind.WATCHERS)


def answer(
    child_id: UUID, guardian_id: UUID, kind: ConsentKind, agreed: bool, device_id: UUID | None = None, *, now: datetime
) -> bool:
    """Record one guardian's yes or no, and give or withdraw the consent to match. Return whether anything changed."""
    changed = note(child_id, guardian_id, kind.value, agreed, device_id, now=now)
    if not agreed:
        withdraw(child_id, kind, device_id, guardian_id, now=now)
    elif not Answer.objects.filter(child=child_id, kind=kind.value, device_id=device_id, agreed=False).exists():
        about = {"child_id": child_id, "kind": kind.value, "device_id": device_id, "withdrawn_at": None}
        changed |= Consent.objects.get_or_create(**about, defaults={"given_at": now, "given_by_id": guardian_id})[1]
        if kind is ConsentKind.WATCHERS:
            _let_watch(child_id, True, now)
    return changed


def note(
    child_id: UUID, guardian_id: UUID, kind: str, agreed: bool, device_id: UUID | None = None, *, now: datetime
) -> bool:
    """Record one guardian's yes or no, without changing any consent. Return False if it was their answer already."""
    about = {"child_id": child_id, "guardian_id": guardian_id, "kind": kind, "device_id": device_id}
    Answer.objects.filter(**about).exclude(agreed=agreed).delete()
    return Answer.objects.get_or_create(**about, defaults={"agreed": agreed, "at": now})[1]


def withdraw(child_id: UUID, kind: ConsentKind, device_id: UUID | None, by: UUID | None, *, now: datetime) -> None:
    standing = contact.standing().filter(child_id=child_id, kind=kind.value, device_id=device_id)
    standing.update(withdrawn_at=now, withdrawn_by=by)
    if kind is ConsentKind.WATCHERS:
        _let_watch(child_id, False, now)
    elif kind is ConsentKind.PLAY:
        devices.revoke(Device.objects.filter(player_id=child_id))
        Pairing.objects.filter(child_id=child_id).delete()


def forget_guardian(child_id: UUID, guardian_id: UUID, *, removed: bool, now: datetime) -> None:
    """Delete a former guardian's answers, and update the child's consents to match.

    A consent that they had refused stays off until another guardian says yes again. If they were `removed`, then
    STRANGERS, PUBLIC_LISTS and WATCHERS are each withdrawn where theirs was the only yes.
    """
    theirs = Answer.objects.filter(child=child_id, guardian=guardian_id)
    opened = list(theirs.filter(agreed=True, kind__in=_WAYS_TO_OTHERS).values_list("kind", flat=True))
    theirs.delete()
    for kind in opened if removed else ():
        if not Answer.objects.filter(child=child_id, kind=kind, agreed=True).exists():
            withdraw(child_id, ConsentKind(kind), None, guardian_id, now=now)


def _let_watch(child_id: UUID, may: bool, now: datetime) -> None:
    if Player.objects.filter(id=child_id).exclude(friends_may_watch=may).update(friends_may_watch=may):
        followups.note(Fact.WATCHING_SWITCHED, child_id, now=now)
