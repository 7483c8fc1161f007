"""Reporting on deliveries for the operator: their histories, delays and failures."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from uuid import UUID

from django.db.models import Count, Min, Q, QuerySet

from players.notifications.channels import Channel
from players.notifications.models import Delivery, Notification, Outcome, Status


@dataclass(frozen=True, slots=True)
class Step:
    at: datetime
    text: str
    channel: Channel | None = None
    delivery_id: UUID | None = None


def histories(notifications: Sequence[Notification]) -> list[list[Step]]:
    """Return the history of each notification, in two queries for any number of them."""
    found = defaultdict(list)
    deliveries = Delivery.objects.filter(notification__in=notifications).order_by("channel", "id")
    for delivery in deliveries.prefetch_related("attempts"):
        found[delivery.notification_id].append(delivery)
    return [_steps(notification, found[notification.id]) for notification in notifications]


def _steps(notification: Notification, deliveries: Sequence[Delivery]) -> list[Step]:
    at = notification.created_at
    steps = [Step(at, "Written to the inbox")]
    if notification.dispatch_at:
        steps.append(Step(at, "Waiting for a worker"))
    if notification.had_push_address is False:
        steps.append(Step(at, "No push: no device had a push address"))
    if notification.had_email is False:
        steps.append(Step(at, "No mail: the account had no confirmed address"))
    for delivery in deliveries:
        channel = Channel(delivery.channel)
        steps.append(Step(delivery.created_at, "Queued", channel, delivery.id))
        for attempt in delivery.attempts.all():
            text = attempt.get_outcome_display() + (f" ({attempt.detail})" if attempt.detail else "")
            steps.append(Step(attempt.at, text, channel, delivery.id))
    return steps


def not_fanned_out() -> QuerySet[Notification]:
    return Notification.objects.filter(dispatch_at__isnull=False)


def ready_to_send(now: datetime) -> Q:
    """Return the filter for deliveries that are unfinished and may be sent by now."""
    return Q(due_at__isnull=False, ready_at__lte=now)


def oldest_unsent(*, now: datetime) -> datetime | None:
    """Return the time since which the oldest unsent alert has been ready, or None.

    An alert that is held for quiet hours does not count.
    """
    # For a minimum alone, Postgres walks all entries from the oldest, and the unsent ones are the newest.
    entries = not_fanned_out().aggregate(Count("id"), at=Min("created_at"))
    deliveries = Delivery.objects.filter(ready_to_send(now)).aggregate(at=Min("ready_at"))
    return min(filter(None, [entries["at"], deliveries["at"]]), default=None)


def held_up(*, since: datetime) -> tuple[bool, list[Channel]]:
    """Find out why some alerts that were ready at `since` are still unsent.

    Return whether any is waiting for a worker, and the channels whose service is failing. A channel that is still being
    retried counts as failing and not as lacking a worker, however long its queue is.
    """
    late = set(Delivery.objects.filter(ready_to_send(since)).values_list("channel", flat=True).distinct())
    tried = Delivery.objects.filter(channel__in=late, due_at__gt=since, outcome=Outcome.RETRY)
    failing = set(tried.values_list("channel", flat=True).distinct())
    no_worker = bool(late - failing) or not_fanned_out().filter(created_at__lte=since).exists()
    return no_worker, [each for each in Channel if each.value in failing]


def failures(*, since: datetime) -> dict[Channel, int]:
    """Count, by channel, the deliveries that have failed for good since `since` or are waiting for another try."""
    failed = Delivery.objects.filter(status=Status.FAILED, finished_at__gte=since)
    retrying = Delivery.objects.filter(due_at__isnull=False, outcome=Outcome.RETRY)
    counts = dict((failed | retrying).values_list("channel").annotate(Count("id")))
    return {channel: counts.get(channel.value, 0) for channel in Channel}
