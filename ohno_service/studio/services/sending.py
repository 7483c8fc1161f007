"""Sending the webhooks' messages that are due. It is safe to run twice at once."""

import json
import logging
import time
from collections import Counter
from collections.abc import Callable, Collection
from concurrent.futures import Future
from datetime import UTC, datetime, timedelta
from functools import partial
from uuid import UUID

from django.db import transaction
from django.db.models import Exists, OuterRef

from ohno_service.base.jobs import outbox, sweeps
from ohno_service.base.jobs.due import Due
from ohno_service.studio.models import Message, Webhook
from ohno_service.studio.services import feed, transport, webhooks
from ohno_service.studio.services.transport import Result

logger = logging.getLogger(__name__)

# The waits add up to about three days.
RETRIES = outbox.Retries(most=23, first=timedelta(seconds=5), longest=timedelta(hours=6))
# Each webhook has this many sends at once, so one that hangs cannot hold up another.
SLOTS_EACH = 4
# This is longer than any try should take. A try that outlasts it only causes a duplicate, which receivers expect.
LEASE = timedelta(seconds=30)
TEST_TYPE = "webhook.test"

_CLAIM_SECONDS = 0.25
_ATTEMPTS_KEPT = 50
_GONE = 410

Clock = Callable[[], datetime]

DUE = Due("studio_message", "due_at")


def send_due(*, now: datetime) -> int:
    """Send what is due, and what falls due while any receiver is slow to answer."""
    started = time.monotonic()

    def clock() -> datetime:
        return now + timedelta(seconds=time.monotonic() - started)

    return outbox.send(
        feed.SEND_JOB,
        SLOTS_EACH * webhooks.MAX_WEBHOOKS,
        lambda under_way, handled: _claim(under_way, clock()),
        partial(_start, clock=clock),
        claim_every=_CLAIM_SECONDS,
    )


def _claim(under_way: Collection[Message], now: datetime) -> list[Message]:
    if sweeps.stopping.is_set() or not DUE.exists(now):
        return []
    busy, due = Counter(each.webhook_id for each in under_way), Message.objects.filter(due_at__lte=now)
    waiting = Webhook.objects.filter(Exists(due.filter(webhook=OuterRef("id")))).values_list("id", flat=True)
    leases: dict[UUID, bool] = {}
    for webhook_id in waiting:
        if free_slots := SLOTS_EACH - busy[webhook_id]:
            with transaction.atomic(durable=True):
                leases |= outbox.lease(due.filter(webhook=webhook_id), free_slots, length=LEASE, now=now)
    claimed = list(Message.objects.filter(id__in=leases).select_related("webhook", "event").order_by("event__number"))
    for message in claimed:
        if leases[message.id]:
            message.attempts.append([now.isoformat(), "A worker stopped before it recorded the result"])
    return claimed


def _start(message: Message, clock: Clock) -> outbox.Send[Result] | None:
    webhook, now = message.webhook, clock()
    if webhook.removed_at or webhook.disabled_at:
        _release(message, "The webhook is off", now, status=Message.Status.FAILED, due_at=None)
        return None
    return outbox.Send(partial(_post, message, now), lambda sending: _settle(message, sending, clock()))


def _post(message: Message, now: datetime) -> Result:
    test = feed.EventView(message.id, TEST_TYPE, message.created_at, {})
    event = feed.view(message.event) if message.event else test
    at = event.timestamp.astimezone(UTC).isoformat(timespec="microseconds").replace("+00:00", "Z")
    body = json.dumps({"id": str(event.id), "type": event.type, "timestamp": at, "data": event.data}).encode()
    headers = transport.signed(str(event.id), body, webhooks.signing_secrets(message.webhook, now=now), now=now)
    return transport.post(message.webhook.url, body, headers, now=now)


def _settle(message: Message, sending: Future[Result], now: datetime) -> None:
    try:
        result = sending.result()
    except Exception as error:
        outbox.log_crash(str(message), error)
        result = Result(f"It could not be sent ({type(error).__name__})")
    webhook = Webhook.objects.filter(id=message.webhook_id)
    if result.is_success:
        _release(message, result.words, now, status=Message.Status.SENT, due_at=None)
        webhook.update(succeeded_at=now, failing_since=None)
        return
    logger.warning("%s: %s", message, result.words)
    if result.status == _GONE or message.event is None or message.tries >= RETRIES.most:
        _release(message, result.words, now, status=Message.Status.FAILED, due_at=None)
    else:
        _release(message, result.words, now, due_at=now + max(result.wait, RETRIES.wait(message.tries, message.id)))
    webhook.filter(failing_since=None).update(failing_since=now)
    if result.status == _GONE:
        webhook.update(disabled_at=now)
    elif message.tries >= RETRIES.most:
        webhook.filter(disabled_at=None, failing_since__lte=now - webhooks.FAILING_LIMIT).update(disabled_at=now)


def _release(message: Message, words: str, now: datetime, **changes: object) -> None:
    outbox.release(message, attempts=[*message.attempts, [now.isoformat(), words]][-_ATTEMPTS_KEPT:], **changes)
