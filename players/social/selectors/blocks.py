"""Reading the blocks between players."""

from collections.abc import Collection
from dataclasses import replace
from uuid import UUID

from django.db.models import Exists, OuterRef, Q

from ohno_service.base import paging
from players import contact
from players.accounts.selectors.actors import Actor
from players.accounts.selectors.profiles import PlayerView
from players.families import guardians
from players.social.models import Block


def apart_from(player_ids: Collection[UUID]) -> set[UUID]:
    """Return the ids of everyone with a block to or from any of these players."""
    rows = Block.objects.filter(Q(blocker__in=player_ids) | Q(blocked__in=player_ids))
    pairs = list(rows.values_list("blocker_id", "blocked_id"))
    return {b for a, b in pairs if a in player_ids} | {a for a, b in pairs if b in player_ids}


def page(reader: Actor, player_id: UUID, cursor: str | None, limit: int | None) -> paging.Page[PlayerView]:
    """Return a page of those whom a player has blocked. The reader may be their guardian, or a pupil's organiser.

    Each has the name that the player saw at the time. A child does not see it once a guardian has blocked for them,
    because the name may be the reason. Blocks against the player are left out, because a block is never announced.
    """
    same = Block.objects.filter(blocker=player_id, blocked=OuterRef("blocked"))
    earlier = same.filter(
        Q(created_at__lt=OuterRef("created_at")) | Q(created_at=OuterRef("created_at"), id__lt=OuterRef("id"))
    )
    rows = Block.objects.filter(~Exists(earlier), blocker=player_id).select_related("blocked")
    found = paging.newest_first(rows, cursor, limit)
    visible = contact.visible_profiles((row.blocked for row in found.items), reader)
    hidden = _names_to_hide(reader, player_id) if any(row.name_seen for row in found.items) else set()
    for row in found.items:
        if row.name_seen and row.blocked_id not in hidden:
            visible[row.blocked_id] = replace(visible[row.blocked_id], display_name=row.name_seen)
    return found.map(lambda row: visible[row.blocked_id])


def makers(child_id: UUID, among: Collection[UUID]) -> list[tuple[UUID, UUID]]:
    """Return the ids of the blocked player and of the guardian, for each block that a guardian has made for a child."""
    rows = Block.objects.filter(blocker=child_id, blocked__in=among, made_by__isnull=False).order_by("created_at", "id")
    return list(rows.values_list("blocked", "made_by"))


def _names_to_hide(reader: Actor, player_id: UUID) -> set[UUID]:
    if reader.is_child:
        for_them = Block.objects.filter(blocker=player_id, made_by__isnull=False).values_list("blocked", flat=True)
        return contact.out_of_sight(reader).union(for_them)
    return set() if reader.player_id == player_id else guardians.other_households(player_id, reader.player_id)
