"""Authenticator apps and recovery codes. django-otp checks the codes, and slows down wrong guesses.

Recovery codes follow from a random seed in the form that asks for them, so a form that is sent twice shows the same
codes. Only their hashes are stored.
"""

import base64
import hashlib
import secrets
from datetime import timedelta
from typing import Any

from django.db import transaction
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django_otp.plugins.otp_static.models import StaticDevice, StaticToken

from ohno_service.base import encryption, ids
from ohno_service.dashboard.models import Authenticator
from players.accounts.models import Account

RECOVERY_CODES = 10
RECOVERY_CODE_LENGTH = 12
RETRY_WINDOW = timedelta(minutes=2)
_HASH_ROUNDS = 50_000


def offer(account: Account) -> Any:
    """Return the account's unconfirmed authenticator, creating one if needed. It has no effect until `confirm`."""
    waiting = Authenticator.objects.filter(user_id=account.id, confirmed=False)
    readable = waiting.filter(key__startswith=encryption.prefix()).first()
    return readable or waiting.create(
        user_id=account.id, confirmed=False, name="app", key=encryption.encrypt(secrets.token_bytes(20))
    )


def new_seed() -> str:
    return secrets.token_hex(16)


@transaction.atomic
def confirm(device: Any, typed: str, seed: str = "") -> list[str] | None:
    """Confirm an authenticator, and return new recovery codes, or None if the typed code is wrong.

    Any earlier app and recovery codes stop working.
    """
    if not device.verify_token(ids.read_code(typed)):
        return None
    Authenticator.objects.filter(user_id=device.user_id).exclude(id=device.id).delete()
    device.confirmed = True
    device.save()
    return renew_recovery_codes(device.user, seed)


@transaction.atomic
def renew_recovery_codes(account: Account, seed: str) -> list[str]:
    codes = _codes(account, seed or new_seed())
    StaticDevice.objects.filter(user_id=account.id).delete()
    sheet = StaticDevice.objects.create(user_id=account.id, name="recovery")
    StaticToken.objects.bulk_create(StaticToken(device=sheet, token=hashed(account.id, code)) for code in codes)
    return _shown(codes)


def just_made(account: Account, seed: str) -> list[str] | None:
    """Return the recovery codes that this seed produced a moment ago, or None if it produced none.

    It locks the account, so a repeat of the form waits here until the transaction ends.
    """
    Account.objects.select_for_update(no_key=True).get(id=account.id)
    codes = _codes(account, seed)
    fresh = StaticToken.objects.filter(device__user_id=account.id, device__created_at__gt=timezone.now() - RETRY_WINDOW)
    return _shown(codes) if seed and fresh.filter(token=hashed(account.id, codes[0])).exists() else None


def app_of(account: Account) -> Any:
    return Authenticator.objects.filter(user_id=account.id, confirmed=True).first()


@transaction.atomic
def verify(account: Account, typed: str) -> Any:
    """Check a code, and return the device that accepted it, or None. The row lock makes each code work only once."""
    code = ids.read_code(typed)
    kind = StaticDevice if len(code) == RECOVERY_CODE_LENGTH else Authenticator
    device = kind.objects.select_for_update().filter(user_id=account.id, confirmed=True).first()
    return (
        device if device and device.verify_token(hashed(account.id, code) if kind is StaticDevice else code) else None
    )


def recovery_codes_left(account: Account) -> int:
    return int(StaticToken.objects.filter(device__user_id=account.id).count())


def hashed(account_id: object, code: str) -> str:
    """Hash a recovery code to the 16 characters that django-otp's column holds.

    The hash uses no secret key, so that the codes still work when that key is lost.
    """
    digest = hashlib.pbkdf2_hmac("sha256", code.encode(), str(account_id).encode(), _HASH_ROUNDS, dklen=12)
    return base64.b64encode(digest).decode()


def _codes(account: Account, seed: str) -> list[str]:
    def code(number: int) -> str:
        noise = salted_hmac("ohno.recovery", f"{account.id} {number} {seed}", algorithm="sha256").digest()
        return "".join(ids.ALPHABET[byte % len(ids.ALPHABET)] for byte in noise[:RECOVERY_CODE_LENGTH])

    return [code(number) for number in range(RECOVERY_CODES)]


def _shown(codes: list[str]) -> list[str]:
    return [f"{code[:4]}-{code[4:8]}-{code[8:]}" for code in codes]
