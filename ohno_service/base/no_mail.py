"""The mail backend of a public service that has no EMAIL_URL."""

import smtplib
from collections.abc import Sequence

from django.core.mail import EmailMessage
from django.core.mail.backends.base import BaseEmailBackend


class EmailBackend(BaseEmailBackend):
    """Fails every mail, so that none is printed to the log, and none is taken for sent."""

    def send_messages(self, email_messages: Sequence[EmailMessage]) -> int:
        raise smtplib.SMTPException("EMAIL_URL is not set.")
