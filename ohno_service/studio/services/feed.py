"""Numbering the studio's events in one order, and reading them after a cursor.

Neither a timestamp nor a sequence gives a safe order, because a slow transaction commits an early value late. So an
event is numbered only after it has been committed, under one lock. Its webhook messages are written in the same
transaction as its number.
"""

from dataclasses import dataclass
from datetime import datetime
from typing import Any
from uuid import UUID

from django.db import transaction

from ohno_service.base import paging
from ohno_service.base.errors import InvalidInput
from ohno_service.base.jobs import wake
from ohno_service.base.jobs.due import Due
from ohno_service.base.reasons import Reason
from ohno_service.flows import consumers
from ohno_service.studio.models import Event, Feed, Message, Webhook

SEND_JOB = "send_webhooks"
AT_ONCE = 200
UNNUMBERED = Due("studio_event", None, "number IS NULL")


@dataclass(frozen=True, slots=True)
class EventView:
    """One thing that happened. It is also the body that a webhook is sent."""

    id: UUID
    """The same in the feed, and in `webhook-id` at every try."""
    type: str
    """Such as `game.finished`. Skip types that you do not know."""
    timestamp: datetime
    """When it happened. An event whose commit came late follows some with later times."""
    data: dict[str, Any]
    """Ids, seats and scores, as docs/studio.md lists them for each type."""


@dataclass(frozen=True, slots=True)
class Events:
    """One page of events."""

    items: tuple[EventView, ...]
    """Oldest first."""
    next: str | None
    """Send it as `cursor` for the next page. Null once you have caught up."""
    cursor: str
    """Where to resume. Store it once you have dealt with the items."""


def view(event: Event) -> EventView:
    return EventView(event.public_id, event.type, event.at, event.data)


def page(cursor: str | None, limit: int | None, *, now: datetime) -> Events:
    """Return the events after a cursor, or from the oldest that is kept."""
    limit, place = paging.check_limit(limit), paging.read_cursor(cursor)
    consumers.finish_ends(now=now)
    more = _number_some(now) == AT_ONCE
    after = place.number if place else 0
    found = list(Event.objects.filter(number__gt=after).order_by("number")[: limit + 1])
    removed = Feed.objects.values_list("removed", flat=True).first() or 0  # Read last, so that no gap goes unseen.
    if place and after < removed:
        raise InvalidInput(
            "Events after this cursor are no longer kept. Start again with no cursor.",
            reason=Reason.FETCH_AGAIN,
            field="cursor",
        )
    shown, more = found[:limit], more or len(found) > limit
    reached = (shown[-1].number or 0) if shown else after
    end = paging.Position(0, max(reached, removed), UUID(int=0)).cursor
    return Events(tuple(map(view, shown)), end if more else None, end)


def publish(*, now: datetime) -> int:
    """Number a batch of new events, and queue each for its webhooks."""
    if not UNNUMBERED.exists(now):
        return 0
    consumers.finish_ends(now=now)  # So that a game's end comes before what happened after it.
    return _number_some(now)


def lock() -> Feed:
    return Feed.objects.select_for_update().get_or_create(id=1)[0]


def _number_some(now: datetime) -> int:
    if not UNNUMBERED.exists(now):
        return 0
    with transaction.atomic():
        feed = lock()
        events = list(Event.objects.filter(number=None).order_by("at", "id")[:AT_ONCE])
        # Start no lower than the time in microseconds, so that numbers are not reused after a backup is restored.
        for number, event in enumerate(events, max(feed.last + 1, paging.microseconds(now))):
            event.number = feed.last = number
        Event.objects.bulk_update(events, ["number"])
        feed.save(update_fields=["last"])
        messages = Message.objects.bulk_create(
            Message(webhook=webhook, event=event, created_at=now, due_at=now)
            for webhook in Webhook.objects.filter(removed_at=None, disabled_at=None)
            for event in events
            if event.waiting_at is None or webhook.created_at < event.waiting_at
            if webhook.types is None or event.type in webhook.types
        )
        if messages:
            wake.after_commit(jobs=[SEND_JOB])
    return len(events)
