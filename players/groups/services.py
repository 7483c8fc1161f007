"""Creating, joining, running, leaving and closing a group.

Locks are taken in this order: players, lobbies, groups.
"""

from collections.abc import Collection
from datetime import datetime, timedelta
from typing import Any
from uuid import UUID

from django.db import transaction
from django.db.models import QuerySet

from ohno_service.base import ids, text, throttle
from ohno_service.base.errors import Forbidden, InvalidInput, NotFound
from ohno_service.base.jobs import followups, wake
from ohno_service.base.models import Fact
from ohno_service.base.reasons import Reason
from ohno_service.base.unset import UNSET, Unset
from players import contact
from players.accounts.models import Device, Player
from players.accounts.selectors import accounts
from players.accounts.selectors.actors import Actor
from players.accounts.services import devices, locks
from players.families import services as families
from players.groups import news, selectors
from players.groups.models import Group, GroupRole, Membership
from players.groups.selectors import GroupPreview, GroupView, MemberView, Place
from players.notifications import inbox
from players.notifications.kinds import NotificationKind as Kind
from players.notifications.models import Notification

CLEAR_JOB = "closed_groups"
CODE_LENGTH = 10
MAX_MEMBERS = 200
MAX_GROUPS = 20
REQUEST_LIFE = timedelta(days=30)
NEW_GROUPS = throttle.Limit("new groups", most=30, seconds=86400)
# Also the limit on guessing codes.
TRIES = throttle.Limit("tries of join codes", most=60, seconds=3600)
WRONG_CODES = throttle.by_address("wrong join codes", "wrong_invite_codes", 600)


@transaction.atomic
def create(actor: Actor, name: str, *, now: datetime) -> GroupView:
    contact.require_adult(actor)
    maker = locks.player(actor.player_id)
    _require_grown(maker, now)
    if not accounts.is_confirmed(maker):
        raise Forbidden("Confirm an email address before you make a group.", reason=Reason.NEEDS_EMAIL)
    name = text.clean_name(name, "name")
    _require_few_groups(maker)
    throttle.spend(NEW_GROUPS, str(maker.id), now=now)
    group = Group.objects.create(name=name, named_by=maker, join_code=ids.new_code(CODE_LENGTH), created_at=now)
    Membership.objects.create(group=group, player=maker, role=GroupRole.ORGANISER.value, joined=True, created_at=now)
    news.changed(group.id, now=now)
    return selectors.group(actor, group.id)


@transaction.atomic
def update(
    actor: Actor, group_id: str | UUID, *, name: str | Unset = UNSET, new_join_code: bool = False, now: datetime
) -> GroupView:
    group = hold(actor, group_id).group
    if new_join_code:
        group.join_code = ids.new_code(CODE_LENGTH)
    if name is UNSET:
        rename(group, group.name, by=group.named_by_id, now=now)
    else:
        rename(group, name, by=actor.player_id, now=now)
    return selectors.group(actor, group.id)


def rename(group: Group, name: str, *, by: UUID | None = None, now: datetime) -> None:
    """Save a locked group under this name. `by` is the organiser who typed it, or None for staff."""
    group.name, group.named_by_id = text.clean_name(name, "name"), by
    group.save()
    news.changed(group.id, now=now)


def preview(actor: Actor, code: str, *, now: datetime) -> GroupPreview:
    return selectors.preview(actor, _find(actor, code, now), now=now)


def ask(actor: Actor, code: str, child_id: str | None = None, *, now: datetime) -> GroupView:
    """Ask to join a group, or with `child_id` ask for a child to join it. Asking again changes nothing.

    An organiser's own child is let in at once.
    """
    found = _find(actor, code, now)
    with transaction.atomic():
        player = locks.player(actor.player_id) if child_id is None else families.lock_child(actor, child_id)
        if not any(each.join_code == found.join_code for each in lock([found.id])):
            raise _no_such_code()
        row = Membership.objects.filter(group=found, player=player).first()
        if row is None:
            _require_few_groups(player)
        if child_id is not None and selectors.organisers(found.id).filter(player=actor.player_id).exists():
            _let_in(row or Membership(group=found, player=player), by=actor.player_id, now=now)
            news.changed(found.id, now=now)
        elif row is None:
            require_room(found.id, 1)
            if Membership.objects.filter(group=found, joined=False).count() >= MAX_MEMBERS:
                raise InvalidInput(
                    f"{MAX_MEMBERS} are waiting to join this group already.", reason=Reason.TOO_MANY_ASKING
                )
            Membership.objects.create(group=found, player=player, created_at=now)
            news.asked(found.id, player, now=now)
            news.changed(found.id, now=now)
        return selectors.group(actor, found.id)


@transaction.atomic
def approve(actor: Actor, group_id: str | UUID, player_id: str | UUID, *, now: datetime) -> MemberView:
    """Let in someone who has asked. Doing so twice changes nothing."""
    mine, row = _hold_member(actor, group_id, player_id)
    _let_in(row, by=actor.player_id, now=now)
    return selectors.member_views(mine, [row], now=now)[0]


@transaction.atomic
def set_role(
    actor: Actor, group_id: str | UUID, player_id: str | UUID, role: GroupRole, *, now: datetime
) -> MemberView:
    """Make an adult an organiser, or an organiser an ordinary member."""
    mine, row = _hold_member(actor, group_id, player_id)
    if role == row.role:
        return selectors.member_views(mine, [row], now=now)[0]
    if GroupRole.PUPIL in (role, row.role):
        raise InvalidInput("Nobody becomes a pupil, or stops being one.", field="role")
    if role is GroupRole.ORGANISER:
        if not selectors.may_organise(row, now=now):
            raise InvalidInput(
                "An organiser must be an adult who has joined, with a confirmed address.", reason=Reason.CANNOT_ORGANISE
            )
        _promote(row, now)
    else:
        if not selectors.organisers(row.group_id).exclude(id=row.id).exists():
            raise _last_organiser()
        row.role = role.value
        row.save()
        theirs = Notification.objects.filter(player=row.player, group_id=row.group_id)
        inbox.erase(theirs.filter(kind__in=[Kind.ASKED_TO_JOIN.value, Kind.NOW_ORGANISER.value]))
    news.changed(row.group_id, now=now)
    return selectors.member_views(mine, [row], now=now)[0]


def lock(group_ids: Collection[UUID]) -> list[Group]:
    """Lock and return those of these groups that are open."""
    return list(Group.objects.select_for_update(no_key=True).filter(id__in=group_ids, closed_at=None).order_by("id"))


def lock_all_of(player_ids: Collection[UUID]) -> None:
    lock(list(Membership.objects.filter(player__in=player_ids).values_list("group", flat=True)))


def hold(actor: Actor, group_id: str | UUID) -> Place:
    """Lock a group that the actor organises, and return their ties to it.

    Their role is checked again under the lock, because they may have been removed meanwhile.
    """
    lock([selectors.organised(actor, group_id).group.id])
    return selectors.organised(actor, group_id)


def require_room(group_id: UUID, more: int) -> None:
    if (count := selectors.members(group_id).count()) + more > MAX_MEMBERS:
        raise InvalidInput(
            f"A group has at most {MAX_MEMBERS} members, and this one has {count}.",
            reason=Reason.GROUP_FULL,
            params={"most": MAX_MEMBERS},
        )


def leave(row: Membership, *, now: datetime) -> None:
    """Remove a membership. Call it with the player and the group locked.

    The last organiser is refused if there are other members and none of them can take over.
    """
    if _is_last_organiser(row) and _others(row).exists() and not _successor(row, now):
        raise _last_organiser()
    if row.joined:
        _note_ties(row, now)
        followups.note(Fact.LEFT_GROUP, row.player_id, row.group_id, now=now)
    _drop(row, now)


def discard(rows: QuerySet[Any], now: datetime) -> None:
    """Delete the memberships of a player who is being deleted. Call it with them and their groups locked."""
    for row in rows.all():
        _drop(row, now)


def forget_closed(rows: QuerySet[Membership], *, now: datetime) -> None:
    """Delete a locked player's membership of a group that has closed."""
    for row in rows:
        _note_ties(row, now)
        _drop(row, now)


def recheck(player: Player, *, now: datetime) -> None:
    """Turn a player's ordinary memberships back into requests, if they are now a minor with no guardian.

    Only a guardian may enter a minor in a group. Call it with the player locked.
    """
    if not player.is_child and contact.is_minor(player, now=now):
        rows = Membership.objects.filter(player=player, joined=True, role=GroupRole.MEMBER.value)
        lock_all_of([player.id])
        for row in rows:
            row.joined, row.created_at = False, now
            row.save()
            _note_ties(row, now)
            followups.note(Fact.LEFT_GROUP, player.id, row.group_id, now=now)


def close(group_id: UUID, *, now: datetime) -> None:
    """Close a locked group.

    Its members stop being groupmates at once, and its pupils are signed out. A background job deletes the rest.
    """
    news.changed(group_id, now=now)
    Group.objects.filter(id=group_id).update(closed_at=now)
    rows = Membership.objects.filter(group=group_id)
    rows.update(joined=False, card="", card_digest=None)
    pupils = rows.filter(role=GroupRole.PUPIL.value).values("player")
    devices.revoke(Device.objects.filter(player__in=pupils), Reason.PLAYER_DELETED)
    wake.after_commit(jobs=[CLEAR_JOB])


def _let_in(row: Membership, *, by: UUID, now: datetime) -> None:
    """Make a request into a membership, unless it is one. Call it with the player and the group locked."""
    if row.joined:
        return
    if not row.player.is_child and contact.is_minor(row.player, now=now):
        raise Forbidden("This player must be entered by a guardian.", reason=Reason.CANNOT_LET_IN)
    require_room(row.group_id, 1)
    row.joined, row.created_at = True, now
    row.save()
    _note_ties(row, now)
    news.joined(row.group_id, row.player, by=by, now=now)


def _drop(row: Membership, now: datetime) -> None:
    """Delete a membership. If it is the last organiser's, promote a successor, or close the group if there is none."""
    if not _is_last_organiser(row):
        if row.group.closed_at is None:
            news.changed(row.group_id, now=now)
    elif successor := _successor(row, now):
        _promote(successor, now)
        news.changed(row.group_id, now=now)
    else:
        close(row.group_id, now=now)
    news.forget(row.group_id, row.player_id)
    row.delete()


def _others(row: Membership) -> QuerySet[Membership]:
    return selectors.members(row.group_id).exclude(id=row.id)


def _is_last_organiser(row: Membership) -> bool:
    return row.joined and row.role == GroupRole.ORGANISER and not _others(row).filter(role=row.role).exists()


def _successor(row: Membership, now: datetime) -> Membership | None:
    """Return the membership of the longest-standing adult who may organise the group, or None.

    A group with pupils has no automatic successor. Only someone whom an organiser has chosen may take charge of them.
    """
    if _others(row).filter(role=GroupRole.PUPIL.value).exists():
        return None
    adults = _others(row).filter(player__is_child=False).select_related("player__account").order_by("created_at", "id")
    return next((each for each in adults if selectors.may_organise(each, now=now)), None)


def _promote(row: Membership, now: datetime) -> None:
    row.role = GroupRole.ORGANISER.value
    row.save()
    news.tell(Kind.NOW_ORGANISER, row.group_id, [row.player_id], now=now)


def _note_ties(row: Membership, now: datetime) -> None:
    """Record that a membership has changed whom a player knows, so that names are sent to the apps again."""
    for fact in (Fact.PROFILE_CHANGED, Fact.READER_CHANGED):
        followups.note(fact, row.player_id, now=now)


def _hold_member(actor: Actor, group_id: str | UUID, player_id: str | UUID) -> tuple[Place, Membership]:
    rows = selectors.memberships().filter(group=selectors.organised(actor, group_id).group)
    rows = rows.filter(player=ids.parse(player_id, "member")).select_related("player__account")
    locks.players(*rows.values_list("player", flat=True))
    mine = hold(actor, group_id)
    if row := rows.first():
        return mine, row
    raise no_such_member()


def no_such_member() -> NotFound:
    return NotFound("This group has no such member.")


def _find(actor: Actor, typed: str, now: datetime) -> Group:
    contact.require_adult(actor)
    _require_grown(Player.objects.get(id=actor.player_id), now)
    throttle.spend(TRIES, str(actor.player_id), now=now)
    throttle.spend(WRONG_CODES, actor.address, now=now)
    code = ids.read_code(text.storable(typed, "code"), length=CODE_LENGTH)
    if found := Group.objects.filter(join_code=code, closed_at=None).first():
        throttle.refund(WRONG_CODES, actor.address, now=now)
        return found
    raise _no_such_code()


def _require_grown(player: Player, now: datetime) -> None:
    if contact.is_minor(player, now=now):
        raise Forbidden("A child is entered in a group by their guardian.", reason=Reason.NEEDS_A_PARENT)


def _require_few_groups(player: Player) -> None:
    if selectors.memberships().filter(player=player).count() >= MAX_GROUPS:
        raise InvalidInput(
            f"A player is in at most {MAX_GROUPS} groups.", reason=Reason.TOO_MANY_GROUPS, params={"most": MAX_GROUPS}
        )


def _no_such_code() -> NotFound:
    return NotFound("No group has that code.", reason=Reason.WRONG_JOIN_CODE, field="code")


def _last_organiser() -> InvalidInput:
    return InvalidInput(
        "A group needs an organiser. Name another first, or delete the group.", reason=Reason.LAST_ORGANISER
    )
