"""The one layer that makes a write safe to send twice, under both APIs.

The receipt is inserted first, in the write's own transaction. So both are committed or neither is, and a repeat that
arrives meanwhile waits on the row. A refusal leaves no receipt. Moves and new games keep their own keys, for good.
"""

import base64
import json
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta
from functools import cache
from typing import Any

from cryptography.fernet import Fernet
from django.conf import settings
from django.db import IntegrityError, transaction
from django.utils.crypto import salted_hmac
from pydantic import TypeAdapter

from games.selectors import views
from games.selectors.views import GameView
from ohno_service.base import followups, ids, text
from ohno_service.base.errors import IdempotencyKeyReused, NotFound, Refusal, Unauthenticated
from players.models import Device, Receipt
from players.selectors import actors
from players.selectors.actors import Actor
from players.services.devices import SignedIn
from players.sign_in.providers import SignInNonce

LIFE = timedelta(days=1)
# With no token behind it, or with one in its answer, a key is as good as a password.
SHORT_LIFE = timedelta(minutes=15)
SECRET_KEY_LENGTH = 32
KEEP_THEIR_OWN = ("make_move", "create_game")

_adapter = cache(TypeAdapter)


@dataclass(frozen=True, slots=True)
class Write:
    key: str = field(repr=False)
    authorization: str = field(repr=False)
    asked: str = field(repr=False)
    """The operation and its arguments."""
    secret_key: str | None = field(default=None, repr=False)
    """None for the present one."""

    @property
    def token(self) -> str:
        return "".join(self.authorization.split()[1:])

    def derive(self, purpose: str, extra: str = "") -> bytes:
        """Callers with no token share one space of keys, so theirs count only for the very same request."""
        parts = json.dumps([self.key, self.token or [self.asked], extra])
        return salted_hmac(f"ohno.repeat.{purpose}", parts, self.secret_key, algorithm="sha256").digest()

    @property
    def names(self) -> dict[str, str]:
        return {"id": self.derive("id").hex(), "request": self.derive("request", self.asked).hex()}

    @property
    def seal(self) -> Fernet:
        return Fernet(base64.urlsafe_b64encode(self.derive("seal")))


def once(write: Write, shape: Any, work: Callable[[], Any], *, now: datetime) -> Any:
    """Do the work, or give what it gave before. A game is given as it stands now."""
    secret = shape in (SignedIn, SignInNonce)
    if secret and len(write.key) < SECRET_KEY_LENGTH:
        return work()
    text.check_key(write.key)
    write = _as_first_sent(write, now)
    fresh = Receipt(**write.names, expires_at=now + (LIFE if write.token and not secret else SHORT_LIFE))
    with followups.held(), transaction.atomic():
        earlier = _claim(fresh, now)
        answer = _recall(write, earlier, shape) if earlier else _do(write, fresh, shape, work)
    if isinstance(answer, Refusal):
        raise answer
    if isinstance(answer, GameView) and (actor := _caller(write.token)):
        with suppress(NotFound):
            return views.game(actor, answer.id, now=now)
    return answer


def ended_its_token(write: Write, *, now: datetime) -> bool:
    """Whether this repeats a sign-out or a deletion, whose token no longer gets as far as `once`."""
    return Receipt.objects.filter(**_as_first_sent(write, now).names, ended_token=True, expires_at__gt=now).exists()


def _as_first_sent(write: Write, now: datetime) -> Write:
    """The secret key may have changed since."""
    before = (replace(write, secret_key=key) for key in settings.SECRET_KEY_FALLBACKS)
    live = Receipt.objects.filter(expires_at__gt=now)
    return next((each for each in before if live.filter(id=each.names["id"]).exists()), write)


def _claim(fresh: Receipt, now: datetime) -> Receipt | None:
    """Gives the earlier receipt, if there is one."""
    Receipt.objects.filter(id=fresh.id, expires_at__lte=now).delete()
    while True:
        with suppress(IntegrityError), transaction.atomic():
            fresh.save(force_insert=True)
            return None
        if earlier := Receipt.objects.filter(id=fresh.id).first():
            return earlier


def _do(write: Write, receipt: Receipt, shape: Any, work: Callable[[], Any]) -> Any:
    """A refusal is returned, not raised, so that what it counted, such as a wrong code, is committed."""
    before = _caller(write.token)
    try:
        answer = kept = work()
    except Refusal as refusal:
        receipt.delete()
        return refusal
    receipt.ended_token = bool(before) and not _caller(write.token)
    if isinstance(answer, SignedIn):
        receipt.player_id = answer.player.id
        if answer.token != write.token:
            token = _new_token(write, receipt)
            Device.objects.filter(token_hash=ids.digest(answer.token)).update(token_hash=ids.digest(token))
            answer = replace(answer, token=token)
        kept = replace(answer, token="mine" if answer.token == write.token else "")
    elif before and not receipt.ended_token:
        receipt.player_id = before.player_id
    receipt.answer = write.seal.encrypt(_adapter(shape).dump_json(kept))
    receipt.save(force_update=True)
    return answer


def _recall(write: Write, receipt: Receipt, shape: Any) -> Any:
    if write.token and not (receipt.ended_token or _caller(write.token)):
        raise Unauthenticated("This token is unknown, or has been revoked.")
    if receipt.request != write.names["request"]:
        raise IdempotencyKeyReused()
    answer = _adapter(shape).validate_json(write.seal.decrypt(bytes(receipt.answer)))
    if isinstance(answer, SignedIn):
        answer = replace(answer, token=write.token if answer.token else _new_token(write, receipt))
        if not _caller(answer.token):
            raise Unauthenticated("The token that this request made has been revoked since.")
    return answer


def _new_token(write: Write, receipt: Receipt) -> str:
    """Worked out again for a repeat, from what only the caller and the receipt hold between them."""
    secret = write.derive("token", receipt.salt.hex)
    return ids.TOKEN_PREFIX + base64.urlsafe_b64encode(secret).decode().rstrip("=")


def _caller(token: str) -> Actor | None:
    with suppress(Unauthenticated):
        return actors.by_token(token) if token else None
    return None
