"""Adding a guardian to a child by a code, and ending a guardianship."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from uuid import UUID

from django.db import transaction
from django.db.models import Q
from django.utils.crypto import salted_hmac

from ohno_service.base import encryption, ids, throttle
from ohno_service.base.errors import InvalidInput, NotFound, Unauthenticated
from ohno_service.base.jobs import followups
from ohno_service.base.models import Fact
from ohno_service.base.reasons import Reason
from ohno_service.updates import change_records
from players import contact
from players.accounts.models import Device, Player
from players.accounts.selectors import accounts
from players.accounts.selectors.actors import Actor
from players.accounts.services import devices, locks
from players.families import consents, guardians, services
from players.families.models import Guardian, GuardianCode, Pairing
from players.groups import news
from players.notifications import inbox
from players.notifications.kinds import NotificationKind as Kind
from players.notifications.models import Notification
from players.sign_in import codes
from players.social.models import Acquaintance, Block
from players.social.services import blocks, friends

MAX_GUARDIANS = 4
CODE_LENGTH = 10
CODE_LIFE = timedelta(days=7)
NEW_CODES = throttle.Limit("guardian codes", most=30, seconds=86400)
TRIES = throttle.Limit("tries of guardian codes", most=30, seconds=3600)
_SUPPORT_CODE_LENGTH = 12


@dataclass(frozen=True, slots=True)
class GuardianCodeView:
    """What to give the adult who is to become a guardian."""

    code: str
    """Ten characters. It works once, and only for the adult whom it was made for."""
    expires_at: datetime
    """When it stops working."""


@transaction.atomic
def create_code(
    actor: Actor, child_id: str | UUID, email: str | None, support_code: str | None, *, now: datetime
) -> GuardianCodeView:
    """Create a code that makes the adult with this email address or support code a guardian of the child.

    It does not look for that adult, so the answer cannot reveal whether they have an account.
    """
    child = services.lock_child(actor, child_id)
    whom = _read_whom(email, support_code)
    _require_room(guardians.of(child.id))
    throttle.spend(NEW_CODES, str(actor.player_id), now=now)
    made = GuardianCodeView(ids.new_code(CODE_LENGTH), now + CODE_LIFE)
    GuardianCode.objects.create(
        digest=_hash(made.code, whom),
        address=_hash(child.id.hex, whom),
        child=child,
        made_by_id=actor.player_id,
        expires_at=made.expires_at,
    )
    return made


def find_code(actor: Actor, typed: str, *, now: datetime) -> GuardianCode:
    contact.require_adult(actor)
    throttle.spend(TRIES, str(actor.player_id), now=now)
    adult = Player.objects.select_related("account").get(id=actor.player_id)
    if not accounts.is_confirmed(adult):
        services.require_room_for_a_child(actor, adult, now)
    digests = _hashes_for(adult, ids.read_code(typed, length=CODE_LENGTH))
    live = GuardianCode.objects.filter(expires_at__gt=now, made_by__suspended_at=None)
    if found := live.filter(digest__in=digests).first():
        return found
    raise _no_such_code()


def lock(child_id: UUID, *more: UUID) -> dict[UUID, Player]:
    """Lock a child, their guardians and these other players, and return them by id."""
    return locks.players_found_by(lambda: {child_id, *more, *(each.id for each in guardians.of(child_id))})


def lock_household(account_id: UUID) -> dict[UUID, Player]:
    """Lock an account's players, the children whose guardian its adult is, and all those children's guardians."""
    members = Player.objects.filter(account=account_id).values_list("id")
    children = Guardian.objects.filter(adult__account=account_id).values_list("child")
    adults = Guardian.objects.filter(child__in=children).values_list("adult")
    return locks.players_found_by(lambda: {row[0] for row in members.union(children, adults)})


def join(actor: Actor, code: GuardianCode, locked: dict[UUID, Player], *, now: datetime) -> None:
    """Make the actor a guardian of the code's child, and delete the child's codes for that address.

    `locked` is the result of `lock`, which must be called first.
    """
    if actor.player_id not in locked:
        raise Unauthenticated("This player has been deleted.")
    if code.child_id not in locked or not GuardianCode.objects.filter(digest=code.digest).exists():
        raise _no_such_code()
    child, adult, before = locked[code.child_id], locked[actor.player_id], guardians.of(code.child_id)
    if adult not in before:
        services.require_room_for_a_child(actor, adult, now)
        _require_room(before)
        if Block.objects.filter(blocker=child, blocked=adult, made_by__isnull=False).exclude(made_by=code.made_by_id):
            raise _no_such_code()  # One guardian's code does not undo another's block, and a block is never announced.
        last = Guardian.objects.filter(child=child).latest("number")
        Guardian.objects.create(child=child, adult=adult, number=last.number + 1, created_at=now)
        blocks.drop_within_family(child.id)
        _tell(child, before, now)
        _resend_family_data(child, adult, now)
    GuardianCode.objects.filter(child=child, address=code.address).delete()


def leave(child: Player, adult: Player, *, by: UUID | None, now: datetime) -> None:
    """End a guardianship, with the sign-ins, codes, answers and friendship that came with it.

    Call it with the child, their guardians and the child's lobbies locked. `by` is the id of whoever ended it, who gets
    no notification.
    """
    first, *others = before = guardians.of(child.id)
    if not others:
        raise InvalidInput(
            "A child's last guardian cannot leave. Add another first, or delete the child.", reason=Reason.LAST_GUARDIAN
        )
    _sign_out(child, adult, [each for each in before if each != adult and each.id != by], now)
    Pairing.objects.filter(made_by=adult, child=child).delete()
    spare = Q(address__in=_hashes_for(adult, child.id.hex))
    GuardianCode.objects.filter(Q(made_by=adult) | spare, child=child).delete()
    if adult == first:
        Player.objects.filter(id=child.id).update(account=others[0].account_id)
    Guardian.objects.filter(child=child, adult=adult).delete()
    blocks.forget_guardian(child.id, adult.id)
    Player.objects.filter(id=child.id, named_by=adult).update(named_by=None)  # The others now answer for the name.
    consents.forget_guardian(child.id, adult.id, removed=adult.id != by, now=now)
    friends.remove(child.id, str(adult.id), now=now)
    Acquaintance.objects.filter(player__in=[child, adult], other__in=[child, adult]).delete()
    inbox.erase(Notification.objects.filter(player=adult, child=child))
    news.lost_child(adult, child, now=now)
    _resend_family_data(child, adult, now)
    _tell(child, [each for each in before if each != adult and each.id != by], now)
    if adult.id != by:
        tell_parted(child, [adult], now=now)


def _sign_out(child: Player, adult: Player, others: list[Player], now: datetime) -> None:
    """Sign a child out wherever this adult let them in. If any device is not the adult's own, tell the others."""
    made = Device.objects.filter(made_by=adult, player=child)
    own = Device.objects.filter(player=adult, installation__isnull=False).values("installation")
    if made.exclude(installation__in=own).exists():
        inbox.write([inbox.entry(each.id, Kind.CHILD_SIGNED_OUT, child_id=child.id, now=now) for each in others])
    devices.revoke(made)


def tell_parted(child: Player, adults: list[Player], *, now: datetime) -> None:
    """Tell these adults that they are no longer a child's guardians. The entry holds only the child's picture."""
    inbox.write([inbox.entry(each.id, Kind.NO_LONGER_GUARDIAN, picture=child.avatar, now=now) for each in adults])


def _tell(child: Player, adults: list[Player], now: datetime) -> None:
    """Notify these adults that a child's guardians have changed.

    Also have the apps sent everything again that shows the child's name, or shows a name to the child.
    """
    inbox.write([inbox.entry(each.id, Kind.GUARDIANS_CHANGED, child_id=child.id, now=now) for each in adults])
    for fact in (Fact.PROFILE_CHANGED, Fact.READER_CHANGED):
        followups.note(fact, child.id, now=now)


def _resend_family_data(child: Player, adult: Player, now: datetime) -> None:
    if adult.family_data:
        change_records.write_for_each(change_records.Kind.ME, Player.objects.filter(id=child.id), "id", now=now)


def _require_room(adults: list[Player]) -> None:
    if len(adults) >= MAX_GUARDIANS:
        raise InvalidInput(
            f"A child has at most {MAX_GUARDIANS} guardians.",
            reason=Reason.TOO_MANY_GUARDIANS,
            params={"most": MAX_GUARDIANS},
        )


def _read_whom(email: str | None, support_code: str | None) -> str:
    if (email is None) == (support_code is None):
        raise InvalidInput("Give either an email or a support_code.", field="email")
    if email is not None:
        return codes.read_email(email)
    if len(code := ids.read_code(support_code or "", length=_SUPPORT_CODE_LENGTH)) != _SUPPORT_CODE_LENGTH:
        raise InvalidInput(f"A support code has {_SUPPORT_CODE_LENGTH} characters.", field="support_code")
    return code


def _hashes_for(adult: Player, code: str) -> list[str]:
    """Return every hash that a code for this adult may have: by address or support code, under each secret key."""
    names = filter(None, (adult.account.email if adult.account else None, adult.support_code))
    return [_hash(code, whom, key) for whom in names for key in encryption.secret_keys()]


def _hash(code: str, email: str, key: str | None = None) -> str:
    return salted_hmac("ohno.guardian-code", f"{code} {email}", key, algorithm="sha256").hexdigest()


def _no_such_code() -> NotFound:
    return NotFound(
        "That code is wrong, used or out of date, or was made for another email address.",
        reason=Reason.WRONG_GUARDIAN_CODE,
        field="code",
    )
