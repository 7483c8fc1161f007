"""Reading the blocks between players."""

from collections.abc import Collection
from uuid import UUID

from django.db.models import Q

from ohno_service.base import paging
from players import contact
from players.accounts.selectors.profiles import PlayerView
from players.social.models import Block


def apart_from(player_ids: Collection[UUID]) -> set[UUID]:
    """Return the ids of everyone with a block to or from any of these players."""
    rows = Block.objects.filter(Q(blocker__in=player_ids) | Q(blocked__in=player_ids))
    pairs = list(rows.values_list("blocker_id", "blocked_id"))
    return {b for a, b in pairs if a in player_ids} | {a for a, b in pairs if b in player_ids}


def page(player_id: UUID, cursor: str | None, limit: int | None, reader_id: UUID) -> paging.Page[PlayerView]:
    """Return a page of the players whom this player has blocked. The reader may be their parent.

    Blocks against the player are left out, because a block is never announced.
    """
    rows = paging.newest_first(Block.objects.filter(blocker_id=player_id).select_related("blocked"), cursor, limit)
    visible = contact.visible_profiles((row.blocked for row in rows.items), player_id, reader_id)
    return rows.map(lambda row: visible[row.blocked_id])
