"""The Celery task of seasons. It is safe to run many times at once."""

from celery import shared_task

from ohno_service.base.jobs.sweeps import drain
from ohno_service.seasons import rounds


@shared_task(name="seasons.advance")
def advance() -> None:
    """Count the games of seasons that have ended, end the rounds whose time is up, and deal the next."""
    drain(rounds.advance_due)
