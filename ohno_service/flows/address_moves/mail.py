"""Mailing the old address that a move has begun, and the new one that its wait is over. No preference stops these."""

import logging
import re
import smtplib
from datetime import datetime, timedelta
from functools import partial
from uuid import UUID
from zoneinfo import ZoneInfo

from django.conf import settings
from django.core import signing
from django.core.mail import EmailMessage
from django.db import transaction
from django.urls import reverse
from django.utils import formats, translation
from django.utils.translation import gettext as _

from ohno_service.base.jobs import sweeps
from ohno_service.flows.address_moves import services
from players.notifications import words
from players.sign_in import moves
from players.sign_in.models import AddressMove

logger = logging.getLogger(__name__)

RETRY_DELAY = timedelta(minutes=10)
_SALT = "ohno.stop-address-move"
_SWEEP = "mail about address move"


def send_due(*, now: datetime) -> int:
    due = moves.under_way().filter(mail_at__lte=now)
    return sweeps.each(_SWEEP, sweeps.due(_SWEEP, due, 10, now=now), partial(_send, now=now), now=now)


def stop_link(move: AddressMove) -> str:
    signed = signing.Signer(salt=_SALT, sep=".").sign(move.id.hex)
    return settings.PUBLIC_URL + reverse("stop-address-move", args=[signed])


def read_link(token: str) -> AddressMove | None:
    """Return the move that a link names, ignoring any punctuation that the link picked up in a sentence."""
    signed = re.match(r"\w+\.[\w-]+", token, re.ASCII)
    try:
        move_id = signing.Signer(salt=_SALT, sep=".").unsign(signed[0] if signed else "")
    except signing.BadSignature:
        return None
    return AddressMove.objects.filter(id=move_id).select_related("player").first()


def _send(move_id: UUID, *, now: datetime) -> None:
    """Send the mail that a move owes. A crash can repeat the mail, but cannot lose it."""
    row, retry_at = AddressMove.objects.filter(id=move_id), now + RETRY_DELAY
    claimed = row.filter(mail_at__lte=now).update(mail_at=retry_at)
    move = row.filter(ended_at=None).select_related("player").first()
    if not (claimed and move):
        return
    refused = False
    try:
        _message(move, now).send()
    except (OSError, ValueError) as error:  # Its text is not logged, because it repeats the address.
        logger.warning("Could not mail about address move %s: %s", move_id, type(error).__name__)
        replies = error.recipients.values() if isinstance(error, smtplib.SMTPRecipientsRefused) else ()
        if not (refused := any(status >= 500 for status, _text in replies)):
            return
    with transaction.atomic():
        if (locked := services.lock(row.filter(is_ready=move.is_ready))) is None:
            return
        if locked.ready_at is None:
            locked.ready_at = now + (services.WAIT_WITH_NO_MAIL if refused else services.WAIT)
            locked.notice_refused, locked.checked_at = refused, now
        elif not locked.is_ready:
            locked.ready_at = max(locked.ready_at, now + services.WAIT_AFTER_AN_OUTAGE)
        locked.mail_at = None
        locked.save()


def _message(move: AddressMove, now: datetime) -> EmailMessage:
    language = words.language_for(move.player.language)
    with translation.override(language):
        subject, *paragraphs = _invitation(move) if move.is_ready else _notice(move, now)
    return EmailMessage(
        f"{settings.APP_NAME} {subject}",
        "\n\n".join(paragraphs) + "\n",
        to=[move.new_email if move.is_ready else move.old_email],
        headers={"Auto-Submitted": "auto-generated", "Content-Language": language},
    )


def _notice(move: AddressMove, now: datetime) -> list[str]:
    """Return the subject and paragraphs of the notice. It leaves out the new address: a stranger may be reading."""
    ready_at = (move.ready_at or now + services.WAIT).astimezone(ZoneInfo(move.player.time_zone))
    return [
        _("Someone has asked to move your account"),
        _("Support has been asked to move your account, with your children's profiles, to another email address."),
        _("If you did not ask for that, stop it here before %(date)s:") % {"date": formats.date_format(ready_at)},
        stop_link(move),
        _("If you did ask for it, you need do nothing."),
    ]


def _invitation(move: AddressMove) -> list[str]:
    return [
        _("Your account can move now"),
        _("The wait is over. Sign in with this address within %(days)s days, and your account moves to it.")
        % {"days": services.LIFE.days},
        f"{settings.PUBLIC_URL}/#/sign-in",
    ]
