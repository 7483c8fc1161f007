"""Sending notifications and updates about a group to its members, and to the guardians of its children."""

from collections.abc import Iterable
from datetime import datetime, timedelta
from uuid import UUID

from django.db.models import Q

from ohno_service.base.jobs import wake
from ohno_service.updates import change_records
from ohno_service.updates.models import Feed
from players.accounts.models import Player
from players.families import guardians
from players.groups import selectors
from players.groups.models import Membership
from players.notifications import inbox
from players.notifications.kinds import NotificationKind as Kind
from players.notifications.models import Notification
from players.social.selectors import blocks

_ASKED_AGAIN_AFTER = timedelta(days=7)


def changed(group_id: UUID, *, now: datetime) -> None:
    """Write change records, so that every app that shows this group reads it again.

    Call it before deleting a membership, or that member's apps will not be told.
    """
    rows = list(Membership.objects.filter(group=group_id).values_list("player", "player__is_child", "player__pupil_of"))
    by_child = guardians.of_each([key for key, is_child, pupil_of in rows if is_child and not pupil_of])
    readers = {row[0] for row in rows} | {each.id for adults in by_child.values() for each in adults}
    following = Feed.objects.filter(player__in=readers).values_list("player", flat=True)
    change_records.note(change_records.Kind.GROUP, group_id, list(following), now=now)
    wake_followers(group_id)


def wake_followers(group_id: UUID) -> None:
    """Have the streams of a group's seasons read them again, after the commit. It writes nothing."""
    wake.after_commit(topics=[wake.topic("group", group_id)])


def lost_child(adult: Player, child: Player, *, now: datetime) -> None:
    """Write change records for a child's groups to a former guardian, whose apps may no longer show them."""
    if Feed.objects.filter(player=adult).exists():
        for group_id in Membership.objects.filter(player=child).values_list("group", flat=True):
            change_records.note(change_records.Kind.GROUP, group_id, [adult.id], now=now)


def tell(kind: Kind, group_id: UUID, player_ids: Iterable[UUID], *, actor: Player | None = None, now: datetime) -> None:
    inbox.write([inbox.entry(each, kind, actor=actor, group_id=group_id, now=now) for each in player_ids])


def asked(group_id: UUID, asker: Player, *, now: datetime) -> None:
    """Notify the organisers of a request to join, except those who have a block with the asker.

    An organiser hears of one asker only once in seven days. A repeated request still appears in the list of members.
    """
    told = Notification.objects.filter(actor=asker, group_id=group_id, kind=Kind.ASKED_TO_JOIN.value)
    lately = told.filter(created_at__gt=now - _ASKED_AGAIN_AFTER).values_list("player", flat=True)
    organisers = set(selectors.organisers(group_id).values_list("player", flat=True))
    tell(Kind.ASKED_TO_JOIN, group_id, organisers - {*lately, *blocks.apart_from([asker.id])}, actor=asker, now=now)


def joined(group_id: UUID, player: Player, *, by: UUID, now: datetime) -> None:
    """Notify a new member that they have been let in, and notify the guardians concerned.

    For a child, those are the child's guardians. For an adult, they are the guardians of every child in the group. `by`
    is the organiser who approved, who is not notified.
    """
    tell(Kind.JOINED_GROUP, group_id, [player.id], now=now)
    children = selectors.members(group_id).filter(player__is_child=True, player__pupil_of=None)
    about = [player.id] if player.is_child else list(children.values_list("player", flat=True))
    child_of = {each.id: child_id for child_id, adults in guardians.of_each(about).items() for each in adults}
    kind, actor = (Kind.JOINED_GROUP, None) if player.is_child else (Kind.ADULT_JOINED, player)
    inbox.write(
        [
            inbox.entry(adult_id, kind, actor=actor, group_id=group_id, child_id=child_id, now=now)
            for adult_id, child_id in child_of.items()
            if adult_id not in (by, player.id)
        ]
    )


def forget(group_id: UUID, player_id: UUID) -> None:
    """Delete the inbox entries about a group for a player who has left it, and their guardians' entries about them."""
    inbox.erase(Notification.objects.filter(Q(player=player_id, child=None) | Q(child=player_id), group_id=group_id))
