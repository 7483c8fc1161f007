"""Celery tasks for games. Each is safe to run many times at once."""

from celery import shared_task

from games.history import archiving
from games.play import autoplay
from ohno_service.base.jobs.sweeps import drain


@shared_task(name="games.play_timeouts")
def play_timeouts() -> None:
    """Play every turn whose deadline has passed, write reminders, and close what has expired."""
    drain(autoplay.sweep_clocks)


@shared_task(name="games.play_bots")
def play_bots() -> None:
    """Play the moves of bots, stand-ins and plans."""
    drain(autoplay.sweep_bots)


@shared_task(name="games.pack_old_games")
def pack_old_games() -> None:
    """Pack the logs of games that ended OHNO_ARCHIVE_AFTER_DAYS ago."""
    drain(archiving.pack_due)
