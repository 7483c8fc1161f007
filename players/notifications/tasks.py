"""Celery tasks for pushes and mail. Each is safe to run many times at once."""

from celery import shared_task

from ohno_service.base.jobs.sweeps import drain
from players.notifications import inbox
from players.notifications.delivery import dispatch, receipts


@shared_task(name="notifications.fan_out")
def fan_out() -> None:
    """Turn new inbox entries into deliveries."""
    drain(dispatch.fan_out)


@shared_task(name="notifications.check_expo_receipts")
def check_expo_receipts() -> None:
    """Ask Expo what became of the pushes that it accepted."""
    drain(receipts.check_due)


@shared_task(name="notifications.mark_read")
def mark_read() -> None:
    """Finish marking a very long inbox read."""
    drain(inbox.mark_rest)
