"""Mailing staff that a webhook has been turned off."""

from datetime import datetime
from uuid import UUID

from django.conf import settings
from django.core.mail import EmailMessage

from ohno_service.base.jobs import sweeps
from ohno_service.dashboard import report_mail
from ohno_service.studio import findings
from ohno_service.studio.services import webhooks

JOB = "send_webhook_mail"
_SWEEP = "mail staff about webhook"


def send_due(*, now: datetime) -> int:
    """Mail the staff who have given an address about each webhook that has gone off, and return how many had."""
    untold = webhooks.turned_off().filter(staff_mailed_at=None)
    due = sweeps.due(_SWEEP, untold, webhooks.MAX_WEBHOOKS, now=now)
    addresses = report_mail.addresses() if due else []

    def send(webhook_id: UUID) -> None:
        for row in untold.filter(id=webhook_id):
            text = f"{findings.of_turned_off(row)}\n\n{settings.PUBLIC_URL}/admin/\n"
            headers = {"Auto-Submitted": "auto-generated"}
            subject = f"{settings.APP_NAME} A webhook has been turned off"
            EmailMessage(subject, text, to=addresses, headers=headers).send()
        untold.filter(id=webhook_id).update(staff_mailed_at=now)

    return sweeps.each(_SWEEP, due, send, now=now) if addresses else 0
