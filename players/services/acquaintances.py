"""Noting who is no longer a stranger to whom."""

from collections.abc import Collection
from uuid import UUID

from players.models import Acquaintance


def introduce(player_id: UUID, other_ids: Collection[UUID]) -> None:
    pairs = [pair for other_id in other_ids for pair in ((player_id, other_id), (other_id, player_id))]
    rows = [Acquaintance(player_id=one, other_id=other) for one, other in sorted(pairs)]
    Acquaintance.objects.bulk_create(rows, ignore_conflicts=True)
