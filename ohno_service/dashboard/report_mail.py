"""Mailing the staff who have asked to hear of child-safety reports."""

from collections.abc import Sequence
from datetime import datetime
from uuid import UUID

from django.conf import settings
from django.core.mail import EmailMessage
from django.db.models import QuerySet

from ohno_service.base.jobs import sweeps
from ohno_service.dashboard import links
from ohno_service.staff.models import Staff
from players.social.models import Report, ReportReason

JOB = "send_report_mail"


def readers() -> QuerySet[Staff]:
    return Staff.objects.filter(account__is_active=True).exclude(report_email="")


def addresses() -> list[str]:
    return sorted(set(readers().values_list("report_email", flat=True)))


def send_due(*, now: datetime) -> int:
    """Mail staff about the new child-safety reports, in one mail, and return how many it covered.

    The reports are marked after the mail is sent, so a crash can repeat it but not lose it.
    """
    new = Report.objects.filter(reason=ReportReason.CHILD_SAFETY.value, closed_at=None, mailed_at=None)
    to = addresses()

    def send(report_ids: Sequence[UUID]) -> int:
        link = settings.PUBLIC_URL + links.rows("players_report", state="open")
        text = f"New child-safety reports: {len(report_ids)}.\n\n{link}\n"
        headers = {"Auto-Submitted": "auto-generated"}
        subject = f"{settings.APP_NAME} A child-safety report needs a look"
        EmailMessage(subject, text, to=to, headers=headers).send()
        return new.filter(id__in=report_ids).update(mailed_at=now)

    name = "mail staff about report"
    return sweeps.together(name, sweeps.due(name, new, 100, now=now), send, now=now) if to else 0
