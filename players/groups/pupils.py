"""Adding and signing in pupils, who are children's profiles that belong to a group and have a login card."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from uuid import UUID

from django.contrib.auth.hashers import make_password
from django.db import transaction

from ohno_service.base import encryption, ids, text, throttle
from ohno_service.base.errors import InvalidInput
from ohno_service.updates import change_records
from ohno_service.updates.change_records import Kind
from players import contact
from players.accounts.models import Account, Avatar, Device, Player
from players.accounts.selectors.actors import Actor
from players.accounts.services import devices, locks, studio_events
from players.accounts.services.devices import SignedIn
from players.groups import news, selectors, services
from players.groups.models import GroupRole, Membership
from players.groups.register import numbering, reading
from players.groups.register.views import Answers, Register
from players.groups.selectors import LoginCard
from players.names import word_lists

# A code has 100 bits, so it cannot be guessed. A plain digest is enough, and correct codes need no rate limit.
CODE_LENGTH = 20
MAX_DEVICES = 20
NEW_CLASSES = throttle.Limit("lists of new pupils", most=60, seconds=3600)
REGISTERS = throttle.Limit("class lists", most=120, seconds=600)


def read_register(actor: Actor, pasted: str, answers: Answers, *, now: datetime) -> Register:
    contact.require_adult(actor)
    throttle.spend(REGISTERS, str(actor.player_id), now=now)
    return reading.read(text.storable(pasted, "text"), answers)


@transaction.atomic
def add(actor: Actor, group_id: str | UUID, names: Sequence[str], *, now: datetime) -> tuple[LoginCard, ...]:
    """Create a pupil for each name, and return their login cards. If any name is refused, no pupil is created.

    A name that a pupil of the group has already gets a number.
    """
    group = services.hold(actor, group_id).group
    if not names:
        raise InvalidInput("names needs at least one name.", field="names")
    services.require_room(group.id, len(names))
    names = [text.clean_name(name, f"names.{place}") for place, name in enumerate(names)]
    names = numbering.told_apart(
        names, Player.objects.filter(pupil_of=group.id, deleted_at=None).values_list("display_name", flat=True)
    )
    throttle.spend(NEW_CLASSES, str(actor.player_id), now=now)
    teacher, pictures, before = (
        Player.objects.get(id=actor.player_id),
        list(Avatar),
        selectors.members(group.id).count(),
    )
    accounts = Account.objects.bulk_create(Account(password=make_password(None), created_at=now) for _ in names)
    pupils = Player.objects.bulk_create(
        Player(
            account=account,
            is_child=True,
            pupil_of=group.id,
            display_name=name,
            named_by=teacher,
            avatar=pictures[place % len(pictures)].value,
            language=teacher.language,
            name_language=word_lists.nearest(teacher.language),
            time_zone=teacher.time_zone,
            created_at=now,
            last_seen_at=now,
        )
        for place, (account, name) in enumerate(zip(accounts, names, strict=True), before)
    )
    rows = Membership.objects.bulk_create(
        Membership(
            group=group,
            player=pupil,
            role=GroupRole.PUPIL.value,
            joined=True,
            created_at=now + timedelta(microseconds=place),  # So that lists keep the order given.
            **_new_card(),
        )
        for place, pupil in enumerate(pupils, before)
    )
    news.changed(group.id, now=now)
    studio_events.created(*pupils, now=now)
    return tuple(map(selectors.card, rows))


@transaction.atomic
def renew_code(actor: Actor, group_id: str | UUID, player_id: str | UUID, *, now: datetime) -> LoginCard:
    """Give a pupil a new code. The old one stops working, and so does every device that used it."""
    locks.players(selectors.pupil(actor, group_id, player_id).player_id)
    services.hold(actor, group_id)
    return replace_card(selectors.pupil(actor, group_id, player_id), now=now)


def replace_card(row: Membership, *, now: datetime) -> LoginCard:
    """Give a pupil a new code, and sign them out everywhere. Call it with the pupil and the group locked."""
    vars(row).update(_new_card())
    row.save()
    devices.revoke(Device.objects.filter(player=row.player))
    news.changed(row.group_id, now=now)
    return selectors.card(row)


def sign_in(typed: str, *, now: datetime) -> SignedIn | None:
    """Sign in the pupil who has this login code, or return None if nobody has it.

    A pupil has at most MAX_DEVICES sign-ins, so the least recently used are revoked to make room.
    """
    code = ids.read_code(typed, length=CODE_LENGTH)
    if len(code) != CODE_LENGTH:
        return None
    holder = selectors.memberships().filter(card_digest=ids.digest(code)).values_list("player", flat=True)
    with transaction.atomic():
        for pupil in locks.players(*holder.all()).values():
            if holder.exists():  # The code may have been renewed while we waited.
                theirs = Device.objects.filter(player=pupil).order_by("-last_seen_at", "-created_at")
                devices.revoke(theirs[MAX_DEVICES - 1 :])
                Player.objects.filter(id=pupil.id).update(last_seen_at=now)
                _note_first_use(pupil, now)
                return devices.sign_in(pupil, now=now)
    return None


def _note_first_use(pupil: Player, now: datetime) -> None:
    """Record that a pupil has used their card. Only organisers see that, so only they get an update."""
    if pupil.pupil_of and Membership.objects.filter(player=pupil, card_used=False).update(card_used=True):
        change_records.write_for_each(Kind.GROUP, selectors.organisers(pupil.pupil_of), about="group_id", now=now)


def _new_card() -> dict[str, str]:
    code = ids.new_code(CODE_LENGTH)
    return {"card": encryption.encrypt(code.encode()), "card_digest": ids.digest(code)}
