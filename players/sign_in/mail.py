"""Mailing one-time codes in a job of their own, so that a slow mail server delays neither requests nor alerts."""

import logging
import smtplib
from concurrent.futures import ThreadPoolExecutor
from datetime import datetime, timedelta
from urllib.parse import urlsplit
from uuid import UUID

from django.conf import settings
from django.core.mail import EmailMessage
from django.utils import translation
from django.utils.translation import gettext
from django.utils.translation import gettext_noop as _

from ohno_service.base import ids
from ohno_service.base.jobs import sweeps
from ohno_service.base.jobs.due import Due
from players.notifications import words
from players.sign_in import codes
from players.sign_in.models import EmailCode, Purpose

logger = logging.getLogger(__name__)

BATCH_SIZE = 8
LEASE = timedelta(minutes=2)
RETRY_DELAY = timedelta(seconds=20)

_WORDS = {
    Purpose.SIGN_IN: (_("Your sign-in code"), _("Enter this code to sign in to %(app_name)s")),
    Purpose.CHANGE: (_("Confirm your new address"), _("Enter this code to move your account to this address:")),
    Purpose.DELETE: (
        _("Confirm that you want your account deleted"),
        _("Enter this code to delete your account and your children's profiles for good:"),
    ),
    Purpose.CHANGED: (
        _("Your address was changed"),
        _(
            "Your account has been moved to another email address.\n"
            "If that was not you, contact the makers of your app."
        ),
    ),
}

DUE = Due("players_emailcode", "send_at", "expires_at > %s")


def send_due(*, now: datetime) -> int:
    if not DUE.exists(now):
        return 0
    due = EmailCode.objects.filter(send_at__lte=now, expires_at__gt=now)
    found = list(due.order_by("send_at")[:BATCH_SIZE])
    claimed = [row for row in found if due.filter(id=row.id).update(send_at=now + LEASE)]
    with ThreadPoolExecutor(BATCH_SIZE) as threads:
        sending = {row.id: threads.submit(_send, row) for row in claimed}

        def record(row_id: UUID) -> None:
            EmailCode.objects.filter(id=row_id).update(send_at=None if sending[row_id].result() else now + RETRY_DELAY)

        return sweeps.each("mail code", list(sending), record, now=now)


def _send(row: EmailCode) -> bool:
    """Mail one code, and return True unless it should be tried again.

    An error's text is not logged, because it repeats the address.
    """
    try:
        _message(row).send()
    except smtplib.SMTPRecipientsRefused as error:
        status = min(status for status, _text in error.recipients.values())
        logger.warning("The mail server refused the address of code %s with %s", row.id, status)
        return status >= 500
    except (OSError, ValueError) as error:
        logger.warning("Could not mail code %s: %s", row.id, type(error).__name__)
        return False
    return True


def _message(row: EmailCode) -> EmailMessage:
    language = words.language_for(row.language)
    with translation.override(language):
        subject, text = map(gettext, _WORDS[Purpose(row.purpose)])
        text %= {"app_name": settings.APP_NAME}
        if row.purpose != Purpose.CHANGED:
            life = gettext("It works once, for %(minutes)s minutes. Never pass it on.")
            unasked = gettext("If you did not ask for it, you can ignore this mail.")
            text += f"\n\n{codes.code_of(row)}\n\n{life % {'minutes': codes.LIFE.seconds // 60}}\n{unasked}"
    # The same on every try, and new for each request, or a mailbox would drop the second mail as a repeat.
    message_id = ids.digest(f"{row.id.hex} {row.expires_at.timestamp()}")[:32]
    headers = {
        "Message-ID": f"<{message_id}@{urlsplit(settings.PUBLIC_URL).hostname}>",
        "Auto-Submitted": "auto-generated",
        "Content-Language": language,
    }
    return EmailMessage(f"{settings.APP_NAME} {subject}", f"{text}\n", to=[row.email], headers=headers)
