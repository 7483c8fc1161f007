"""Idempotency keys, which make a write safe to send twice through either API.

A receipt is inserted first, in the write's own transaction, so both are committed or neither is. A retry that arrives
meanwhile waits on the receipt's row. A refusal leaves no receipt. Moves and new games use no receipts, because they
store their own keys permanently.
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
from django.db import transaction
from django.utils.crypto import salted_hmac
from pydantic import TypeAdapter

from games.selectors import views
from games.selectors.views import GameView
from ohno_service.base import ids, text
from ohno_service.base.db import sql
from ohno_service.base.errors import IdempotencyKeyReused, NotFound, Refusal, Unauthenticated
from ohno_service.base.jobs import followups
from ohno_service.seasons import selectors as season_selectors
from ohno_service.seasons.selectors import SeasonView
from players import contact
from players.accounts.models import Device, Player, Receipt
from players.accounts.selectors import actors
from players.accounts.selectors.actors import Actor
from players.accounts.selectors.profiles import PlayerView
from players.accounts.services.devices import SignedIn
from players.sign_in.providers import SignInNonce

LIFE = timedelta(days=1)
# A key works like a password if its request had no token, or if its answer holds one. Such a receipt expires sooner.
SHORT_LIFE = timedelta(minutes=15)
SECRET_KEY_LENGTH = 32
_HOLD_PROFILES = ("player", "seats", "standings", "items")

_CLAIM = """INSERT INTO players_receipt (id, request, answer, salt, expires_at, ended_token)
    VALUES (%s, %s, %s, %s, %s, FALSE) ON CONFLICT (id) DO UPDATE
    SET request = excluded.request, salt = excluded.salt, expires_at = excluded.expires_at
    WHERE players_receipt.expires_at <= %s"""

_adapter = cache(TypeAdapter)


@dataclass(frozen=True, slots=True)
class Write:
    key: str = field(repr=False)
    authorization: str = field(repr=False)
    asked: str = field(repr=False)
    """The operation and its arguments."""
    secret_key: str | None = field(default=None, repr=False)
    """The server's secret key to derive from. None means the current one."""
    caller: Actor | None = field(default=None, repr=False)
    """The token's owner, if the request has already looked them up."""

    @property
    def token(self) -> str:
        return "".join(self.authorization.split()[1:])

    def derive(self, purpose: str, extra: str = "") -> bytes:
        """Derive a secret from the idempotency key and the token.

        Without a token the request itself is mixed in, so the key matches only an identical request.
        """
        parts = json.dumps([self.key, self.token or [self.asked], extra])
        return salted_hmac(f"ohno.repeat.{purpose}", parts, self.secret_key, algorithm="sha256").digest()

    @property
    def names(self) -> dict[str, str]:
        return {"id": self.derive("id").hex(), "request": self.derive("request", self.asked).hex()}

    @property
    def cipher(self) -> Fernet:
        return Fernet(base64.urlsafe_b64encode(self.derive("seal")))


def once(write: Write, shape: Any, work: Callable[[], Any], *, read_again: bool = False, now: datetime) -> Any:
    """Run `work` once for an idempotency key, and return its answer. A retry gets the stored answer.

    If the answer is a game or a season, a retry gets its current state. With `read_again`, so does the first request. A
    season is always read again, because it is dealt after the commit.

    An answer that holds a token or a nonce is stored only if the key is long enough to be a secret.
    """
    secret = shape in (SignedIn, SignInNonce)
    if secret and len(write.key) < SECRET_KEY_LENGTH:
        return work()
    text.check_key(write.key)
    write = _as_first_sent(write, now)
    fresh = Receipt(**write.names, expires_at=now + (LIFE if write.token and not secret else SHORT_LIFE))
    with transaction.atomic():
        earlier = _claim(fresh, now)
        answer = _recall(write, earlier, shape, now) if earlier else _do(write, fresh, shape, work)
    if isinstance(answer, Refusal):
        raise answer
    if (
        (earlier or read_again or isinstance(answer, SeasonView))
        and _shows_several(answer)
        and (actor := _caller(write.token))
    ):
        return _as_it_stands(answer, actor, now)
    return answer


def ended_its_token(write: Write, *, now: datetime) -> bool:
    """Return whether this write retries a sign-out or a deletion that succeeded.

    Such a retry has a revoked token, so it fails authentication before it reaches `once`.
    """
    return Receipt.objects.filter(**_as_first_sent(write, now).names, ended_token=True, expires_at__gt=now).exists()


def _as_first_sent(write: Write, now: datetime) -> Write:
    """Return the write with the secret key that its receipt was made under, which may be an old one."""
    before = (replace(write, secret_key=key) for key in settings.SECRET_KEY_FALLBACKS)
    live = Receipt.objects.filter(expires_at__gt=now)
    return next((each for each in before if live.filter(id=each.names["id"]).exists()), write)


def _claim(fresh: Receipt, now: datetime) -> Receipt | None:
    """Insert a receipt, replacing an expired one, and return None. If a live one exists, return that instead."""
    db = sql.database()
    values = [fresh.id, fresh.request, b"", fresh.salt.hex, sql.moment(db, fresh.expires_at), sql.moment(db, now)]
    while not sql.change(db, _CLAIM, values):
        if earlier := Receipt.objects.filter(id=fresh.id).first():
            return earlier
    return None


def _do(write: Write, receipt: Receipt, shape: Any, work: Callable[[], Any]) -> Any:
    """Run `work`, store its answer in the receipt, and return it.

    A refusal is returned and not raised, so that what it recorded, such as a wrong code, is still committed.
    """
    before = write.caller or _caller(write.token)
    try:
        answer = kept = work()
    except Refusal as refusal:
        receipt.delete()
        return refusal
    receipt.ended_token = bool(before) and not isinstance(answer, GameView) and not _caller(write.token)
    receipt.player_id = before.player_id if before and not receipt.ended_token else None
    if isinstance(answer, SignedIn):
        receipt.player_id = receipt.player_id or answer.player.id
        if answer.token != write.token:
            token = _new_token(write, receipt)
            Device.objects.filter(token_hash=ids.digest(answer.token)).update(token_hash=ids.digest(token))
            answer = replace(answer, token=token)
        kept = replace(answer, token="mine" if answer.token == write.token else "")
    elif _shows_several(answer):  # A deletion could not find this receipt, so store no names in it.
        kept = _with_profiles(answer, lambda profile: replace(profile, display_name=""))
    shown = (getattr(answer, name, None) for name in ("player", "invitee"))
    receipt.about = next((each.id for each in shown if each and each.id != receipt.player_id), None)
    receipt.answer = write.cipher.encrypt(_adapter(shape).dump_json(kept))
    sql.update(sql.database(), [receipt], ("player", "about", "answer", "ended_token"))
    return answer


def _recall(write: Write, receipt: Receipt, shape: Any, now: datetime) -> Any:
    caller = _caller(write.token)
    if write.token and not (receipt.ended_token or caller):
        raise actors.refusal(token_hash=ids.digest(write.token))
    if receipt.request != write.names["request"]:
        raise IdempotencyKeyReused()
    if not receipt.answer:
        raise NotFound("This request was carried out, and the player whom it was about has been deleted since.")
    answer = _adapter(shape).validate_json(write.cipher.decrypt(bytes(receipt.answer)))
    if isinstance(answer, SignedIn):
        answer = replace(answer, token=write.token if answer.token else _new_token(write, receipt))
        if not _caller(answer.token):
            # A 401 would wrongly tell a caller with a valid token that their own token was revoked.
            refusal = IdempotencyKeyReused if caller else Unauthenticated
            raise refusal("The token that this request made has been revoked since. Ask again with a new key.")
    followups.resume([each for each in (receipt.player_id, receipt.about) if each], now=now)
    return answer


def _shows_several(answer: object) -> bool:
    return isinstance(answer, GameView | SeasonView | tuple) or hasattr(answer, "items")


def _as_it_stands(answer: Any, actor: Actor, now: datetime) -> Any:
    """Return the current state of a game or a season, or else the stored answer with current visible profiles."""
    with suppress(NotFound):
        if isinstance(answer, GameView):
            return views.game(actor, answer.id, now=now)
        if isinstance(answer, SeasonView):
            return season_selectors.season(actor, answer.id)
    shown: list[PlayerView] = []
    _with_profiles(answer, shown.append)
    visible = contact.visible_profiles(Player.objects.filter(id__in=[each.id for each in shown]), actor)
    return _with_profiles(answer, lambda profile: visible[profile.id])


def _with_profiles(part: Any, change: Callable[[PlayerView], object]) -> Any:
    if isinstance(part, PlayerView):
        return change(part)
    if isinstance(part, tuple):
        return tuple(_with_profiles(each, change) for each in part)
    inner = {name: _with_profiles(getattr(part, name), change) for name in _HOLD_PROFILES if hasattr(part, name)}
    return replace(part, **inner) if inner else part


def _new_token(write: Write, receipt: Receipt) -> str:
    """Derive the token that a write gives out, so that a retry gets the same token and none has to be stored."""
    secret = write.derive("token", receipt.salt.hex)
    return ids.TOKEN_PREFIX + base64.urlsafe_b64encode(secret).decode().rstrip("=")


def _caller(token: str) -> Actor | None:
    with suppress(Unauthenticated):
        return actors.by_token(token) if token else None
    return None
