"""The job that asks Expo what became of the pushes that it accepted."""

import logging
from datetime import datetime, timedelta

from django.conf import settings
from django.db import transaction

from ohno_service.base.jobs import sweeps
from players.notifications.delivery import addresses, outbox
from players.notifications.models import Delivery, Outcome, PushAddress
from players.notifications.transports import expo
from players.notifications.transports.parcel import NotSent

logger = logging.getLogger(__name__)

KEPT_BY_EXPO = timedelta(hours=24)


def check_due(*, now: datetime) -> int:
    """Fetch and record the Expo receipts that are due, and return how many were due.

    It is safe to run twice at once. A receipt that is not ready is asked for again later.
    """
    due = _claim(now) if settings.EXPO and not settings.SANDBOX else []
    if not due:
        return 0
    try:
        found = expo.receipts([delivery.receipt_id for delivery in due], now)
    except NotSent as error:
        logger.warning("Expo gave no receipts: %s", error.detail)
        found = {}
    failed = {row.id: (row, why) for row in due if (why := found.get(row.receipt_id))}
    sweeps.each("record the receipt of delivery", list(failed), lambda key: _record_failure(*failed[key], now), now=now)
    closed = [row.id for row in due if row.receipt_id in found or now - (row.finished_at or now) >= KEPT_BY_EXPO]
    Delivery.objects.filter(id__in=closed, receipt_id__in=[row.receipt_id for row in due]).update(receipt_due_at=None)
    return len(due)


def _claim(now: datetime) -> list[Delivery]:
    due = Delivery.objects.filter(receipt_due_at__lte=now).order_by("receipt_due_at")
    if not due.exists():
        return []
    with transaction.atomic(durable=True):
        rows = list(due.select_for_update(no_key=True, skip_locked=True, of=("self",))[: expo.MAX_RECEIPTS])
        Delivery.objects.filter(id__in=[row.id for row in rows]).update(receipt_due_at=now + outbox.RECEIPT_WAIT)
    return rows


def _record_failure(delivery: Delivery, why: NotSent, now: datetime) -> None:
    if why.outcome is Outcome.DEAD_ADDRESS and delivery.finished_at:
        # A device that has registered since may have a new token, of which the receipt says nothing.
        address = PushAddress.objects.filter(pk=delivery.device_id, registered_at__lte=delivery.finished_at).first()
        if address:
            addresses.forget_dead(address.digest, sent_at=delivery.finished_at)
    outbox.record_not_sent(delivery, why, now=now)
