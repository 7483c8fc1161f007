"""Applying the policy of contact again, whenever a consent, a block, a friendship or an identity changes."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from uuid import UUID

from django.db import transaction

from games.lobby import reviews
from games.models import UNFINISHED, Seat
from games.watching import services as watching
from ohno_service.base.jobs import wake
from players.accounts.models import Device
from players.accounts.services import locks
from players.groups import services as groups
from players.groups.models import Membership
from players.social.services import friends


@contextmanager
def around(player_id: UUID, *, now: datetime) -> Iterator[None]:
    """Run a change to this player in a transaction, and then undo whatever the policy of contact forbids."""
    with transaction.atomic():
        yield
        apply(player_id, now=now)


def apply(player_id: UUID, *, now: datetime) -> None:
    """Recheck a player's groups, friendships, cheers and watchers, in the transaction of a change to them.

    Their lobbies are made due, and are reviewed after the commit.
    """
    locked, lobbies = locks.players(player_id), reviews.flag([player_id], now=now)
    for player in locked.values():
        groups.recheck(player, now=now)
        friends.recheck(player, now=now)
    watching.recheck(player_id, now=now)
    _wake_watchers(player_id)
    reviews.run(lobbies, now=now)


def _wake_watchers(player_id: UUID) -> None:
    """Wake the streams of a player's games, groups and devices, so that each checks again whether it may watch."""
    games = Seat.objects.filter(player=player_id, game__status__in=UNFINISHED).values_list("game", flat=True)
    own = Device.objects.filter(player=player_id).values_list("id", flat=True)
    joined = Membership.objects.filter(player=player_id).values_list("group", flat=True)
    rows = {"game": games, "group": joined, "device": own}
    wake.after_commit(topics=[wake.topic(kind, each) for kind, row_ids in rows.items() for each in row_ids])
