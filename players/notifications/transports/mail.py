"""Notification mail, through Django's mail backend."""

import smtplib
from datetime import datetime, timedelta
from urllib.parse import urlsplit

from django.conf import settings
from django.core.mail import EmailMultiAlternatives

from players.notifications.models import Outcome
from players.notifications.transports.parcel import NotSent, Parcel

# Greylisting servers turn a sender away for some minutes.
DEFERRED_WAIT = timedelta(minutes=5)


def send(parcel: Parcel, now: datetime) -> None:
    """Send a notification mail, or raise NotSent. Only an error's code is kept, since its text repeats the address."""
    try:
        _message(parcel).send()
    except smtplib.SMTPRecipientsRefused as error:
        raise _refusal(min(code for code, _ in error.recipients.values())) from None
    except smtplib.SMTPDataError as error:
        raise _refusal(error.smtp_code) from None
    except smtplib.SMTPResponseException as error:
        # Our password or sender was refused, which the operator can fix.
        raise NotSent(Outcome.RETRY, f"SMTP {error.smtp_code}", DEFERRED_WAIT) from None
    except OSError as error:
        raise NotSent(Outcome.RETRY, type(error).__name__) from None


def _message(parcel: Parcel) -> EmailMultiAlternatives:
    letter = parcel.letter
    assert letter is not None
    headers = {
        # The same on every try, so that a mailbox can tell a repeat.
        "Message-ID": f"<{parcel.delivery_id.hex}@{urlsplit(settings.PUBLIC_URL).hostname}>",
        "List-Unsubscribe": f"<{letter.unsubscribe_url}>",
        "List-Unsubscribe-Post": "List-Unsubscribe=One-Click",
        "Auto-Submitted": "auto-generated",
        "Content-Language": parcel.alert.language,
    }
    message = EmailMultiAlternatives(
        f"{settings.APP_NAME} {letter.subject}", letter.text, to=[parcel.to], headers=headers
    )
    message.attach_alternative(letter.html, "text/html")
    return message


def _refusal(code: int) -> NotSent:
    return NotSent(Outcome.REFUSED if code >= 500 else Outcome.RETRY, f"SMTP {code}", DEFERRED_WAIT)
