"""Consents, friendships, blocks and reports, where they touch the games that players share."""

from datetime import datetime
from uuid import UUID

from django.db.models import Exists, OuterRef

from games.lobby import selectors as lobby_selectors
from games.models import Reaction, Seat
from games.selectors import tables
from ohno_service.base import ids, throttle
from ohno_service.base.errors import Forbidden, InvalidInput, NotFound
from ohno_service.base.reasons import Reason
from ohno_service.flows import rechecks
from ohno_service.updates import change_records
from players import contact
from players.accounts.selectors.actors import Actor
from players.accounts.services import locks
from players.families import guardians
from players.families import selectors as family_selectors
from players.families import services as families
from players.families.models import ConsentKind
from players.families.selectors import ChildView
from players.groups import selectors as group_selectors
from players.social.models import Block, ReportReason
from players.social.selectors import friends
from players.social.selectors.friends import FriendView
from players.social.services import friends as friend_services
from players.social.services import reports

BLOCKS = throttle.Limit("blocks", most=100, seconds=3600)


def subject(actor: Actor, child_id: str | None) -> UUID:
    """Return the id of the actor, or of the child of theirs for whom they act."""
    return actor.player_id if child_id is None else family_selectors.own_child(actor, child_id).id


def add_friend(actor: Actor, friend_code: str | None, player_id: str | None, *, now: datetime) -> FriendView:
    if (friend_code is None) == (player_id is None):
        raise InvalidInput("Give either a friend_code or a player_id.")
    friend_services.count_request(actor, now=now)
    if friend_code is not None:
        return friend_services.befriend(actor.player_id, friend_services.owner_of(friend_code), now=now)
    other = ids.parse(player_id or "", "player")
    asked = friends.visible_to(actor.player_id) & friends.between(actor.player_id, other)
    if not (asked.exists() or lobby_selectors.how_they_met(actor.player_id, other)):
        raise Forbidden(
            "You have not played with this player. Ask for their friend code.", reason=Reason.NEEDS_FRIEND_CODE
        )
    return friend_services.befriend(actor.player_id, other, by_code=False, now=now)


def remove_friend(actor: Actor, player_id: str, child_id: str | None, *, now: datetime) -> None:
    me = subject(actor, child_id)
    with rechecks.around(me, now=now):
        friend_services.remove(me, player_id, now=now)


def set_consent(
    actor: Actor, child_id: str, kind: ConsentKind, given: bool, device_id: str | None = None, *, now: datetime
) -> ChildView:
    with rechecks.around(subject(actor, child_id), now=now):
        return families.set_consent(actor, child_id, kind, given, device_id, now=now)


def block(actor: Actor, player_id: str, child_id: str | None, *, now: datetime) -> None:
    """Block a player, which ends any friendship and invitations between the two and separates them in lobbies.

    A game that has been dealt goes on.
    """
    me, other = subject(actor, child_id), ids.parse(player_id, "player")
    if me == other:
        raise InvalidInput("You cannot block yourself.", reason=Reason.THAT_IS_YOU, field="player_id")
    throttle.spend(BLOCKS, str(actor.player_id), now=now)
    with rechecks.around(me, now=now):
        both = locks.players(me, other)
        if len(both) < 2:
            raise NotFound("There is no such player.")
        if both[me].is_child and guardians.is_guardian(other, me):
            raise InvalidInput(
                "A child cannot block their own parent.", reason=Reason.THAT_IS_YOUR_PARENT, field="player_id"
            )
        if both[me].pupil_of and group_selectors.pupils_of(other).filter(id=me).exists():
            raise Forbidden(
                "A pupil can report their group's organiser, but not block them.", reason=Reason.NOT_FOR_PUPILS
            )
        Block.objects.get_or_create(blocker_id=me, blocked_id=other, defaults={"created_at": now})
        theirs = Seat.objects.filter(player_id=other, game_id=OuterRef("game_id"), number=OuterRef("seat"))
        said = Reaction.objects.filter(Exists(theirs), recipient_id=me)
        change_records.write_for_each(
            change_records.Kind.GONE_REACTION, said.filter(seen=False), "recipient_id", now=now
        )
        said.delete()


def unblock(actor: Actor, player_id: str, child_id: str | None) -> None:
    """Undo a block. A child can block, but only their parent can undo it."""
    contact.require_adult(actor)
    Block.objects.filter(blocker_id=subject(actor, child_id), blocked_id=ids.parse(player_id, "player")).delete()


def report(actor: Actor, player_id: str, reason: ReportReason, game_id: str | None, *, now: datetime) -> None:
    other, table = ids.parse(player_id, "player"), tables.load_for(actor, game_id)[0] if game_id else None
    if table and not table.find_seat(other):
        raise InvalidInput("That player has no seat in that game.", reason=Reason.NOT_AT_TABLE, field="player_id")
    reports.report(actor.player_id, other, reason, table.game.id if table else None, now=now)
