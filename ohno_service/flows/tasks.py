"""Celery tasks that span games and players. Each is safe to run many times at once."""

from celery import shared_task

from ohno_service.base.jobs.sweeps import drain
from ohno_service.flows import consumers, departures, figures, groups, retention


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
