"""Celery tasks for signing in. Each is safe to run many times at once."""

from celery import shared_task

from ohno_service.base.jobs.sweeps import drain
from players.sign_in import apple, mail


@shared_task(name="players.send_codes")
def send_codes() -> None:
    """Mail the one-time codes that have been asked for."""
    drain(mail.send_due)


@shared_task(name="players.call_apple")
def call_apple() -> None:
    """Exchange Apple's authorization codes, and revoke the grants of deleted accounts."""
    drain(apple.call_due)
