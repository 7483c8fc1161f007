"""A guardian's overview of a child's friends, blocks, opponents and devices."""

from dataclasses import dataclass
from datetime import datetime
from itertools import starmap
from uuid import UUID

from django.db.models import Max
from django.db.models.functions import Coalesce

from games.lists import children
from games.lists.children import ChildGame
from games.lobby import selectors as lobby_selectors
from games.models import GameStatus, Seat
from games.selectors import tables
from ohno_service.base.paging import MAX_LIMIT
from players import contact
from players.accounts.models import Player
from players.accounts.selectors import devices
from players.accounts.selectors.actors import Actor
from players.accounts.selectors.devices import DeviceView
from players.accounts.selectors.profiles import PlayerView
from players.families import selectors as family_selectors
from players.families.selectors import ChildView
from players.social.models import Acquaintance
from players.social.selectors import blocks, friends
from players.social.selectors.friends import FriendStatus, FriendView

_MINE_TO_APPROVE = (FriendStatus.WAITING_FOR_ME, FriendStatus.WAITING_FOR_MY_PARENT)


@dataclass(frozen=True, slots=True)
class Opponent:
    """Someone with whom a child has played."""

    player: PlayerView
    """Who."""
    is_stranger: bool
    """True if the child does not know them, or if there is a block between the two."""
    last_played_at: datetime
    """When their last game ended, or began if it is still running."""


@dataclass(frozen=True, slots=True)
class GuardiansBlock:
    """A block that a guardian made for a child. Only that guardian can undo it."""

    player_id: UUID
    """Who is blocked."""
    guardian_id: UUID
    """Who made the block. It may be me."""


@dataclass(frozen=True, slots=True)
class ChildOverview:
    """All that a parent looks after. Each list holds the newest 200."""

    child: ChildView
    """The child, with their settings and consents."""
    waiting_for_approval: tuple[FriendView, ...]
    """Friend requests, from the child or to them, that I can approve or remove."""
    friends: tuple[FriendView, ...]
    """Their friends, and requests that wait for the other side."""
    blocks: tuple[PlayerView, ...]
    """Whom they have blocked, or I for them."""
    recent_opponents: tuple[Opponent, ...]
    """Of their running games, and those of the last 90 days."""
    devices: tuple[DeviceView, ...]
    """Where they are signed in."""
    others_met: tuple[PlayerView, ...] = ()
    """Whoever else they know through an invite code, share a lobby with or are invited by, and have not blocked."""
    guardians_blocks: tuple[GuardiansBlock, ...] = ()
    """Which guardian made which of `blocks`. A block that is not here is the child's own."""
    games_with_the_blocked: tuple[ChildGame, ...] = ()
    """The running games that they still share with someone whom they have blocked. I can end each for them."""


def overview(actor: Actor, child_id: str | UUID, *, now: datetime) -> ChildOverview:
    child = family_selectors.child(actor, child_id, now=now)
    kid = child.player.id
    ties = friends.page(actor, kid, None, MAX_LIMIT).items
    blocked = blocks.page(actor, kid, None, MAX_LIMIT).items
    opponents = _opponents(kid, actor, now)
    listed = [child.player, *blocked, *(each.player for each in ties), *(each.player for each in opponents)]
    listed += [each.player for each in child.guardians]
    going_on = list(children.seats_beside_the_blocked(kid).order_by("game__dealt_at").values_list("game", flat=True))
    return ChildOverview(
        child=child,
        waiting_for_approval=tuple(each for each in ties if each.status in _MINE_TO_APPROVE),
        friends=tuple(each for each in ties if each.status not in _MINE_TO_APPROVE),
        blocks=tuple(blocked),
        recent_opponents=opponents,
        devices=tuple(devices.page(actor, None, MAX_LIMIT, child_id=kid, now=now).items),
        others_met=_others_met(kid, actor, {each.id for each in listed}, now),
        guardians_blocks=tuple(starmap(GuardiansBlock, blocks.makers(kid, [each.id for each in blocked]))),
        games_with_the_blocked=tuple(children.of_tables(tables.load_undamaged(going_on), actor, kid)),
    )


def _others_met(child_id: UUID, parent: Actor, listed: set[UUID], now: datetime) -> tuple[PlayerView, ...]:
    by_code = Acquaintance.objects.filter(player=child_id).values("other")
    waiting = Seat.objects.filter(game__seats__player=child_id, game__status=GameStatus.WAITING.value).values("player")
    inviting = lobby_selectors.open_invitations(now).filter(invitee=child_id).values("inviter")
    met = Player.objects.filter(id__in=by_code.union(waiting, inviting), deleted_at=None).exclude(id__in=listed)
    newest = list(met.order_by("-last_seen_at", "id")[:MAX_LIMIT])
    visible = contact.visible_profiles(newest, parent, child_id)
    return tuple(visible[each.id] for each in newest)


def _opponents(child_id: UUID, parent: Actor, now: datetime) -> tuple[Opponent, ...]:
    seats = Seat.objects.filter(game__seats__player=child_id, game__dealt_at__isnull=False, player__isnull=False)
    recent = seats.filter(player__deleted_at=None).exclude(game__ended_at__lt=now - lobby_selectors.RECENT)
    played = (
        recent.exclude(player=child_id)
        .values_list("player")
        .annotate(at=Max(Coalesce("game__ended_at", "game__dealt_at")))
    )
    last = dict(played.order_by("-at")[:MAX_LIMIT])
    visible = contact.visible_profiles(Player.objects.filter(id__in=last), parent, child_id)
    known = contact.known_to(child_id, last)
    return tuple(Opponent(visible[each], each not in known, at) for each, at in last.items())
