"""Authenticator apps and recovery codes. django-otp checks the codes, and slows down wrong guesses."""

from typing import Any

from django.db import transaction
from django_otp.plugins.otp_static.models import StaticDevice, StaticToken
from django_otp.plugins.otp_totp.models import TOTPDevice

from ohno_service.base import ids
from players.models import Account

RECOVERY_CODES = 10
RECOVERY_CODE_LENGTH = 12


def offer(account: Account) -> Any:
    """A device that counts for nothing until `confirm`."""
    waiting = TOTPDevice.objects.filter(user_id=account.id, confirmed=False).first()
    return waiting or TOTPDevice.objects.create(user_id=account.id, confirmed=False, name="app")


@transaction.atomic
def confirm(device: Any, typed: str) -> list[str] | None:
    """The new recovery codes, or None for a wrong code. Any earlier app and codes stop working."""
    if not device.verify_token(ids.read_code(typed)):
        return None
    TOTPDevice.objects.filter(user_id=device.user_id).exclude(id=device.id).delete()
    StaticDevice.objects.filter(user_id=device.user_id).delete()
    device.confirmed = True
    device.save()
    codes = [ids.new_code(RECOVERY_CODE_LENGTH) for _ in range(RECOVERY_CODES)]
    sheet = StaticDevice.objects.create(user_id=device.user_id, name="recovery")
    StaticToken.objects.bulk_create(StaticToken(device=sheet, token=code) for code in codes)
    return [f"{code[:4]}-{code[4:8]}-{code[8:]}" for code in codes]


@transaction.atomic
def verify(account: Account, typed: str) -> Any:
    """The device that took the code, or None. The lock makes each code work once."""
    code = ids.read_code(typed)
    kind = StaticDevice if len(code) == RECOVERY_CODE_LENGTH else TOTPDevice
    device = kind.objects.select_for_update().filter(user_id=account.id, confirmed=True).first()
    return device if device and device.verify_token(code) else None


def recovery_codes_left(account: Account) -> int:
    return int(StaticToken.objects.filter(device__user_id=account.id).count())
