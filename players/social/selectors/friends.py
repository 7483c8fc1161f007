"""Reading a player's friends and friend requests."""

from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum
from uuid import UUID

from django.db.models import Q, QuerySet

from ohno_service.base import paging
from players import contact
from players.accounts.models import Player
from players.accounts.selectors.profiles import PlayerView
from players.families import guardians
from players.social.models import Friendship


class FriendStatus(StrEnum):
    """FRIENDS, or whom the friendship is waiting for."""

    FRIENDS = "FRIENDS"
    WAITING_FOR_ME = "WAITING_FOR_ME"
    WAITING_FOR_MY_PARENT = "WAITING_FOR_MY_PARENT"
    WAITING_FOR_THEM = "WAITING_FOR_THEM"


@dataclass(frozen=True, slots=True)
class FriendView:
    """A friend, or someone who may become one."""

    player: PlayerView
    """The other player."""
    status: FriendStatus
    """Where it stands. WAITING_FOR_THEM covers their parent too, so that it gives no age away."""
    created_at: datetime
    """When it was asked for."""


def visible_to(player_id: UUID) -> QuerySet[Friendship]:
    """Return the friendships and requests that a player may see.

    A child's request reaches the other player only once the child's parent has approved it.
    """
    return Friendship.objects.filter(Q(requester_id=player_id) | Q(addressee_id=player_id, requester_approved=True))


def between(one: UUID, other: UUID) -> QuerySet[Friendship]:
    return Friendship.objects.filter(Q(requester_id=one, addressee_id=other) | Q(requester_id=other, addressee_id=one))


def page(player_id: UUID, cursor: str | None, limit: int | None, reader_id: UUID) -> paging.Page[FriendView]:
    """Return a page of a player's friends and requests, newest first. The reader may be the player's parent."""
    rows = paging.newest_first(visible_to(player_id).select_related("requester", "addressee"), cursor, limit)
    visible = contact.visible_profiles((_other(row, player_id) for row in rows.items), player_id, reader_id)
    return rows.map(lambda row: FriendView(visible[_other(row, player_id).id], _status(row, player_id), row.created_at))


def circle(player: Player) -> QuerySet[Player]:
    """Return the player, their family and their friends."""
    standing = Friendship.objects.filter(accepted=True, requester_approved=True, addressee_approved=True)
    pairs = standing.filter(Q(requester=player) | Q(addressee=player)).values_list("requester_id", "addressee_id")
    return Player.objects.filter(id__in=guardians.family_ids(player) | {each for pair in pairs for each in pair})


def view(row: Friendship, player_id: UUID, reader_id: UUID | None = None) -> FriendView:
    (profile,) = contact.visible_profiles([_other(row, player_id)], player_id, reader_id or player_id).values()
    return FriendView(profile, _status(row, player_id), row.created_at)


def _other(row: Friendship, player_id: UUID) -> Player:
    return row.addressee if row.requester_id == player_id else row.requester


def _status(row: Friendship, player_id: UUID) -> FriendStatus:
    asked = row.requester_id == player_id
    if row.stands:
        return FriendStatus.FRIENDS
    if not (asked or row.accepted):
        return FriendStatus.WAITING_FOR_ME
    if not (row.requester_approved if asked else row.addressee_approved):
        return FriendStatus.WAITING_FOR_MY_PARENT
    return FriendStatus.WAITING_FOR_THEM
