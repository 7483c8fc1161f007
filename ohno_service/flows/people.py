"""Consents, friendships and reports, where they touch the games that players share."""

from datetime import datetime
from uuid import UUID

from games.lobby import selectors as lobby_selectors
from games.selectors import tables
from ohno_service.base import ids
from ohno_service.base.errors import Forbidden, InvalidInput
from ohno_service.base.reasons import Reason
from ohno_service.flows import rechecks
from players.accounts.selectors.actors import Actor
from players.families import news
from players.families import selectors as family_selectors
from players.families import services as families
from players.families.models import ConsentKind
from players.families.selectors import ChildView
from players.notifications.kinds import ChildChange
from players.social.models import ReportReason
from players.social.selectors import friends
from players.social.selectors.friends import FriendView
from players.social.services import friends as friend_services
from players.social.services import reports


def subject(actor: Actor, child_id: str | None) -> UUID:
    """Return the id of the actor, or of the child of theirs for whom they act."""
    return actor.player_id if child_id is None else family_selectors.own_child(actor, child_id).id


def add_friend(actor: Actor, friend_code: str | None, player_id: str | None, *, now: datetime) -> FriendView:
    if (friend_code is None) == (player_id is None):
        raise InvalidInput("Give either a friend_code or a player_id.")
    friend_services.count_request(actor, now=now)
    if friend_code is not None:
        return friend_services.befriend(actor, friend_services.owner_of(friend_code), now=now)
    other = ids.parse(player_id or "", "player")
    asked = friends.visible_to(actor.player_id) & friends.between(actor.player_id, other)
    if not (asked.exists() or lobby_selectors.how_they_met(actor.player_id, other)):
        raise Forbidden(
            "You have not played with this player. Ask for their friend code.", reason=Reason.NEEDS_FRIEND_CODE
        )
    return friend_services.befriend(actor, other, by_code=False, now=now)


def remove_friend(actor: Actor, player_id: str, child_id: str | None, *, now: datetime) -> None:
    me = subject(actor, child_id)
    with rechecks.around(me, now=now):
        if friend_services.remove(me, player_id, now=now):
            news.changed(me, actor.player_id, ChildChange.FRIEND_REMOVED, now=now)


def set_consent(
    actor: Actor, child_id: str, kind: ConsentKind, given: bool, device_id: str | None = None, *, now: datetime
) -> ChildView:
    with rechecks.around(subject(actor, child_id), now=now):
        return families.set_consent(actor, child_id, kind, given, device_id, now=now)


def report(actor: Actor, player_id: str, reason: ReportReason, game_id: str | None, *, now: datetime) -> None:
    other, table = ids.parse(player_id, "player"), tables.load_for(actor, game_id)[0] if game_id else None
    if table and not table.find_seat(other):
        raise InvalidInput("That player has no seat in that game.", reason=Reason.NOT_AT_TABLE, field="player_id")
    reports.report(actor.player_id, other, reason, table.game.id if table else None, now=now)
