"""Making staff, and changing what they may do."""

import unicodedata

from django.contrib.auth import SESSION_KEY, password_validation
from django.contrib.sessions.models import Session
from django.core.exceptions import ValidationError
from django.db import transaction
from django_otp.plugins.otp_static.models import StaticDevice
from django_otp.plugins.otp_totp.models import TOTPDevice

from ohno_service.base import text
from ohno_service.base.errors import InvalidInput
from ohno_service.staff.models import Role, Staff
from players.accounts.models import Account


def read_username(typed: str) -> str:
    return unicodedata.normalize("NFKC", text.clean_name(typed, "The username")).lower()


def find(typed: str) -> Account | None:
    """Return the staff account with this username, or None.

    Case is ignored, but the exact spelling is tried first, because `createsuperuser` keeps capitals.
    """
    name, staff = read_username(typed), Account.objects.filter(is_staff=True)
    return staff.filter(username=typed.strip()).first() or staff.filter(username__iexact=name).first()


@transaction.atomic
def add(username: str, password: str, role: Role, *, may_reveal_hands: bool = False) -> Account:
    if find(username):
        raise InvalidInput("That username is taken.")
    account = Account(username=read_username(username), is_staff=True)
    set_password(account, password)
    set_rights(account, role, may_reveal_hands=may_reveal_hands, active=True)
    return account


def set_password(account: Account, password: str) -> None:
    """Validate and save a new password, which also ends the account's sessions."""
    try:
        password_validation.validate_password(text.storable(password, "The password"), account)
    except ValidationError as error:
        raise InvalidInput(" ".join(error.messages)) from None
    account.set_password(password)
    account.save()


@transaction.atomic
def set_rights(account: Account, role: Role, *, may_reveal_hands: bool, active: bool) -> None:
    """Save a staff member's role and rights, and whether they may log in.

    Staff are switched off, never deleted, so that the audit log still says who acted.
    """
    Account.objects.filter(id=account.id).update(is_active=active, is_superuser=False)
    Staff.objects.update_or_create(account=account, defaults={"role": role, "may_reveal_hands": may_reveal_hands})
    if not active:
        _end_sessions(account)


def _end_sessions(account: Account) -> None:
    """Delete the account's sessions, which would otherwise work again when it is switched back on.

    It reads every session. Only staff have them, so they are few.
    """
    own = [each.pk for each in Session.objects.all() if each.get_decoded().get(SESSION_KEY) == str(account.id)]
    Session.objects.filter(pk__in=own).delete()


@transaction.atomic
def forget_second_factor(account: Account) -> None:
    TOTPDevice.objects.filter(user_id=account.id).delete()
    StaticDevice.objects.filter(user_id=account.id).delete()
