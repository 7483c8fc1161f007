"""Sending, accepting, declining and withdrawing invitations."""

from datetime import datetime
from typing import Any

from django.db import transaction
from django.db.models import QuerySet

from games.lobby import inviting, seating, selectors, services
from games.lobby.selectors import InvitationView
from games.models import Game, GameStatus, Invitation, InvitationStatus
from games.models.origins import REMATCHES
from games.selectors.tables import Table
from games.selectors.views import GameView
from games.writes import announce, changes, locks
from ohno_service.base import ids
from ohno_service.base.errors import Forbidden, NotFound
from ohno_service.base.reasons import Reason
from players.accounts.selectors.actors import Actor
from players.accounts.services import locks as player_locks
from players.notifications import inbox
from players.notifications.kinds import NotificationKind


@transaction.atomic
def invite(actor: Actor, game_id: str, player_id: str, *, now: datetime) -> InvitationView:
    """Invite a player to a lobby.

    Anyone who sits in the lobby may invite, because they could share its code anyway.
    """
    invitee_id = ids.parse(player_id, "player")
    people = player_locks.players(actor.player_id, invitee_id)
    table, _ = locks.table_for(actor, game_id)
    seating.require_free_seat(table, now)
    if not table.origin.has_code or actor.player_id not in people:
        raise Forbidden(
            "Nobody can be invited to a rematch, or to a game that the service fills.", reason=Reason.TABLE_IS_FIXED
        )
    return selectors.invitation_view(
        inviting.invite(table, people[actor.player_id], people.get(invitee_id), now=now), actor
    )


@transaction.atomic
def accept(actor: Actor, invitation_id: str, *, now: datetime) -> GameView:
    """Take the seat that an invitation offers. Accepting twice changes nothing."""
    player = player_locks.player(actor.player_id)
    table, row = _locked(invitation_id, invitee_id=actor.player_id)
    if row.status not in (InvitationStatus.OPEN, InvitationStatus.ACCEPTED) and not table.find_seat(player.id):
        raise NotFound("This invitation is no longer open.", reason=Reason.INVITATION_CLOSED)
    return services.sit_down(table, player, inviter=row.inviter, now=now)


@transaction.atomic
def decline(actor: Actor, invitation_id: str, *, now: datetime) -> None:
    _close(*_locked(invitation_id, invitee_id=actor.player_id), InvitationStatus.DECLINED, now)


@transaction.atomic
def withdraw(actor: Actor, invitation_id: str, *, now: datetime) -> None:
    _close(*_locked(invitation_id, inviter_id=actor.player_id), InvitationStatus.WITHDRAWN, now)


def discard(rows: QuerySet[Any], now: datetime) -> None:
    """Delete invitations, and tell both players of each open one.

    A rematch that was waiting for one of them is made due, so that the sweep reviews it.
    """
    rematches = rows.filter(game__origin__in=REMATCHES).values("game_id")
    Game.objects.filter(id__in=rematches, status=GameStatus.WAITING.value).update(due_at=now)
    announce.of_invitations(
        rows.filter(status=InvitationStatus.OPEN.value, game__status=GameStatus.WAITING.value), now=now
    )
    rows.delete()


def _locked(invitation_id: str, **mine: Any) -> tuple[Table, Invitation]:
    rows = Invitation.objects.filter(id=ids.parse(invitation_id, "invitation"), **mine)
    if before := rows.first():
        table = locks.table(before.game_id)
        if row := rows.first():  # Read again, because it may have changed while we waited for the lock.
            return table, row
    raise NotFound("There is no such invitation.", reason=Reason.INVITATION_CLOSED)


def _close(table: Table, row: Invitation, status: InvitationStatus, now: datetime) -> None:
    if row.status == InvitationStatus.OPEN:
        inviting.mark(table, row.invitee_id, status, now=now)
        if status is InvitationStatus.DECLINED and table.game.status == GameStatus.WAITING:
            _tell_declined(table, row, now)
        inviting.review(table, now=now)
        changes.conclude(table, now=now)


def _tell_declined(table: Table, row: Invitation, now: datetime) -> None:
    """Tell the invitation's sender, and the host."""
    nth = table.game.revision % 2**15  # Makes the entry unique, so that a second decline is not skipped as a duplicate.
    told = [each for each in table.seated if each.id in (row.inviter_id, table.game.host_id) and not each.deleted_at]
    kind, about = NotificationKind.INVITATION_DECLINED, {"invitation_id": row.id}
    inbox.write([inbox.entry(each.id, kind, table.game.id, nth, actor=row.invitee, now=now, **about) for each in told])
