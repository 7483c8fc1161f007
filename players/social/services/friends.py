"""Making and ending friendships."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from uuid import UUID

from django.conf import settings
from django.db import transaction
from django.db.models import Q, QuerySet

from ohno_service.base import ids, text, throttle
from ohno_service.base.errors import Forbidden, InvalidInput, NotFound
from ohno_service.base.reasons import Reason
from ohno_service.updates import change_records
from ohno_service.updates.models import Feed
from players import contact
from players.accounts.models import Player
from players.accounts.selectors import accounts
from players.accounts.selectors.actors import Actor
from players.accounts.services import locks
from players.families import guardians, news
from players.families import selectors as family_selectors
from players.notifications import inbox
from players.notifications.kinds import ChildChange
from players.notifications.kinds import NotificationKind as Kind
from players.notifications.models import Notification
from players.social.models import FriendCode, Friendship
from players.social.selectors import blocks, friends
from players.social.selectors.friends import FriendView
from players.social.services import acquaintances

CODE_LENGTH = 10
# Also the limit on guessing codes.
REQUESTS = throttle.Limit("friend requests", most=30, seconds=3600)
REQUESTS_PER_ADDRESS = throttle.by_address("friend requests", "friend_requests", 3600)
_MOST_ALERTS, _ALERTS_WITHIN = 20, timedelta(days=7)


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
    code = ids.read_code(text.storable(typed, "friend_code"), length=CODE_LENGTH)
    if row := FriendCode.objects.filter(code=code).first():
        return row.player_id
    raise NotFound("Nobody has that friend code.", reason=Reason.WRONG_FRIEND_CODE, field="friend_code")


@transaction.atomic
def befriend(actor: Actor, other_id: UUID, *, by_code: bool = True, now: datetime) -> FriendView:
    """Send a friend request, or accept the one that the other player has sent.

    If `by_code` is False, the calling code must first check that the two have met.
    """
    player_id = actor.player_id
    if player_id == other_id:
        raise InvalidInput("That is you.", reason=Reason.THAT_IS_YOU)
    both = locks.players(player_id, other_id)
    refusal = Forbidden("You cannot be friends with this player.", reason=Reason.CANNOT_BEFRIEND)
    if len(both) < 2:
        raise refusal
    me, other = both[player_id], both[other_id]
    contact.require_may_befriend(me, other, now=now)

    row = friends.between(player_id, other_id).first()
    introduced = by_code or (row is not None and row.by_code)
    if not contact.may_meet(me, [other], introduced=introduced, now=now):
        raise refusal
    if not (introduced or contact.known_to(player_id, [other_id])):
        if accounts.needs_birth_year(me):
            words = "Give a birth year or sign in before you befriend a stranger. A friend code needs neither."
            raise Forbidden(words, reason=Reason.NEEDS_A_BIRTH_YEAR)
        if row and row.requester == other and accounts.needs_birth_year(other):
            raise refusal
    if row is None:
        row = Friendship.objects.create(
            requester=me,
            addressee=other,
            requester_approved=not contact.needs_approval(me, other),
            addressee_approved=not contact.needs_approval(other, me),
            by_code=by_code,
            created_at=now,
        )
        _tell_whoever_is_next(row, now)
    elif row.addressee_id == player_id and not row.accepted:
        row.accepted = True
        _save_answer(row, now)
    return friends.views(actor, player_id, [row])[0]


@transaction.atomic
def approve(actor: Actor, child_id: str, other_id: str, *, now: datetime) -> FriendView:
    """Approve a child's friendship, as their parent. For a request that the child has got, this also accepts it."""
    child, other = family_selectors.own_child(actor, child_id), ids.parse(other_id, "friend")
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
        _save_answer(row, now)
        news.changed(child.id, actor.player_id, ChildChange.FRIEND_APPROVED, now=now)
    return friends.views(actor, child.id, [row])[0]


@transaction.atomic
def remove(player_id: UUID, other_id: str, *, now: datetime) -> bool:
    """Decline, withdraw or end a friendship, and return whether there was one. The other player is not told."""
    other = ids.parse(other_id, "friend")
    locks.players(player_id, other)
    found = friends.between(player_id, other).exists()
    _end(friends.between(player_id, other), now)
    return found


def recheck(player: Player, *, now: datetime) -> None:
    """End the friendships and requests of a locked player that the contact policy no longer allows.

    The friendships of a minor with no guardian are only marked unapproved. They come back if the player stops being a
    minor, in case the birth year was a mistake.
    """
    mine = Friendship.objects.filter(Q(requester=player) | Q(addressee=player))
    apart = blocks.apart_from([player.id])
    _end(mine.filter(Q(requester__in=apart) | Q(addressee__in=apart)), now)
    waiting = mine.exclude(accepted=True, requester_approved=True, addressee_approved=True)
    if not player.is_child:
        waiting, grown = mine.filter(accepted=False), not contact.is_minor(player, now=now)
        if not grown:
            _end(waiting, now)
        mine.filter(requester=player, requester_approved=not grown).update(requester_approved=grown)
        mine.filter(addressee=player, addressee_approved=not grown).update(addressee_approved=grown)
    for row in waiting.filter(by_code=False).select_related("requester", "addressee"):
        if not contact.may_meet(row.requester, [row.addressee], now=now):
            _end(mine.filter(id=row.id), now)


def _save_answer(row: Friendship, now: datetime) -> None:
    if row.stands:
        acquaintances.note_meeting(row.requester, [row.addressee], now=now)
    row.save()
    _note_maybe_dealt_with(row, now)
    _tell_whoever_is_next(row, now)


def _end(rows: QuerySet[Friendship], now: datetime) -> None:
    for row in rows.select_related("requester", "addressee"):
        row.delete()
        _note_ended(row, now)
        _note_maybe_dealt_with(row, now)
        if row.stands:
            acquaintances.note_parting(row.requester, row.addressee, now=now)


def _note_ended(row: Friendship, now: datetime) -> None:
    """Write change records, so that an ended friendship or request leaves the screens of all who could see it."""
    sides = [row.requester_id, row.addressee_id] if row.requester_approved else [row.requester_id]
    adults = guardians.of_each(sides)
    for side in sides:
        feeds = Feed.objects.filter(player__in=[side, *(each.id for each in adults[side])])
        change_records.note(change_records.Kind.FRIENDS, side, list(feeds.values_list("player", flat=True)), now=now)


def _note_maybe_dealt_with(row: Friendship, now: datetime) -> None:
    """Write a change record for each player who has an unread entry about this friendship.

    The entry may now have been dealt with, and so be due to be marked read.
    """
    pair = row.requester_id, row.addressee_id
    entries = Notification.objects.filter(Q(player__in=pair) | Q(child__in=pair), read=False, actor__in=pair)
    for player_id in set(entries.filter(game_id=None).values_list("player_id", flat=True)):
        change_records.note(change_records.Kind.MAYBE_DEALT_WITH, player_id, [player_id], now=now)


def _tell_whoever_is_next(row: Friendship, now: datetime) -> None:
    """Notify whoever must act next on a request, or tell the requester that the two are now friends.

    A child who is asked may be too young to answer, so their guardians are notified at the same time.
    """
    if row.stands:
        inbox.write([inbox.entry(row.requester_id, Kind.FRIEND_ACCEPTED, actor=row.addressee, now=now)])
    elif not row.requester_approved:
        _ask_parent(row.requester, row.addressee, now)
    else:
        if not row.accepted:
            _ask(inbox.entry(row.addressee_id, Kind.FRIEND_REQUEST, actor=row.requester, now=now))
        if not row.addressee_approved:
            _ask_parent(row.addressee, row.requester, now)


def _ask(entry: Notification) -> None:
    """Write the inbox entry for a friend request, unless it repeats a recent one or passes the weekly limit.

    The request appears in the list of friends either way.
    """
    since = entry.created_at - _ALERTS_WITHIN
    lately = Notification.objects.filter(player_id=entry.player_id, kind=entry.kind, created_at__gt=since)
    repeated = lately.filter(actor=entry.actor_id, child=entry.child_id).exists()
    if not (repeated or (settings.RATE_LIMITS and lately.count() >= _MOST_ALERTS)):
        inbox.write([entry])


def _ask_parent(child: Player, friend: Player, now: datetime) -> None:
    for guardian in guardians.of(child.id):
        _ask(inbox.entry(guardian.id, Kind.APPROVAL_NEEDED, actor=friend, child_id=child.id, now=now))
