"""Adding children, pairing their devices, and giving and withdrawing consent."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from uuid import UUID

from django.db import transaction
from django.utils.crypto import salted_hmac

from ohno_service.base import encryption, ids, text, throttle
from ohno_service.base.errors import Forbidden, InvalidInput, NotFound
from ohno_service.base.reasons import Reason
from players import contact
from players.accounts.models import Avatar, Device, Player
from players.accounts.selectors import accounts
from players.accounts.selectors.actors import Actor
from players.accounts.services import devices, guests, locks, profiles, studio_events
from players.accounts.services.devices import SignedIn
from players.families import consents, guardians, news, selectors
from players.families.models import GAME_ENDS, OWN_MAIL, TURNS, ConsentKind, Guardian, Pairing
from players.families.selectors import ChildView
from players.names import word_lists
from players.notifications.kinds import ChildChange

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
    require_room_for_a_child(actor, parent, now)
    name = text.clean_name(display_name)
    # Mail tells the children of a family apart by their pictures.
    taken = set(Player.objects.filter(id__in=guardians.family_ids(parent)).values_list("avatar", flat=True))
    child = Player(
        account_id=actor.account_id,
        is_child=True,
        display_name=name,
        named_by=parent,
        avatar=next(
            (each for each in (guests.first_avatar(name), *Avatar) if each not in taken), Avatar(parent.avatar)
        ),
        birth_year=profiles.check_birth_year(birth_year, now),
        language=parent.language,
        name_language=word_lists.nearest(parent.language),
        time_zone=parent.time_zone,
        created_at=now,
        last_seen_at=now,
    )
    throttle.spend(NEW_CHILDREN, str(actor.account_id), now=now)
    child.save(force_insert=True)
    Guardian.objects.create(child=child, adult=parent, created_at=now)
    studio_events.created(child, now=now)
    consents.answer(child.id, parent.id, ConsentKind.PLAY, True, now=now)
    return _sign_in_beside(actor, child, allow_pushes, now)


def require_room_for_a_child(actor: Actor, parent: Player, now: datetime) -> None:
    if contact.is_minor(parent, now=now):
        raise Forbidden(
            "Only an adult may add children, and your birth year says that you are not one.",
            reason=Reason.NEEDS_A_PARENT,
        )
    if not accounts.is_confirmed(parent):
        raise Forbidden("Confirm an email address before you add children.", reason=Reason.NEEDS_EMAIL)
    if guardians.children_of(parent.id).count() >= MAX_CHILDREN:
        raise InvalidInput(
            f"A family has at most {MAX_CHILDREN} children.",
            reason=Reason.TOO_MANY_CHILDREN,
            params={"most": MAX_CHILDREN},
        )


@transaction.atomic
def sign_in_child(actor: Actor, child_id: str | UUID, *, allow_pushes: bool = False, now: datetime) -> SignedIn:
    return _sign_in_beside(actor, lock_child(actor, child_id), allow_pushes, now)


def _sign_in_beside(actor: Actor, child: Player, allow_pushes: bool, now: datetime) -> SignedIn:
    server_key = devices.server_key_of(actor)
    signed_in = sign_in(child, allow_pushes=allow_pushes, now=now, by=actor.player_id, server_key=server_key)
    return devices.put_beside(actor, signed_in)


def sign_in(child: Player, *, allow_pushes: bool, now: datetime, by: UUID, server_key: UUID | None = None) -> SignedIn:
    """Sign a child in on a new device, if they have consent to play. Call it with the child's row locked.

    `by` is the guardian who lets them in.
    """
    _require_play(child)
    signed_in = devices.sign_in(child, now=now, made_by=by, server_key=server_key)
    if allow_pushes:
        consents.answer(child.id, by, ConsentKind.PUSHES, True, devices.id_of(signed_in), now=now)
    return signed_in


@transaction.atomic
def create_pairing_code(
    actor: Actor, child_id: str | UUID, *, allow_pushes: bool = False, now: datetime
) -> PairingCode:
    child = lock_child(actor, child_id)
    _require_play(child)
    return _new_pairing(actor, child, allow_pushes, now)


@transaction.atomic
def create_own_pairing_code(actor: Actor, *, now: datetime) -> PairingCode:
    """Create a code that signs an adult in on another device. For a guest, it is the only way to do so."""
    contact.require_adult(actor)
    return _new_pairing(actor, locks.player(actor.player_id), False, now)


def _new_pairing(actor: Actor, player: Player, allow_pushes: bool, now: datetime) -> PairingCode:
    made = PairingCode(ids.new_code(), now + PAIRING_LIFE)
    fields = {"code_hash": _hash(made.code), "allow_pushes": allow_pushes, "expires_at": made.expires_at}
    origin = {"made_by_id": actor.player_id if player.is_child else None, "server_key": devices.server_key_of(actor)}
    Pairing.objects.update_or_create(child=player, defaults={**fields, **origin})
    return made


def find_pairing(code: str, *, address: str, now: datetime) -> Pairing:
    code = ids.read_code(code, length=8)
    throttle.spend(_SAME_WRONG_CODE, ids.digest(f"{address} {code}"), now=now)
    throttle.spend(WRONG_PAIRING_CODES, address, now=now)
    hashes = [_hash(code, key) for key in encryption.secret_keys()]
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
    """Record a guardian's yes or no to one consent for a child. It stays off while another guardian says no."""
    child = lock_child(actor, child_id)
    if given and actor.suspended:
        raise Forbidden("A suspended player may withdraw a consent, but not give one.", reason=Reason.SUSPENDED)
    if (kind is ConsentKind.PUSHES) != (device_id is not None):
        raise InvalidInput("Name a device for PUSHES, and for no other kind.", field="device_id")
    device = None if device_id is None else ids.parse(device_id, "device")
    if device is None or Device.objects.filter(id=device, player=child).exists():
        if consents.answer(child.id, actor.player_id, kind, given, device, now=now):
            news.changed(child.id, actor.player_id, ChildChange[f"{kind}_{'ON' if given else 'OFF'}"], now=now)
    elif given:
        raise NotFound("This child has no such device.")
    else:
        consents.withdraw(child.id, kind, device, actor.player_id, now=now)
    if given and kind is ConsentKind.MAIL:
        consents.note(child.id, actor.player_id, OWN_MAIL, True, now=now)
    return selectors.child(actor, child.id, now=now)


@transaction.atomic
def set_alerts(
    actor: Actor, child_id: str | UUID, *, game_ends: bool | None, turns: bool | None, now: datetime
) -> ChildView:
    """Choose what this guardian is told about a child's games. A choice that is None stays as it is."""
    child = lock_child(actor, child_id)
    for kind, wanted in ((GAME_ENDS, game_ends), (TURNS, turns)):
        if wanted is not None:
            consents.note(child.id, actor.player_id, kind, wanted, now=now)
    return selectors.child(actor, child.id, now=now)


def lock_child(actor: Actor, child_id: str | UUID) -> Player:
    locks.players(selectors.own_child(actor, child_id).id)
    return selectors.own_child(actor, child_id)  # They may have been deleted while we waited.


def _require_play(child: Player) -> None:
    if not contact.standing().filter(child=child, kind=ConsentKind.PLAY.value).exists():
        raise Forbidden(
            "The consent for this child to play has been withdrawn. Give it again first.", reason=Reason.PLAY_IS_OFF
        )


def _hash(code: str, key: str | None = None) -> str:
    """Hash a pairing code with the secret key, because a code is short enough to be found from a plain hash."""
    return salted_hmac("ohno.pairing", code, key, algorithm="sha256").hexdigest()


def _no_such_code() -> NotFound:
    return NotFound("That pairing code is wrong, used or out of date.", reason=Reason.WRONG_CODE, field="code")
