"""Identifying the staff member behind a dashboard request, and checking their role."""

from django.conf import settings
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest
from django_otp.plugins.otp_totp.models import TOTPDevice

from ohno_service.staff.models import Role, Staff
from players.accounts.models import Account


def rights(account: Account) -> Staff:
    """Return an account's role and rights. One made by `createsuperuser` has no Staff row, and may do everything."""
    if hasattr(account, "staff"):
        own: Staff = account.staff
        return own
    role = Role.ADMIN if account.is_superuser else Role.VIEWER
    return Staff(account=account, role=role, may_reveal_hands=account.is_superuser)


def knew_password(request: HttpRequest) -> Account | None:
    user = request.user
    return user if isinstance(user, Account) and user.is_active and user.is_staff else None


def has_second_factor(account: Account) -> bool:
    return bool(TOTPDevice.objects.filter(user_id=account.id, confirmed=True).exists())


def is_in(request: HttpRequest) -> bool:
    """Return whether the request is from a staff member who is fully logged in.

    Anyone who has set up a second factor must have used it, even if the settings do not require one.
    """
    account = knew_password(request)
    if account is None:
        return False
    if getattr(account, "otp_device", None) is not None:
        return True
    return not (settings.REQUIRE_SECOND_FACTOR or has_second_factor(account))


def staff(request: HttpRequest) -> Staff:
    """Return the rights of the logged-in staff member.

    It does not check the second factor, so use it only in views that the site has already let the request into.
    """
    account = knew_password(request)
    if account is None:
        raise PermissionDenied
    return rights(account)


def require(request: HttpRequest, role: Role) -> Staff:
    found = staff(request)
    if found.role < role:
        raise PermissionDenied(f"This needs the {role.label.lower()} role.")
    return found
