"""Celery tasks that span games and players. Each is safe to run many times at once."""

from functools import partial
from typing import Any

from celery import shared_task

from games.selectors import alerts
from ohno_service.base.jobs.sweeps import drain
from ohno_service.flows import consumers, departures, figures, groups, retention
from ohno_service.flows.address_moves import mail as move_mail
from ohno_service.flows.address_moves import waiting as move_waits
from players.notifications import channels
from players.notifications.channels import Channel
from players.notifications.delivery import dispatch


@shared_task(name="ohno.finish_followups")
def finish_followups() -> None:
    """Do the work that follows from the end of a game, and any that a request has left undone."""
    drain(consumers.finish_due)


@shared_task(name="ohno.settle_departures")
def settle_departures() -> None:
    """Finish the deletions and merges that a request left half done."""
    drain(departures.settle_due)


@shared_task(name="ohno.clear_closed_groups")
def clear_closed_groups() -> None:
    """Call off the seasons of groups that have been deleted, and delete their pupils."""
    drain(groups.clear_closed)


@shared_task(name="ohno.remove_old_rows")
def remove_old_rows() -> None:
    """Delete what is past its retention period."""
    drain(retention.sweep)


@shared_task(name="ohno.count_figures")
def count_figures() -> None:
    """Bring the dashboard's daily figures up to date."""
    drain(figures.refresh)


@shared_task(name="ohno.check_address_moves")
def check_address_moves() -> None:
    """Count the wait of each move of an address, and drop those that can no longer be completed."""
    drain(move_waits.check_due)


@shared_task(name="ohno.send_move_mail")
def send_move_mail() -> None:
    """Mail the old and the new addresses of the moves that are under way."""
    drain(move_mail.send_due)


SEND_BATCHES = {channel: partial(dispatch.send_due, channel, games=alerts) for channel in Channel}


def _sender(channel: Channel) -> Any:
    @shared_task(name=f"notifications.{channels.job(channel)}")
    def send() -> None:
        """Send the deliveries that are due on one channel."""
        drain(SEND_BATCHES[channel])

    return send


# A task for each channel, so that a slow service holds up no other.
SEND = {channel: _sender(channel) for channel in Channel}
