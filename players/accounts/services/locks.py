"""Locking players' rows.

Locks are always taken in this order: players (by id), match queues, one game, ratings, deliveries. They use `no_key`,
so that other transactions can still insert rows that refer to a locked player. A plain lock would deadlock with those.
"""

from collections.abc import Callable
from uuid import UUID

from django.db import transaction

from ohno_service.base.errors import Unauthenticated
from players.accounts.models import Player


def player(player_id: UUID) -> Player:
    """Lock and return a player, or raise Unauthenticated if they have been deleted.

    A deletion takes this lock too, so nothing is added for a player who has just been deleted.
    """
    found = Player.objects.select_for_update(no_key=True, of=("self",)).filter(id=player_id, deleted_at=None).first()
    if found is None:
        raise Unauthenticated("This player has been deleted.")
    return found


def players(*player_ids: UUID) -> dict[UUID, Player]:
    """Lock the players in order of id, and return them by id. Deleted players are left out."""
    rows = Player.objects.select_for_update(no_key=True, of=("self",)).filter(id__in=player_ids, deleted_at=None)
    return {row.id: row for row in rows.order_by("id")}


def players_found_by(find: Callable[[], set[UUID]]) -> dict[UUID, Player]:
    """Lock the players whose ids `find` returns, and return them by id.

    Call it before any other player is locked. The result of `find` must change only under the lock of one of those
    players. If it grew while we waited, all the locks are released and taken again, because adding one out of order
    could deadlock.
    """
    while True:
        wanted = find()
        with transaction.atomic():
            locked = players(*wanted)
            if find() <= wanted:
                return locked
            transaction.set_rollback(True)
