"""Applying the policy of contact again, whenever a consent, a block, a friendship or an identity changes."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from uuid import UUID

from django.db import transaction

from games.services import reviews
from ohno_service.flows import _consumers
from players.services import friends, locks


@contextmanager
def around(player_id: UUID, *, now: datetime) -> Iterator[None]:
    """Run a change to this player in a transaction, and then undo whatever the policy of contact forbids."""
    with _consumers.finishing(now=now):
        with transaction.atomic():
            yield
            game_ids = begin(player_id, now=now)
        reviews.run(game_ids, now=now)


def begin(player_id: UUID, *, now: datetime) -> list[UUID]:
    """Recheck a player's friendships, in the change's transaction. Returns their lobbies, for `reviews.run`."""
    for player in locks.players(player_id).values():
        friends.recheck(player, now=now)
    return reviews.flag([player_id], now=now)
