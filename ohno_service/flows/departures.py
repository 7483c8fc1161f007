"""The second half of a deletion or a merge: the player's games, one at a time."""

import logging
from collections.abc import Callable
from datetime import datetime, timedelta
from functools import partial
from uuid import UUID

from games.models import Seat
from games.selectors import lists
from games.services import handover, repairs
from players.models import Departure
from players.notifications.models import KeptMessage, Notification

logger = logging.getLogger(__name__)

BATCH_SIZE = 20
GAMES_AT_ONCE = 250
RETRY_DELAY = timedelta(minutes=1)


def settle(player_id: UUID, *, now: datetime) -> None:
    """Call outside a transaction. Safe to run twice at once; what fails is left to `settle_due`."""
    pending = Departure.objects.filter(player_id=player_id)
    departure = pending.first()
    if departure is None:
        return
    steps = _steps(departure)
    if not all([_attempt(step, player_id, now) for step in steps[:GAMES_AT_ONCE]]):  # noqa: C419  Try every one.
        pending.update(due_at=now + RETRY_DELAY)
    elif len(steps) > GAMES_AT_ONCE:
        pending.update(due_at=now)
    else:
        # A move or a send that began before the player was blanked may have written these since.
        Notification.objects.filter(player_id=player_id).delete()
        KeptMessage.objects.filter(player_id=player_id).delete()
        pending.delete()


def settle_due(*, now: datetime) -> int:
    due = Departure.objects.filter(due_at__lte=now).order_by("due_at")
    player_ids = list(due.values_list("player_id", flat=True)[:BATCH_SIZE])
    for player_id in player_ids:
        settle(player_id, now=now)
    return len(player_ids)


def _steps(departure: Departure) -> list[Callable[..., None]]:
    """Running games first. Each step takes its game off this list."""
    player_id, heir = departure.player_id, departure.heir
    seats = Seat.objects.filter(player_id=player_id)
    resigned = set(seats.filter(status="RESIGNED").values_list("game_id", flat=True))
    running = [game_id for game_id in lists.unfinished_ids(player_id) if game_id not in resigned]
    if heir is None or heir.deleted_at:
        return [partial(repairs.withdraw_player, game_id, player_id) for game_id in running]
    others = seats.exclude(game_id__in=running).exclude(game__seats__player=heir).values_list("game_id", flat=True)
    return [partial(handover.hand_over, game_id, player_id, heir.id) for game_id in (*running, *others)]


def _attempt(step: Callable[..., None], player_id: UUID, now: datetime) -> bool:
    try:
        step(now=now)
    except Exception:
        logger.exception("Could not take player %s out of a game", player_id)
        return False
    return True
