"""Celery tasks for the staff."""

from celery import shared_task

from ohno_service.base.jobs.sweeps import drain
from ohno_service.dashboard import report_mail


@shared_task(name="dashboard.mail_reports")
def mail_reports() -> None:
    """Tell the staff who ask for it of new child-safety reports."""
    drain(report_mail.send_due)
