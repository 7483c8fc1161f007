"""Celery tasks for a studio's events. Each is safe to run many times at once."""

from celery import shared_task

from ohno_service.base.jobs.sweeps import drain
from ohno_service.studio.services import feed, sending


@shared_task(name="studio.publish_events")
def publish_events() -> None:
    """Give new events their place in the feed, and queue them for the webhooks."""
    drain(feed.publish)


@shared_task(name="studio.send_webhooks")
def send_webhooks() -> None:
    """Post the webhooks' messages that are due."""
    drain(sending.send_due)
