"""Reading the state of one household and its groups, so that it can be compared before and after an action."""

from collections import Counter, defaultdict
from collections.abc import Collection
from dataclasses import dataclass
from uuid import UUID

from django.db.models import Q

from games.models import GameStatus, Seat
from ohno_service.seasons.models import Season
from players import contact
from players.accounts.models import Device, Player
from players.families import guardians
from players.groups import selectors as group_selectors
from players.groups.models import Group, Membership
from players.notifications.kinds import NotificationKind
from players.notifications.models import Notification
from players.social.models import Friendship


@dataclass(frozen=True, slots=True)
class Scope:
    """The players and groups whose fate a reader may learn. Nothing outside it is reported."""

    household: Collection[UUID] = ()
    groups: Collection[UUID] = ()
    blocked: Collection[UUID] = ()
    """Those whom the reader has blocked. A group that one of them named gets a made-up name, in `language`."""
    language: str = "en"


@dataclass(frozen=True, slots=True)
class Snapshot:
    """What stands within a scope. Its people are the household and the pupils of the groups."""

    people: list[UUID]
    devices: Counter[UUID]
    guardians: dict[UUID, list[UUID]]
    told_to_pair: set[tuple[UUID, UUID, UUID]]
    """The id of each inbox entry, its child and its reader."""
    consents: set[tuple[UUID, str]]
    friendships: set[tuple[UUID, UUID]]
    groups: dict[UUID, str]
    """The names of those that are open."""
    roles: dict[tuple[UUID, UUID], str]
    """By group and member."""
    seasons: dict[UUID, Season]
    """Those that have games to see to."""
    lobbies: dict[UUID, list[UUID]]
    """The people at each."""
    invite_codes: dict[UUID, str | None]


def household_of(player_id: UUID) -> Scope:
    """Return the scope of a player, their children, and the groups that any of them is in."""
    household = {player_id, *guardians.children_of(player_id).values_list("id", flat=True)}
    joined = group_selectors.memberships().filter(player__in=household, joined=True)
    return Scope(household, set(joined.values_list("group", flat=True)))


def take(scope: Scope) -> Snapshot:
    household = scope.household
    people = Player.objects.filter(Q(id__in=household) | Q(id__in=_pupils(scope)), deleted_at=None)
    people_ids = list(people.order_by("is_child", "created_at", "display_name", "id").values_list("id", flat=True))
    told = Notification.objects.filter(child__in=household, kind=NotificationKind.CHILD_SIGNED_OUT.value)
    friendships = Friendship.objects.filter(Q(requester__in=household) | Q(addressee__in=household))
    members = Membership.objects.filter(group__in=scope.groups, joined=True).order_by("created_at", "id")
    waiting = Seat.objects.filter(player__in=household, game__status=GameStatus.WAITING.value)
    groups = Group.objects.filter(id__in=scope.groups, closed_at=None).order_by("id")
    return Snapshot(
        people=people_ids,
        devices=Counter(Device.objects.filter(player__in=people_ids).values_list("player", flat=True)),
        guardians={key: [each.id for each in adults] for key, adults in guardians.of_each(household).items()},
        told_to_pair=set(told.values_list("id", "child", "player")),
        consents=set(contact.standing().filter(child__in=household).values_list("child", "kind")),
        friendships={(row.requester_id, row.addressee_id) for row in friendships if row.stands},
        groups={each.id: group_selectors.visible_name(each, scope.blocked, scope.language) for each in groups},
        roles={(group, player): role for group, player, role in members.values_list("group", "player", "role")},
        seasons=Season.objects.filter(group__in=scope.groups, due_at__isnull=False).order_by("id").in_bulk(),
        lobbies=people_at(list(waiting.values_list("game", flat=True))),
        invite_codes=dict(waiting.values_list("game", "game__invite_code")),
    )


def people_at(game_ids: Collection[UUID]) -> dict[UUID, list[UUID]]:
    """Return the ids of the people at each of these games, by seat. The oldest game comes first."""
    seats = Seat.objects.filter(game__in=game_ids, player__isnull=False).order_by("game__created_at", "game", "number")
    found = defaultdict(list)
    for game_id, player_id in seats.values_list("game", "player"):
        found[game_id].append(player_id)
    return dict(found)


def _pupils(scope: Scope) -> list[UUID]:
    rows = Membership.objects.filter(group__in=scope.groups, player__pupil_of__isnull=False)
    return list(rows.values_list("player", flat=True))
