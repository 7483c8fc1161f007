"""Reading open invitations, and finding out whether two players have played together."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from datetime import datetime, timedelta
from uuid import UUID

from django.db.models import Q, QuerySet

from games.models import GameStatus, Invitation, InvitationStatus, Seat
from games.models.origins import Origin
from ohno_service.base import paging
from ohno_service.base.db import rows
from players import contact
from players.accounts.selectors.actors import Actor
from players.accounts.selectors.profiles import PlayerView
from players.notifications.models import Notification

RECENT = timedelta(days=90)


@dataclass(frozen=True, slots=True)
class InvitationView:
    """An invitation to a game. It holds no seat: the first to come get them."""

    id: UUID
    """The invitation's id."""
    game_id: UUID
    """The game."""
    inviter: PlayerView
    """Who sent it."""
    invitee: PlayerView
    """Who it is for."""
    status: InvitationStatus
    """Where it stands."""
    is_rematch: bool
    """Whether the game is a rematch."""
    seat_count: int
    """The size of the table."""
    turn_seconds: int | None
    """The time for each move. Null for no clock."""
    expires_at: datetime | None
    """It stays until then, unless the game is dealt or cancelled first. Null once that has happened."""


def open_invitations(now: datetime) -> QuerySet[Invitation]:
    return Invitation.objects.filter(
        status=InvitationStatus.OPEN.value, game__status=GameStatus.WAITING.value, game__expires_at__gt=now
    )


def invitations_of(actor: Actor, *, now: datetime) -> QuerySet[Invitation]:
    """Return a player's open invitations, both to them and from them."""
    return open_invitations(now).filter(Q(invitee_id=actor.player_id) | Q(inviter_id=actor.player_id))


def invitation_page(
    actor: Actor, cursor: str | None, limit: int | None, *, now: datetime
) -> paging.Page[InvitationView]:
    found = invitations_of(actor, now=now).select_related("game", "inviter", "invitee")
    shown = paging.newest_first(found, cursor, limit)
    visible = contact.visible_profiles((each for row in shown.items for each in (row.inviter, row.invitee)), actor)
    return shown.map(lambda row: _view(row, visible))


def open_among(invitation_ids: Collection[UUID], actor: Actor, *, now: datetime) -> list[InvitationView]:
    theirs = invitations_of(actor, now=now).filter(id__in=invitation_ids)
    found = list(theirs.select_related("game", "inviter", "invitee"))
    visible = contact.visible_profiles((each for row in found for each in (row.inviter, row.invitee)), actor)
    return [_view(row, visible) for row in found]


def invitation_view(row: Invitation, sender: Actor) -> InvitationView:
    """Return an invitation as its sender sees it."""
    return _view(row, contact.visible_profiles([row.inviter, row.invitee], sender))


def _view(row: Invitation, visible: Mapping[UUID, PlayerView]) -> InvitationView:
    people = {"inviter": visible[row.inviter_id], "invitee": visible[row.invitee_id]}
    return rows.view(InvitationView, row, status=InvitationStatus(row.status), **people)


def how_they_met(one: UUID, other: UUID, *, since: datetime | None = None) -> set[bool]:
    """Return how two players have met in dealt games, as a set that is empty if they have not.

    It holds True if they shared a game among strangers, and False if they shared any other. With `since`, games that
    ended earlier do not count.
    """
    shared = Seat.objects.filter(player_id=one, game__seats__player_id=other, game__dealt_at__isnull=False)
    if since:
        shared = shared.filter(Q(game__ended_at=None) | Q(game__ended_at__gt=since))
    return {Origin(each).is_for_strangers for each in shared.values_list("game__origin", flat=True).distinct()}


def may_have_seen(player_id: UUID, others: Collection[UUID]) -> set[UUID]:
    """Return the ids of those others whose apps may hold this player's name, or whose name this player's apps may hold.

    That takes a shared game, an inbox entry, or a season in whose standings one of the two has a line.
    """
    both = [player_id, *others]
    shared = Seat.objects.filter(player__in=others, game__seats__player=player_id).values_list("player")
    told = (
        Notification.objects.filter(actor__in=both).filter(Q(player__in=both) | Q(child__in=both)).values_list("actor")
    )
    in_a_season = Seat.objects.filter(player__in=both, game__season_id__isnull=False).values_list("player")
    found = {row[0] for row in shared.union(told, in_a_season)} if others else set()
    return set(others) if player_id in found else found
