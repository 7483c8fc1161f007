"""Removing what has outlived its use, a small batch of each kind at a time."""

from datetime import datetime, timedelta
from typing import Any

from django.conf import settings
from django.db import transaction
from django.db.models import QuerySet

from games.models import UNFINISHED, Game, GameStatus, Reaction
from ohno_service.flows import departures, erase
from players.models import EmailCode, Nonce, Pairing, Player
from players.notifications.models import Delivery, KeptMessage, Notification
from players.selectors import accounts
from players.services import locks

BATCH_SIZE = 200
GUESTS_AT_ONCE = 20


def sweep(*, now: datetime) -> int:
    return sum(map(_delete_some, _outlived(now))) + _erase_idle_guests(now)


def _outlived(now: datetime) -> list[QuerySet[Any]]:
    return [
        EmailCode.objects.filter(expires_at__lte=now),
        Pairing.objects.filter(expires_at__lte=now),
        Nonce.objects.filter(expires_at__lte=now),
        Delivery.objects.filter(finished_at__lt=_ago("deliveries", now)),
        KeptMessage.objects.filter(created_at__lt=_ago("deliveries", now)),
        Notification.objects.filter(created_at__lt=_ago("notifications", now)),
        Reaction.objects.filter(created_at__lt=_ago("notifications", now)),
        # Nothing writes to a cancelled game, so it needs no lock.
        Game.objects.filter(status=GameStatus.CANCELLED, dealt_at=None, ended_at__lt=_ago("dead_lobbies", now)),
    ]


def _delete_some(rows: QuerySet[Any]) -> int:
    keys = list(rows.values_list("pk", flat=True)[:BATCH_SIZE])
    if keys:
        rows.filter(pk__in=keys).delete()
    return len(keys)


def _idle_guests(now: datetime) -> QuerySet[Player]:
    idle = accounts.guests().filter(last_seen_at__lt=_ago("idle_guests", now))
    return idle.exclude(seats__game__status__in=UNFINISHED)


def _erase_idle_guests(now: datetime) -> int:
    player_ids = list(_idle_guests(now).values_list("id", flat=True)[:GUESTS_AT_ONCE])
    for player_id in player_ids:
        with transaction.atomic():
            locked = locks.players(player_id)
            if _idle_guests(now).filter(id=player_id).exists():  # They may have come back since the first look.
                erase.blank(list(locked.values()), now=now)
        departures.settle(player_id, now=now)
    return len(player_ids)


def _ago(period: str, now: datetime) -> datetime:
    return now - timedelta(days=settings.KEEP_DAYS[period])
