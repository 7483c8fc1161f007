"""Deleting rows and idle players that are past their retention period, in small batches."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from typing import Any
from uuid import UUID

from django.conf import settings
from django.contrib.sessions.models import Session
from django.db import transaction
from django.db.models import Exists, Max, OuterRef, Q, QuerySet, Subquery

from games.models import UNFINISHED, Game, GameStatus, Reaction, Seat
from games.models.cheer import Cheer
from games.watching import services as watching
from ohno_service.base import paging
from ohno_service.base.jobs import sweeps
from ohno_service.base.models import Setback
from ohno_service.flows import erase
from ohno_service.studio import events
from ohno_service.studio.models import Done, Event, Feed, Message, ServerKey, Webhook
from ohno_service.updates import change_records, numbering, sync_tokens, windows
from ohno_service.updates.models import FeedItem
from players.accounts.models import Player, Receipt
from players.accounts.selectors import accounts
from players.accounts.services import locks
from players.families.models import GuardianCode, Pairing
from players.groups import news
from players.groups import services as groups
from players.groups.models import Membership
from players.notifications.models import Delivery, KeptMessage, Notification
from players.sign_in.models import AddressMove, EmailCode, Nonce
from players.social.models import Report

BATCH_SIZE = 200
GUESTS_AT_ONCE = 20
ENDED_MOVES_KEPT = timedelta(days=90)


def sweep(*, now: datetime) -> int:
    removed = sum(_delete_some(rows, now) for rows in _outlived(now))
    idle = {"erase idle guest": _idle_guests(now), "erase idle pupil": _idle_pupils(now)}
    return removed + sum(_erase_idle(name, players, now) for name, players in idle.items())


def _outlived(now: datetime) -> list[QuerySet[Any]]:
    return [
        EmailCode.objects.filter(expires_at__lte=now),
        AddressMove.objects.filter(ended_at__lt=now - ENDED_MOVES_KEPT),
        Pairing.objects.filter(expires_at__lte=now),
        GuardianCode.objects.filter(expires_at__lte=now),
        Membership.objects.filter(joined=False, created_at__lt=now - groups.REQUEST_LIFE, group__closed_at=None),
        Receipt.objects.filter(expires_at__lte=now),
        Session.objects.filter(expire_date__lte=now),
        Nonce.objects.filter(expires_at__lte=now),
        Setback.objects.filter(retry_at__lte=now - sweeps.FORGOTTEN_AFTER),
        Delivery.objects.filter(finished_at__lt=_ago("deliveries", now)),
        KeptMessage.objects.filter(created_at__lt=_ago("deliveries", now)),
        Notification.objects.filter(created_at__lt=_ago("notifications", now)),
        # These are older than any cursor that is still accepted.
        FeedItem.objects.filter(at__lt=now - numbering.KEPT - timedelta(days=2)),
        Reaction.objects.filter(created_at__lt=_ago("notifications", now)),
        Cheer.objects.filter(created_at__lt=_ago("notifications", now)),
        Report.objects.filter(reported__deleted_at__isnull=False).filter(
            Q(closed_at__isnull=False) | Q(reported__deleted_at__lt=_ago("reports", now))
        ),
        # Nothing writes to a cancelled game, so it needs no lock.
        Game.objects.filter(status=GameStatus.CANCELLED, dealt_at=None, ended_at__lt=_ago("dead_lobbies", now)),
        *_of_the_studio(now),
    ]


def _of_the_studio(now: datetime) -> list[QuerySet[Any]]:
    # A removed webhook is kept for a day, for retries. One that ended with its key waits longer for a replacement.
    removed = Webhook.objects.filter(
        Q(missed_after=None, removed_at__lt=now - timedelta(days=1)) | Q(removed_at__lt=now - events.KEPT)
    )
    return [
        Done.objects.filter(expires_at__lte=now),
        _outlived_events(now).order_by("number"),
        Message.objects.filter(event=None, created_at__lt=now - events.KEPT),
        Message.objects.filter(webhook__in=removed),
        removed.exclude(Exists(Message.objects.filter(webhook=OuterRef("id")))),
    ]


def _outlived_events(now: datetime) -> QuerySet[Event]:
    """Return the events to delete. After the last key has stopped, all are kept for a while, and then none."""
    if ServerKey.objects.filter(stopped_at=None).exists():
        return Event.objects.filter(number__lt=paging.microseconds(now - events.KEPT))
    return Event.objects.none() if events.are_wanted(now) else Event.objects.all()


def _delete_some(rows: QuerySet[Any], now: datetime) -> int:
    name = f"remove old {rows.model._meta.verbose_name}"

    @transaction.atomic
    def delete(keys: Sequence[Any]) -> int:
        _tell_of(rows.filter(pk__in=keys), now)
        rows.filter(pk__in=keys).delete()
        return len(keys)

    return sweeps.together(name, sweeps.due(name, rows, BATCH_SIZE, now=now), delete, now=now)


def _tell_of(rows: QuerySet[Any], now: datetime) -> None:
    """Write change records for rows that are about to be deleted, so that apps drop them from lists and counts.

    A read entry that has long been past the end of every copy gets none. For a studio's events, record the highest
    number removed.
    """
    if rows.model is Notification:
        between = {"created_at__gt": OuterRef("created_at"), "created_at__lt": now - sync_tokens.LIFE}
        newer, most = Notification.objects.filter(player=OuterRef("player"), **between), windows.ENTRIES.most
        held = rows.alias(last=Subquery(newer.values("id")[most - 1 : most])).filter(Q(read=False) | Q(last=None))
        change_records.write_for_each(change_records.Kind.REVISED_ENTRY, held, now=now)
    elif rows.model is Reaction:
        change_records.write_for_each(
            change_records.Kind.GONE_REACTION, rows.filter(seen=False), "recipient_id", now=now
        )
    elif rows.model is Membership:
        for row in rows:
            news.changed(row.group_id, now=now)
    elif rows.model is Cheer:
        watching.tell_again(rows, now)
    elif rows.model is Game:
        change_records.write_for_each(
            change_records.Kind.GAME, Seat.objects.filter(game__in=rows), about="game_id", now=now
        )
    elif rows.model is Event and (newest := rows.aggregate(newest=Max("number"))["newest"]):
        Feed.objects.filter(removed__lt=newest).update(removed=newest)  # So that an older cursor is refused.


def _idle_guests(now: datetime) -> QuerySet[Player]:
    idle = accounts.guests().filter(last_seen_at__lt=_ago("idle_guests", now))
    return idle.exclude(seats__game__status__in=UNFINISHED)


def _idle_pupils(now: datetime) -> QuerySet[Player]:
    return Player.objects.filter(is_child=True, pupil_of__isnull=False, last_seen_at__lt=_ago("idle_pupils", now))


def _erase_idle(name: str, idle: QuerySet[Player], now: datetime) -> int:
    def erase_one(player_id: UUID) -> None:
        with transaction.atomic():
            locked = locks.players(player_id)
            if idle.filter(id=player_id).exists():  # They may have come back since the first look.
                erase.blank(list(locked.values()), now=now)

    return sweeps.each(name, sweeps.due(name, idle, GUESTS_AT_ONCE, now=now), erase_one, now=now)


def _ago(period: str, now: datetime) -> datetime:
    return now - timedelta(days=settings.KEEP_DAYS[period])
