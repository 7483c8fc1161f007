"""Checking a player's lobbies against the contact policy again, after a change to whom the player may meet."""

from collections.abc import Collection, Sequence
from datetime import datetime
from functools import partial
from uuid import UUID

from django.db import transaction
from django.db.models import Q

from games.lobby import inviting
from games.models import Game, GameStatus, Invitation, InvitationStatus, Seat
from games.writes import changes, locks
from ohno_service.base.jobs import sweeps


def flag(player_ids: Collection[UUID], *, now: datetime) -> list[UUID]:
    """Lock the lobbies that these players sit in or have open invitations for, and make them due.

    Call it in the transaction of the change, and pass the ids that it returns to `run`.
    """
    waiting = {"game__status": GameStatus.WAITING.value}
    seats = Seat.objects.filter(player__in=player_ids, **waiting).values_list("game_id")
    theirs = Q(inviter__in=player_ids) | Q(invitee__in=player_ids)
    invited = Invitation.objects.filter(theirs, status=InvitationStatus.OPEN.value, **waiting).values_list("game_id")
    lobbies = Game.objects.filter(id__in=[row[0] for row in seats.union(invited)], status=GameStatus.WAITING.value)
    game_ids = list(lobbies.select_for_update(no_key=True).order_by("id").values_list("id", flat=True))
    Game.objects.filter(id__in=game_ids).update(due_at=now)
    return game_ids


def run(game_ids: Sequence[UUID], *, now: datetime) -> None:
    """After the commit, review lobbies that `flag` has made due, so that nobody waits for the sweep."""
    if game_ids:
        step = partial(review, now=now)
        transaction.on_commit(lambda: sweeps.each("review game", game_ids, step, now=now), robust=True)


@transaction.atomic
def review(game_id: UUID, *, now: datetime) -> None:
    table = locks.table(game_id)
    if table.game.status == GameStatus.WAITING:
        seats = table.game.seat_count
        inviting.review(table, now=now)
        changes.conclude(table, visible=table.game.seat_count != seats, now=now)
