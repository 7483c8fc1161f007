"""Celery tasks for the staff."""

from celery import shared_task

from ohno_service.base.jobs.sweeps import drain
from ohno_service.dashboard import report_mail, webhook_mail


@shared_task(name="dashboard.mail_reports")
def mail_reports() -> None:
    """Tell the staff who ask for it of new child-safety reports."""
    drain(report_mail.send_due)


@shared_task(name="dashboard.mail_about_webhooks")
def mail_about_webhooks() -> None:
    """Tell the staff who ask for mail that a webhook has been turned off."""
    drain(webhook_mail.send_due)
