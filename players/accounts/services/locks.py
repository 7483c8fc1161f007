"""The lock on a player's row.

Locks are taken in one order everywhere: players (by id), match queues, one game, ratings, deliveries.
`no_key` leaves foreign keys free to point at a locked row; a plain lock would deadlock with them.
"""

from uuid import UUID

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


def family(account_id: UUID) -> list[Player]:
    """Lock and return all of an account's players.

    Adding a child takes the adult's lock, so the second read misses none.
    """
    members = Player.objects.filter(account_id=account_id).values_list("id", flat=True)
    players(*members.all())
    return list(players(*members.all()).values())
