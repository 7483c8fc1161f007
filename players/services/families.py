"""Adding children, pairing their devices, and giving and withdrawing consent."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from uuid import UUID

from django.db import transaction
from django.utils.crypto import salted_hmac

from ohno_service.base import ids, sealing, text, throttle
from ohno_service.base.errors import Forbidden, InvalidInput, NotFound
from ohno_service.base.reasons import Reason
from players import _name_lists
from players.models import Account, Avatar, Consent, ConsentKind, Device, Pairing, Player
from players.selectors import contact, families
from players.selectors.actors import Actor
from players.selectors.families import ChildView
from players.services import devices, guests, locks, profiles
from players.services.devices import SignedIn

MAX_CHILDREN = 12
PAIRING_LIFE = timedelta(minutes=15)
NEW_CHILDREN = throttle.Limit("new children", most=30, seconds=86400)
WRONG_PAIRING_CODES = throttle.by_address("wrong pairing codes", "wrong_pairing_codes", 600)
_SAME_WRONG_CODE = throttle.Limit("tries of this pairing code", most=20, seconds=600)


@dataclass(frozen=True, slots=True)
class PairingCode:
    """What to type on the other device."""

    code: str
    """It works once, and replaces any earlier one. It is read like an invite code."""
    expires_at: datetime
    """When it stops working."""


@transaction.atomic
def add_child(
    actor: Actor, display_name: str, birth_year: int | None = None, *, allow_pushes: bool = False, now: datetime
) -> SignedIn:
    contact.require_adult(actor)
    parent = locks.player(actor.player_id)
    if contact.is_minor(parent, now=now):
        raise Forbidden(
            "Only an adult may add children, and your birth year says that you are not one.",
            reason=Reason.NEEDS_A_PARENT,
        )
    if not Account.objects.filter(id=actor.account_id, email__isnull=False).exists():
        raise Forbidden("Confirm an email address before you add children.", reason=Reason.NEEDS_EMAIL)
    if Player.objects.filter(account_id=actor.account_id, is_child=True).count() >= MAX_CHILDREN:
        raise InvalidInput(
            f"A family has at most {MAX_CHILDREN} children.",
            reason=Reason.TOO_MANY_CHILDREN,
            params={"most": MAX_CHILDREN},
        )
    name = text.clean_name(display_name)
    # Mail tells the children of a family apart by their pictures.
    taken = set(Player.objects.filter(account_id=actor.account_id).values_list("avatar", flat=True))
    child = Player(
        account_id=actor.account_id,
        is_child=True,
        display_name=name,
        avatar=next(
            (each for each in (guests.first_avatar(name), *Avatar) if each not in taken), Avatar(parent.avatar)
        ),
        birth_year=profiles.check_birth_year(birth_year, now),
        language=parent.language,
        name_language=_name_lists.nearest(parent.language),
        time_zone=parent.time_zone,
        created_at=now,
        last_seen_at=now,
    )
    throttle.spend(NEW_CHILDREN, str(actor.account_id), now=now)
    child.save(force_insert=True)
    _give(child, ConsentKind.PLAY, None, now)
    return sign_in(child, allow_pushes=allow_pushes, now=now)


@transaction.atomic
def sign_in_child(actor: Actor, child_id: str | UUID, *, allow_pushes: bool = False, now: datetime) -> SignedIn:
    return sign_in(_locked_child(actor, child_id), allow_pushes=allow_pushes, now=now)


def sign_in(child: Player, *, allow_pushes: bool, now: datetime) -> SignedIn:
    """Sign a child in on a new device, if they have consent to play. Call it with the child's row locked."""
    _require_play(child)
    signed_in = devices.sign_in(child, now=now)
    if allow_pushes:
        _give(child, ConsentKind.PUSHES, devices.id_of(signed_in), now)
    return signed_in


@transaction.atomic
def create_pairing_code(
    actor: Actor, child_id: str | UUID, *, allow_pushes: bool = False, now: datetime
) -> PairingCode:
    child = _locked_child(actor, child_id)
    _require_play(child)
    return _new_pairing(child, allow_pushes, now)


@transaction.atomic
def create_own_pairing_code(actor: Actor, *, now: datetime) -> PairingCode:
    """Create a code that signs an adult in on another browser or phone. A guest has no other way to move."""
    contact.require_adult(actor)
    return _new_pairing(locks.player(actor.player_id), False, now)


def _new_pairing(player: Player, allow_pushes: bool, now: datetime) -> PairingCode:
    made = PairingCode(ids.new_code(), now + PAIRING_LIFE)
    fields = {"code_hash": _hash(made.code), "allow_pushes": allow_pushes, "expires_at": made.expires_at}
    Pairing.objects.update_or_create(child=player, defaults=fields)
    return made


def find_pairing(code: str, *, address: str, now: datetime) -> Pairing:
    code = ids.read_code(code, length=8)
    throttle.spend(_SAME_WRONG_CODE, ids.digest(f"{address} {code}"), now=now)
    throttle.spend(WRONG_PAIRING_CODES, address, now=now)
    hashes = [_hash(code, key) for key in sealing.secret_keys()]
    pairing = Pairing.objects.filter(code_hash__in=hashes, expires_at__gt=now).first()
    if pairing is None:
        raise _no_such_code()
    throttle.refund(WRONG_PAIRING_CODES, address, now=now)
    return pairing


def use_up(pairing: Pairing) -> None:
    if not Pairing.objects.filter(code_hash=pairing.code_hash).delete()[0]:
        raise _no_such_code()


@transaction.atomic
def set_consent(
    actor: Actor, child_id: str | UUID, kind: ConsentKind, given: bool, device_id: str | None = None, *, now: datetime
) -> ChildView:
    """Give or withdraw one consent for a child. Doing the same twice changes nothing."""
    child = _locked_child(actor, child_id)
    if given and actor.suspended:
        raise Forbidden("A suspended player may withdraw a consent, but not give one.", reason=Reason.SUSPENDED)
    if (kind is ConsentKind.PUSHES) != (device_id is not None):
        raise InvalidInput("Name a device for PUSHES, and for no other kind.", field="device_id")
    device = None if device_id is None else ids.parse(device_id, "device")
    if not given:
        withdraw(child.id, kind, device, now=now)
    elif device and not Device.objects.filter(id=device, player=child).exists():
        raise NotFound("This child has no such device.")
    else:
        _give(child, kind, device, now)
    return families.child(actor, child.id, now=now)


def withdraw(child_id: UUID, kind: ConsentKind, device_id: UUID | None = None, *, now: datetime) -> None:
    contact.standing().filter(child_id=child_id, kind=kind.value, device_id=device_id).update(withdrawn_at=now)
    if kind is ConsentKind.PLAY:
        devices.revoke(Device.objects.filter(player_id=child_id))
        Pairing.objects.filter(child_id=child_id).delete()


def _give(child: Player, kind: ConsentKind, device_id: UUID | None, now: datetime) -> None:
    Consent.objects.get_or_create(
        child=child, kind=kind.value, device_id=device_id, withdrawn_at=None, defaults={"given_at": now}
    )


def _locked_child(actor: Actor, child_id: str | UUID) -> Player:
    locks.players(families.own_child(actor, child_id).id)
    return families.own_child(actor, child_id)  # They may have been deleted while we waited.


def _require_play(child: Player) -> None:
    if not contact.standing().filter(child=child, kind=ConsentKind.PLAY.value).exists():
        raise Forbidden(
            "The consent for this child to play has been withdrawn. Give it again first.", reason=Reason.NEEDS_CONSENT
        )


def _hash(code: str, key: str | None = None) -> str:
    """Hash a pairing code with the secret key, because a code is short enough to be found from a plain hash."""
    return salted_hmac("ohno.pairing", code, key, algorithm="sha256").hexdigest()


def _no_such_code() -> NotFound:
    return NotFound("That pairing code is wrong, used or out of date.", reason=Reason.WRONG_CODE, field="code")
