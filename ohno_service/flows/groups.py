"""Changes to groups that also affect lobbies, seasons or pupils: leaving, renaming a pupil, and deleting."""

from datetime import datetime
from functools import partial
from uuid import UUID

from django.db import transaction

from games.lobby import reviews
from ohno_service.base import ids, text
from ohno_service.base.errors import Forbidden
from ohno_service.base.jobs import sweeps
from ohno_service.base.jobs.due import Due
from ohno_service.base.reasons import Reason
from ohno_service.flows import erase, rechecks, settings
from ohno_service.seasons import services as seasons
from players.accounts.selectors.actors import Actor
from players.accounts.services import locks
from players.accounts.services.profiles import Changes
from players.families import news as family_news
from players.groups import selectors as group_selectors
from players.groups import services as groups
from players.groups.models import Group, GroupRole, Membership
from players.groups.selectors import LoginCard
from players.notifications.kinds import ChildChange

_SWEEP = "clear away group"
_GROUPS_AT_ONCE = 5
_MEMBERS_AT_ONCE = 20

CLOSED = Due("players_group", "closed_at")


def remove(actor: Actor, group_id: str | UUID, player_id: str | UUID, *, now: datetime) -> None:
    """Leave a group, take a child out, or as an organiser remove anyone. A pupil who is removed is deleted."""
    member_id = ids.parse(player_id, "member")
    row = _removable(actor, group_id, member_id)
    if row.role == GroupRole.PUPIL:
        erase.delete_player(member_id, now=now)
        return
    with rechecks.around(member_id, now=now):
        locks.players(member_id)
        reviews.flag([member_id], now=now)  # Now, because lobbies are locked before groups.
        groups.lock([row.group_id])
        groups.leave(_removable(actor, group_id, member_id), now=now)
        family_news.changed(member_id, actor.player_id, ChildChange.LEFT_GROUP, now=now)


def rename_pupil(actor: Actor, group_id: str | UUID, player_id: str | UUID, name: str, *, now: datetime) -> LoginCard:
    pupil_id = group_selectors.pupil(actor, group_id, player_id).player_id
    settings.update(pupil_id, Changes(display_name=text.clean_name(name, "name")), by=actor.player_id, now=now)
    return group_selectors.card(group_selectors.pupil(actor, group_id, pupil_id))


@transaction.atomic
def delete(actor: Actor, group_id: str | UUID, *, now: datetime) -> None:
    groups.close(groups.hold(actor, group_id).group.id, now=now)


def clear_closed(*, now: datetime) -> int:
    """Delete a batch of what is left of closed groups: first their seasons, then their members, then the groups."""
    if not CLOSED.exists(now):
        return 0
    closed = Group.objects.filter(closed_at__lte=now).order_by("closed_at")
    return sweeps.each(_SWEEP, sweeps.due(_SWEEP, closed, _GROUPS_AT_ONCE, now=now), partial(_clear, now=now), now=now)


def _clear(group_id: UUID, *, now: datetime) -> None:
    settled = seasons.call_off_all(group_id, now=now)
    rows = Membership.objects.filter(group=group_id)
    for row in rows[:_MEMBERS_AT_ONCE]:
        if row.role == GroupRole.PUPIL:
            erase.delete_player(row.player_id, now=now)
        with rechecks.around(row.player_id, now=now):
            locks.players(row.player_id)
            reviews.flag([row.player_id], now=now)
            groups.forget_closed(rows.filter(id=row.id), now=now)
    if settled and not rows.exists():
        Group.objects.filter(id=group_id).delete()


def _removable(actor: Actor, group_id: str | UUID, member_id: UUID) -> Membership:
    mine = group_selectors.place(actor, group_id)
    if row := next((each for each in mine.rows if each.player_id == member_id), None):
        if row.role == GroupRole.PUPIL:
            raise Forbidden("Only an organiser takes a pupil out of their group.", reason=Reason.NOT_FOR_PUPILS)
        return row
    group_selectors.organised(actor, group_id)
    if actor.suspended:
        raise Forbidden("A suspended organiser may leave, but not remove another.", reason=Reason.SUSPENDED)
    if row := group_selectors.memberships().filter(group=mine.group, player=member_id).first():
        return row
    raise groups.no_such_member()
