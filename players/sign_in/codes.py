"""Issuing and checking the one-time codes that prove an email address.

Nothing here looks up whether an account has that address, so no answer can reveal it.
"""

import re
import unicodedata
from dataclasses import dataclass
from datetime import datetime, timedelta
from uuid import UUID

import idna
from django.conf import settings
from django.core.exceptions import ValidationError
from django.core.validators import validate_email
from django.db import transaction
from django.db.models import F
from django.utils.crypto import constant_time_compare, salted_hmac

from ohno_service.base import encryption, ids, throttle
from ohno_service.base.errors import Forbidden, InvalidInput, NotFound, Unauthenticated, Unavailable
from ohno_service.base.jobs import wake
from ohno_service.base.reasons import Reason
from players.accounts.models import Account
from players.sign_in.models import EmailCode, Purpose

DIGITS = 8
LIFE = timedelta(minutes=15)
MAX_TRIES = 5
MAX_EMAIL_LENGTH = 254
SEND_JOB = "send_codes"
CODES_PER_CLIENT = throttle.by_address("codes asked for", "mailed_codes", 3600)
CODES_PER_HOUR = throttle.Limit("codes for this email address", most=6, seconds=3600)
CODES_PER_DAY = throttle.Limit("codes for this email address today", most=20, seconds=86400)
WRONG_CODES = throttle.by_address("wrong codes", "wrong_mailed_codes", 600)
# These two count per pair of email address and network address, which is the nearest that we get to one client.
_ASKED_HERE = throttle.Limit("codes asked for this email address", most=CODES_PER_HOUR.most, seconds=3600)
_WRONG_HERE = throttle.Limit("wrong codes", most=30, seconds=600)

# Domains that nobody can own (RFC 2606).
_RESERVED = re.compile(r"[@.](example\.(com|net|org)|example|test|invalid)$")


@dataclass(frozen=True, slots=True)
class CodeSent:
    """The same answer for any address, known or not."""

    digits: int
    """How long the code is."""
    expires_in_seconds: int
    """How long it lasts. Asking again in that time mails the same code, and starts the time afresh."""


@dataclass(frozen=True, slots=True)
class SandboxCode:
    """A code that is on its way to a test address."""

    code: str
    """The code."""


def read_email(typed: str) -> str:
    """Return a typed email address in its standard form, or refuse it.

    Quoted and encoded forms are refused, because a mail server may read them as another address.
    """
    plain = "".join(c for c in typed[:1000] if unicodedata.category(c) != "Cf").strip().lower()
    local, _, domain = plain.replace("\N{RIGHT SINGLE QUOTATION MARK}", "'").rpartition("@")
    try:
        email = f"{local}@{idna.encode(domain, uts46=True).decode()}"
        validate_email(email)
    except (UnicodeError, ValidationError):
        email = ""
    if not email.isascii() or not 0 < len(email) <= MAX_EMAIL_LENGTH or re.search(r'["\[]|=\?', email):
        raise InvalidInput(
            f"email must be an address such as ann@example.com, of up to {MAX_EMAIL_LENGTH} characters.",
            reason=Reason.EMAIL_WRONG,
            field="email",
        )
    return email


def start(
    typed: str, purpose: Purpose, asked_by: UUID | None, *, address: str, now: datetime, language: str = "en"
) -> CodeSent:
    if not settings.MAIL_IS_SET_UP:
        raise Unavailable("This service sends no mail until EMAIL_URL is set.", retry_after=3600, reason=Reason.NO_MAIL)
    email = read_email(typed)
    throttle.spend(_ASKED_HERE, f"{address} {email}", now=now)
    throttle.spend(CODES_PER_CLIENT, address, now=now)
    throttle.spend(CODES_PER_HOUR, email, now=now)
    throttle.spend(CODES_PER_DAY, email, now=now)
    queue(email, purpose, asked_by, now=now, language=language)
    return CodeSent(DIGITS, int(LIFE.total_seconds()))


@transaction.atomic
def queue(email: str, purpose: Purpose, asked_by: UUID | None, *, now: datetime, language: str) -> None:
    """Queue a code to be mailed.

    If the address already has a live code, the same code is mailed again, so it does not matter which mail is read.
    """
    if asked_by and not Account.objects.select_for_update(no_key=True).filter(id=asked_by).exists():
        raise Unauthenticated("This player has been deleted.")
    EmailCode.objects.filter(email=email, purpose=purpose.value, expires_at__lte=now).delete()
    row = EmailCode(
        email=email, purpose=purpose.value, language=language, asked_by_id=asked_by, send_at=now, expires_at=now + LIFE
    )
    EmailCode.objects.bulk_create(
        [row],
        update_conflicts=True,
        unique_fields=["email", "purpose"],
        update_fields=["language", "asked_by", "tries", "send_at", "expires_at"],  # Keeping the id keeps the code.
    )
    wake.after_commit(jobs=[SEND_JOB])


def check(typed: str, code: str, purpose: Purpose, *, address: str, now: datetime) -> EmailCode:
    """Check a mailed code, count the try, and return the code's row.

    Call it outside a transaction, so that a refusal does not undo the count. Then `use_up` the row inside one.
    """
    email = read_email(typed)
    live = EmailCode.objects.filter(email=email, purpose=purpose.value, expires_at__gt=now)
    throttle.spend(_WRONG_HERE, f"{address} {email}", now=now)
    throttle.spend(WRONG_CODES, address, now=now)
    row = live.first()
    # Counted before it is compared, so that guesses sent together cannot pass the limit.
    counted = row and live.filter(id=row.id, tries__lt=MAX_TRIES).update(tries=F("tries") + 1)
    right = [code_of(row, key) for key in encryption.secret_keys()] if row and counted else []
    if not (row and any(constant_time_compare(ids.read_code(code, length=DIGITS), each) for each in right)):
        raise wrong_code()
    throttle.refund(WRONG_CODES, address, now=now)
    return row


def use_up(row: EmailCode) -> None:
    if not EmailCode.objects.filter(id=row.id).delete()[0]:
        raise wrong_code()


def code_of(row: EmailCode, key: str | None = None) -> str:
    """Derive a row's code from its id and the secret key, so that a copy of the database alone reveals no code."""
    number = int(salted_hmac("ohno.email-code", row.id.hex, key, algorithm="sha256").hexdigest(), 16)
    return str(number % 10**DIGITS).zfill(DIGITS)


def peek(typed: str, *, now: datetime) -> SandboxCode:
    """Return the newest live code for a test address, in a sandbox.

    It works only for addresses that nobody can own, so that a sandbox opens no real person's account.
    """
    if not settings.SANDBOX:
        raise Forbidden("Only a sandbox shows codes. Start the server with OHNO_SANDBOX=1.", reason=Reason.SANDBOX_ONLY)
    email = read_email(typed)
    if not _RESERVED.search(email):
        raise Forbidden(
            "A sandbox shows codes only for test addresses, such as those at example.com.", reason=Reason.SANDBOX_ONLY
        )
    live = EmailCode.objects.filter(email=email, expires_at__gt=now).exclude(purpose=Purpose.CHANGED.value)
    if row := live.order_by("-expires_at").first():
        return SandboxCode(code_of(row))
    raise NotFound("No code is waiting for that address.")


def wrong_code() -> InvalidInput:
    return InvalidInput(
        "That code is wrong, used or out of date. Check it, or ask for a new one.",
        reason=Reason.WRONG_CODE,
        field="code",
    )
