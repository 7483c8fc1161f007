"""Blocking a player, and what that does to the lobbies and games that the two share."""

from datetime import datetime
from uuid import UUID

from django.db import transaction
from django.db.models import Exists, OuterRef

from games.lists import children
from games.lobby import hosting, reviews
from games.models import Reaction, Seat
from ohno_service.base import ids, paging, throttle
from ohno_service.base.errors import InvalidInput, NotFound
from ohno_service.base.reasons import Reason
from ohno_service.flows import people, rechecks
from ohno_service.updates import change_records
from players import contact
from players.accounts.models import Player
from players.accounts.selectors.actors import Actor
from players.accounts.selectors.profiles import PlayerView
from players.accounts.services import locks
from players.families import guardians
from players.families import news as family_news
from players.groups import selectors as group_selectors
from players.notifications import inbox
from players.notifications.kinds import NotificationKind
from players.social.selectors import blocks as block_selectors
from players.social.services import blocks as block_services

BLOCKS = throttle.Limit("blocks", most=100, seconds=3600)


def page(actor: Actor, child_id: str | None, cursor: str | None, limit: int | None) -> paging.Page[PlayerView]:
    return block_selectors.page(actor, _blocker(actor, child_id), cursor, limit)


def block(actor: Actor, player_id: str, child_id: str | None, *, now: datetime) -> None:
    """Block a player, which makes the two strangers, ends any friendship and invitations, and parts them in lobbies.

    A game that has been dealt goes on. If it is a child's, their guardians are told, and can end it for the child.
    """
    me, other = people.subject(actor, child_id), ids.parse(player_id, "player")
    if me == other:
        raise InvalidInput("You cannot block yourself.", reason=Reason.THAT_IS_YOU, field="player_id")
    throttle.spend(BLOCKS, str(actor.player_id), now=now)
    with rechecks.around(me, now=now):
        both = locks.players(me, other)
        if len(both) < 2:
            raise NotFound("There is no such player.")
        people.subject(actor, child_id)  # A guardian may have been removed while we waited.
        # They could come back as a new guest, with a code that they have seen.
        hosting.renew_codes(me, reviews.flag([me], now=now), known_to=other, now=now)
        block_services.add(both[me], both[other], by=actor.player_id, now=now)
        _drop_reactions(me, other, now)
        if both[me].is_child:
            _tell_of_running_games(me, both[other], now)


@transaction.atomic
def unblock(actor: Actor, player_id: str, child_id: str | None, *, now: datetime) -> None:
    """Undo a block. A child can block, but only a guardian can undo it, or for a pupil an organiser."""
    contact.require_adult(actor)
    locks.players(_blocker(actor, child_id))
    blocker_id = _blocker(actor, child_id)  # A guardian may have been removed while we waited.
    block_services.undo(blocker_id, ids.parse(player_id, "player"), by=actor.player_id, now=now)
    family_news.maybe_dealt_with(blocker_id, now=now)


def _blocker(actor: Actor, child_id: str | None) -> UUID:
    """Return the id of the actor, or of the child or pupil of theirs for whom they act."""
    if child_id and (
        pupil := group_selectors.pupils_of(actor.player_id).filter(id=ids.parse(child_id, "child")).first()
    ):
        return pupil.id
    return people.subject(actor, child_id)


def _drop_reactions(blocker_id: UUID, other_id: UUID, now: datetime) -> None:
    theirs = Seat.objects.filter(player_id=other_id, game_id=OuterRef("game_id"), number=OuterRef("seat"))
    said = Reaction.objects.filter(Exists(theirs), recipient_id=blocker_id)
    change_records.write_for_each(change_records.Kind.GONE_REACTION, said.filter(seen=False), "recipient_id", now=now)
    said.delete()


def _tell_of_running_games(child_id: UUID, other: Player, now: datetime) -> None:
    adults, kind = guardians.of(child_id), NotificationKind.BLOCKED_IN_GAME
    for seat in children.seats_beside_the_blocked(child_id).filter(game__seats__player=other):
        # The seat's number makes the entry unique, in case two children of one guardian sit at this table.
        inbox.write(
            [
                inbox.entry(each.id, kind, seat.game_id, seat.number, actor=other, child_id=child_id, now=now)
                for each in adults
            ]
        )
