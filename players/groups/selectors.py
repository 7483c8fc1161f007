"""Groups and their members, as each reader may see them."""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum
from uuid import UUID

from django.db.models import Count, QuerySet

from ohno_service.base import encryption, ids, paging
from ohno_service.base.errors import Forbidden, NotFound
from ohno_service.base.reasons import Reason
from players import contact
from players.accounts.models import Player
from players.accounts.selectors import accounts, profiles
from players.accounts.selectors.actors import Actor
from players.accounts.selectors.profiles import PlayerView
from players.families import guardians
from players.groups.models import Group, GroupRole, Membership
from players.names import generated
from players.social.models import Block

PROFILE_COLUMNS = tuple(f"player__{name}" for name in contact.PROFILE_COLUMNS)
_ORGANISING_COLUMNS = ("player__suspended_at", "player__vouched", "player__account__email")


class MemberStatus(StrEnum):
    """ASKED until an organiser approves, and then JOINED."""

    ASKED = "ASKED"
    JOINED = "JOINED"


@dataclass(frozen=True, slots=True)
class GroupView:
    """A family across households, a class or a club. Its members know each other for as long as both are members."""

    id: UUID
    """The group's id."""
    name: str
    """Show it as text. It is a made-up one if I have blocked whoever typed it."""
    join_code: str | None
    """Lets others ask to join. Null unless I am an organiser."""
    role: GroupRole | None
    """Mine. Null if only a child of mine is in it."""
    status: MemberStatus
    """JOINED once I, or a child of mine, have been let in."""
    child_ids: tuple[UUID, ...]
    """My children who are in it, or whom I have asked to enter."""
    member_count: int
    """How many have joined, pupils included."""
    pupil_count: int
    """How many of those are pupils."""
    asked_count: int
    """How many wait to be let in. 0 unless I am an organiser."""
    created_at: datetime
    """When it was made."""


@dataclass(frozen=True, slots=True)
class GroupPreview:
    """Whom a join code would bring me, or my child, together with."""

    name: str
    """The group's name. Show it as text."""
    adults: tuple[PlayerView, ...]
    """Its adults, the organisers first."""
    child_count: int
    """How many children are in it."""


@dataclass(frozen=True, slots=True)
class MemberView:
    """Someone who is in a group, or has asked to be."""

    player: PlayerView
    """Who it is."""
    role: GroupRole
    """What they are there."""
    status: MemberStatus
    """Whether they have been let in."""
    is_child: bool
    """Whether it is a child's profile, or a pupil's."""
    since: datetime = paging.EPOCH
    """When they were let in, or else when they asked."""
    block_count: int = 0
    """How many players a pupil has blocked. 0 unless I am an organiser, who can list and undo those blocks."""
    signed_in: bool = True
    """False for a pupil who has never used their card. It is always true unless I am an organiser."""
    may_organise: bool = False
    """Whether they could be an organiser: an adult member with a confirmed address. False unless I am one."""


@dataclass(frozen=True, slots=True)
class LoginCard:
    """What a pupil signs in with."""

    player: PlayerView
    """The pupil."""
    login_code: str
    """Twenty characters, for pairing a device any number of times. Keep it out of URLs, except in the fragment."""


@dataclass(frozen=True, slots=True)
class Place:
    """A reader's ties to a group. `rows` holds their own membership and those of their children."""

    group: Group
    reader: Actor
    rows: Sequence[Membership]

    @property
    def own(self) -> Membership | None:
        return next((row for row in self.rows if row.player_id == self.reader.player_id), None)

    @property
    def organises(self) -> bool:
        return self.own is not None and self.own.joined and self.own.role == GroupRole.ORGANISER

    def visible_profiles(self, players: Iterable[Player]) -> dict[UUID, PlayerView]:
        """Return these players' profiles by id, with the names that the reader may see.

        A guardian who is not a member also sees the names that their child in the group sees.
        """
        inside = [row.player_id for row in self.rows if row.joined]
        child_id = None if self.reader.player_id in inside else next(iter(inside), None)
        return contact.visible_profiles(players, self.reader, child_id)


def memberships() -> QuerySet[Membership]:
    """Return the memberships, and the requests to join, of every group that is not closed."""
    return Membership.objects.filter(group__closed_at=None)


def members(group_id: UUID) -> QuerySet[Membership]:
    return memberships().filter(group=group_id, joined=True)


def organisers(group_id: UUID) -> QuerySet[Membership]:
    return members(group_id).filter(role=GroupRole.ORGANISER.value)


def groupmates(player_id: UUID, among: Collection[UUID]) -> set[UUID]:
    """Return the ids in `among` of those who are in a group with this player."""
    mine = Membership.objects.filter(player=player_id, joined=True).values("group")
    return set(
        Membership.objects.filter(player__in=among, joined=True, group__in=mine).values_list("player", flat=True)
    )


def place(actor: Actor, group_id: str | UUID) -> Place:
    """Return the actor's ties to a group. If they have none, raise the same NotFound as for an unknown group."""
    if rows := list(_family_rows(actor).filter(group=ids.parse(group_id, "group"))):
        return Place(rows[0].group, actor, rows)
    raise no_such_group()


def inside(actor: Actor, group_id: str | UUID) -> Place:
    """Return the actor's ties to a group, or refuse unless they or a child of theirs have been let in."""
    found = place(actor, group_id)
    if not any(row.joined for row in found.rows):
        raise Forbidden("An organiser has yet to let you in to this group.", reason=Reason.NOT_LET_IN_YET)
    return found


def organised(actor: Actor, group_id: str | UUID) -> Place:
    found = place(actor, group_id)
    if not found.organises:
        raise Forbidden("Only an organiser of the group may do this.", reason=Reason.ORGANISER_ONLY)
    return found


def no_such_group() -> NotFound:
    return NotFound("There is no such group.")


def group(actor: Actor, group_id: str | UUID) -> GroupView:
    return _views(actor, [place(actor, group_id)])[0]


def page(actor: Actor, cursor: str | None, limit: int | None) -> paging.Page[GroupView]:
    rows = list(_family_rows(actor))
    found = paging.newest_first(Group.objects.filter(id__in={row.group_id for row in rows}), cursor, limit)
    places = [Place(each, actor, [row for row in rows if row.group_id == each.id]) for each in found.items]
    return paging.Page(_views(actor, places), found.cursors, found.more)


def visible_name(group: Group, blocked: Collection[UUID], language: str) -> str:
    """Return a group's name, or a made-up one if it was typed by one of those whom the reader has `blocked`."""
    return generated.made_up(group.id, language) if group.named_by_id in blocked else group.name


def preview(reader: Actor, group: Group, *, now: datetime) -> GroupPreview:
    """Return what an adult who has a group's code may see of it: the adults' names, and the number of minors."""
    rows = list(members(group.id).select_related("player").only("role", *PROFILE_COLUMNS).order_by("created_at", "id"))
    adults = [row for row in rows if not contact.is_minor(row.player, now=now)]
    adults.sort(key=lambda row: row.role != GroupRole.ORGANISER)
    visible = contact.introduced_profiles([row.player for row in adults], reader.player_id)
    name = visible_name(group, contact.blocked_by(reader.player_id), reader.language)
    return GroupPreview(name, tuple(visible.values()), len(rows) - len(adults))


def member_page(
    actor: Actor, group_id: str | UUID, cursor: str | None, limit: int | None, *, now: datetime
) -> paging.Page[MemberView]:
    """Return a page of a group's members, in the order that they joined. An organiser also sees the requests."""
    mine = inside(actor, group_id)
    rows = memberships().filter(group=mine.group) if mine.organises else members(mine.group.id)
    in_order = {
        paging.Position(0, paging.microseconds(at), key): key for at, key in rows.values_list("created_at", "id")
    }
    found = paging.of_all(in_order, cursor, limit)
    shown = (
        rows.select_related("player__account")
        .only("role", "joined", "card_used", "created_at", *PROFILE_COLUMNS, *_ORGANISING_COLUMNS)
        .in_bulk(found.items)
    )
    left = [(shown[key], at) for key, at in zip(found.items, found.cursors, strict=True) if key in shown]
    return paging.Page(member_views(mine, [row for row, _ in left], now=now), [at for _, at in left], found.more)


def member_views(mine: Place, rows: Sequence[Membership], *, now: datetime) -> list[MemberView]:
    """Return the view of each of these memberships.

    A request to join shows the typed name unless there is a block, or the organisers could not tell who is asking.
    """
    visible = mine.visible_profiles(row.player for row in rows if row.joined)
    visible |= contact.introduced_profiles([row.player for row in rows if not row.joined], mine.reader.player_id)
    pupils = {row.player_id for row in rows if mine.organises and row.role == GroupRole.PUPIL}
    blocks = Counter(Block.objects.filter(blocker__in=pupils).values_list("blocker", flat=True))
    return [
        MemberView(
            visible[row.player_id],
            _role(row),
            _status([row]),
            row.player.is_child,
            row.created_at,
            blocks[row.player_id],
            signed_in=row.card_used or row.player_id not in pupils,
            may_organise=mine.organises and may_organise(row, now=now),
        )
        for row in rows
    ]


def may_organise(row: Membership, *, now: datetime) -> bool:
    player = row.player
    return (
        row.joined and not (contact.is_minor(player, now=now) or player.suspended_at) and accounts.is_confirmed(player)
    )


def pupils(actor: Actor, group_id: str | UUID) -> QuerySet[Membership]:
    """Return the pupils of a group that the actor organises, in the order that they were made."""
    rows = members(organised(actor, group_id).group.id).filter(role=GroupRole.PUPIL.value)
    return rows.select_related("player").order_by("created_at", "id")


def pupil(actor: Actor, group_id: str | UUID, player_id: str | UUID) -> Membership:
    if found := pupils(actor, group_id).filter(player=ids.parse(player_id, "pupil")).first():
        return found
    raise NotFound("This group has no such pupil.")


def pupils_of(adult_id: UUID) -> QuerySet[Player]:
    """Return the pupils of every group that this player organises."""
    theirs = memberships().filter(player=adult_id, joined=True, role=GroupRole.ORGANISER.value)
    return Player.objects.filter(pupil_of__in=theirs.values("group"))


def cards(actor: Actor, group_id: str | UUID) -> tuple[LoginCard, ...]:
    return tuple(map(card, pupils(actor, group_id)))


def card(row: Membership) -> LoginCard:
    return LoginCard(profiles.public(row.player), encryption.decrypt(row.card).decode())


def _family_rows(actor: Actor) -> QuerySet[Membership]:
    children = [] if actor.is_child else guardians.children_of(actor.player_id).values_list("id", flat=True)
    rows = memberships().filter(player__in=[actor.player_id, *children])
    return rows.select_related("group").order_by("created_at", "id")


def _views(reader: Actor, places: Sequence[Place]) -> list[GroupView]:
    counts = Counter[tuple[UUID, str]]()
    rows = memberships().filter(group__in=[each.group for each in places])
    for group_id, role, joined, count in rows.values_list("group", "role", "joined").annotate(Count("id")):
        counts.update({(group_id, role if joined else "asked"): count, (group_id, "joined"): count * joined})
    blocked = contact.blocked_by(reader.player_id) if places else set()
    return [
        GroupView(
            id=each.group.id,
            name=visible_name(each.group, blocked, reader.language),
            join_code=each.group.join_code if each.organises else None,
            role=_role(each.own) if each.own else None,
            status=_status(each.rows),
            child_ids=tuple(row.player_id for row in each.rows if row is not each.own),
            member_count=counts[each.group.id, "joined"],
            pupil_count=counts[each.group.id, GroupRole.PUPIL],
            asked_count=counts[each.group.id, "asked"] if each.organises else 0,
            created_at=each.group.created_at,
        )
        for each in places
    ]


def _role(row: Membership) -> GroupRole:
    return GroupRole(row.role)


def _status(rows: Sequence[Membership]) -> MemberStatus:
    return MemberStatus.JOINED if any(row.joined for row in rows) else MemberStatus.ASKED
