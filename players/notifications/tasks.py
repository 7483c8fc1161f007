"""Celery tasks for pushes and mail. Each is safe to run many times at once."""

from datetime import datetime
from functools import partial
from typing import Any

from celery import shared_task
from django.conf import settings
from django.utils.module_loading import import_string

from ohno_service.base.jobs.sweeps import drain
from players.notifications import channels, inbox
from players.notifications.channels import Channel
from players.notifications.delivery import dispatch, receipts


def _send_due(channel: Channel, *, now: datetime) -> int:
    return dispatch.send_due(channel, now=now, is_current=import_string(settings.ALERT_IS_CURRENT))


BATCHES = {channel: partial(_send_due, channel) for channel in Channel}


@shared_task(name="notifications.fan_out")
def fan_out() -> None:
    """Turn new inbox entries into deliveries."""
    drain(dispatch.fan_out)


def _sender(channel: Channel) -> Any:
    @shared_task(name=f"notifications.{channels.job(channel)}")
    def send() -> None:
        """Send the deliveries that are due on one channel."""
        drain(BATCHES[channel])

    return send


# A task for each channel, so that a slow service holds up no other.
SEND = {channel: _sender(channel) for channel in Channel}


@shared_task(name="notifications.check_expo_receipts")
def check_expo_receipts() -> None:
    """Ask Expo what became of the pushes that it accepted."""
    drain(receipts.check_due)


@shared_task(name="notifications.mark_read")
def mark_read() -> None:
    """Finish marking a very long inbox read."""
    drain(inbox.mark_rest)
