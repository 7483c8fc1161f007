"""Making and ending friendships."""

from dataclasses import dataclass
from datetime import datetime
from uuid import UUID

from django.db import transaction

from ohno_service.base import ids, text, throttle
from ohno_service.base.errors import Forbidden, InvalidInput, NotFound
from players.models import FriendCode, Friendship, Player
from players.notifications import inbox
from players.notifications.kinds import NotificationKind as Kind
from players.selectors import blocks, contact, families, friends
from players.selectors.actors import Actor
from players.selectors.friends import FriendView
from players.services import locks

CODE_LENGTH = 10
# Also the limit on guessing codes.
REQUESTS = throttle.Limit("friend requests", most=30, seconds=3600)
REQUESTS_PER_ADDRESS = throttle.Limit("friend requests from this address", most=200, seconds=3600)


@dataclass(frozen=True, slots=True)
class FriendCodeView:
    """What to give someone so that they can ask to be my friend."""

    code: str
    """Ten characters. Letter case, spaces and dashes do not matter."""


@transaction.atomic
def friend_code(actor: Actor, *, renew: bool = False) -> FriendCodeView:
    player = locks.player(actor.player_id)
    row = FriendCode.objects.filter(player=player).first()
    if row is None or renew:
        row = FriendCode(player=player, code=ids.new_code(CODE_LENGTH))
        row.save()
    return FriendCodeView(row.code)


def count_request(actor: Actor, *, now: datetime) -> None:
    throttle.spend(REQUESTS, str(actor.player_id), now=now)
    throttle.spend(REQUESTS_PER_ADDRESS, actor.address, now=now)


def owner_of(typed: str) -> UUID:
    if row := FriendCode.objects.filter(code=ids.read_code(text.storable(typed, "friend_code"))).first():
        return row.player_id
    raise NotFound("Nobody has that friend code.")


@transaction.atomic
def befriend(player_id: UUID, other_id: UUID, *, now: datetime) -> FriendView:
    """Ask, or accept if they have asked. The caller has checked that the two know each other."""
    if player_id == other_id:
        raise InvalidInput("That is you.")
    both = locks.players(player_id, other_id)
    if len(both) < 2 or other_id in blocks.apart_from([player_id]):
        raise Forbidden("You cannot be friends with this player.")
    me, other = both[player_id], both[other_id]
    contact.require_may_befriend(me, other, now=now)

    row = friends.between(player_id, other_id).first()
    if row is None:
        row = Friendship.objects.create(
            requester=me,
            addressee=other,
            requester_approved=not contact.needs_approval(me, other),
            addressee_approved=not contact.needs_approval(other, me),
            created_at=now,
        )
        _tell_whoever_is_next(row, now)
    elif row.addressee_id == player_id and not row.accepted:
        row.accepted = True
        row.save()
        _tell_whoever_is_next(row, now)
    return friends.view(row, player_id)


@transaction.atomic
def approve(actor: Actor, child_id: str, other_id: str, *, now: datetime) -> FriendView:
    """For a request that the child has got, approving also accepts."""
    child, other = families.own_child(actor, child_id), ids.parse(other_id, "friend")
    locks.players(child.id, other)
    row = (friends.visible_to(child.id) & friends.between(child.id, other)).first()
    if row is None:
        raise NotFound("There is no such friend.")
    before = row.requester_approved, row.addressee_approved, row.accepted
    if row.requester_id == child.id:
        row.requester_approved = True
    else:
        row.addressee_approved = row.accepted = True
    if before != (row.requester_approved, row.addressee_approved, row.accepted):
        row.save()
        _tell_whoever_is_next(row, now)
    return friends.view(row, child.id)


@transaction.atomic
def remove(player_id: UUID, other_id: str) -> None:
    """Decline, withdraw or end. Nobody is told."""
    other = ids.parse(other_id, "friend")
    locks.players(player_id, other)
    friends.between(player_id, other).delete()


def _tell_whoever_is_next(row: Friendship, now: datetime) -> None:
    if row.stands:
        inbox.write([inbox.entry(row.requester_id, Kind.FRIEND_ACCEPTED, now=now)])
        return
    if not row.requester_approved:
        told = _parent_of(row.requester)
    else:
        told = _parent_of(row.addressee) if row.accepted else [row.addressee_id]
    inbox.write([inbox.entry(player_id, Kind.FRIEND_REQUEST, now=now) for player_id in told])


def _parent_of(child: Player) -> list[UUID]:
    return list(Player.objects.filter(account__players=child, is_child=False).values_list("id", flat=True))
