"""Reading a player's friends and friend requests."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum
from uuid import UUID

from django.db.models import Q, QuerySet

from ohno_service.base import paging
from players import contact
from players.accounts.models import Player
from players.accounts.selectors.actors import Actor
from players.accounts.selectors.profiles import PlayerView
from players.families import guardians
from players.social.models import Friendship


class FriendStatus(StrEnum):
    """FRIENDS, or whom the friendship is waiting for."""

    FRIENDS = "FRIENDS"
    WAITING_FOR_ME = "WAITING_FOR_ME"
    WAITING_FOR_MY_PARENT = "WAITING_FOR_MY_PARENT"
    WAITING_FOR_THEM = "WAITING_FOR_THEM"


class Meeting(StrEnum):
    """How two players met: as FAMILY, at a table through an INVITE_CODE, in a GROUP, only by a FRIEND_CODE,
    or AS_STRANGERS in a game."""

    FAMILY = "FAMILY"
    INVITE_CODE = "INVITE_CODE"
    GROUP = "GROUP"
    FRIEND_CODE = "FRIEND_CODE"
    AS_STRANGERS = "AS_STRANGERS"


@dataclass(frozen=True, slots=True)
class FriendView:
    """A friend, or someone who may become one."""

    player: PlayerView
    """The other player."""
    status: FriendStatus
    """Where it stands. WAITING_FOR_THEM covers their parent too, so that it gives no age away."""
    created_at: datetime
    """When it was asked for."""
    name_is_made_up: bool = False
    """Whether the name is the one that strangers see, and not the one that was typed."""
    met: Meeting | None = None
    """For a request: how the two met. Null once they are friends."""


def visible_to(player_id: UUID) -> QuerySet[Friendship]:
    """Return the friendships and requests that a player may see.

    A child's request reaches the other player only once the child's parent has approved it.
    """
    return Friendship.objects.filter(Q(requester_id=player_id) | Q(addressee_id=player_id, requester_approved=True))


def between(one: UUID, other: UUID) -> QuerySet[Friendship]:
    return Friendship.objects.filter(Q(requester_id=one, addressee_id=other) | Q(requester_id=other, addressee_id=one))


def page(reader: Actor, player_id: UUID, cursor: str | None, limit: int | None) -> paging.Page[FriendView]:
    """Return a page of a player's friends and requests, newest first. The reader may be the player's parent."""
    rows = paging.newest_first(visible_to(player_id).select_related("requester", "addressee"), cursor, limit)
    return paging.Page(views(reader, player_id, rows.items), rows.cursors, rows.more)


def circle(player: Player) -> QuerySet[Player]:
    """Return the player, their family and their friends."""
    standing = Friendship.objects.filter(accepted=True, requester_approved=True, addressee_approved=True)
    pairs = standing.filter(Q(requester=player) | Q(addressee=player)).values_list("requester_id", "addressee_id")
    return Player.objects.filter(id__in=guardians.family_ids(player) | {each for pair in pairs for each in pair})


def views(reader: Actor, player_id: UUID, rows: Sequence[Friendship]) -> list[FriendView]:
    """Return the views of a player's friendships and requests. The reader may be the player's parent."""
    others = [_other(row, player_id) for row in rows]
    visible = contact.visible_profiles(others, reader, player_id)
    met = _meetings(player_id, {_other(row, player_id).id: row for row in rows if not row.stands})
    return [
        FriendView(
            visible[other.id],
            _status(row, player_id),
            row.created_at,
            name_is_made_up=visible[other.id].display_name != other.display_name,
            met=met.get(other.id),
        )
        for row, other in zip(rows, others, strict=True)
    ]


def _meetings(player_id: UUID, requests: Mapping[UUID, Friendship]) -> dict[UUID, Meeting]:
    """Return how a player met each of those with whom they have a request. The closest tie counts."""
    met = {key: Meeting.FRIEND_CODE if row.by_code else Meeting.AS_STRANGERS for key, row in requests.items()}
    if known := contact.known_to(player_id, requests):
        family = guardians.family_ids(Player.objects.get(id=player_id))
        met |= dict.fromkeys(known, Meeting.GROUP)
        met |= dict.fromkeys(contact.known_to(player_id, known, for_good=True), Meeting.INVITE_CODE)
        met |= dict.fromkeys(known & family, Meeting.FAMILY)
    return met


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
