"""Making, checking and retiring the keys of the server API, and noting in the audit log what they do."""

import secrets
from datetime import datetime, timedelta
from uuid import UUID

from django.db import connection
from django.db.models import QuerySet

from ohno_service.base import ids, text
from ohno_service.base.db import sql
from ohno_service.base.errors import Unauthenticated
from ohno_service.staff.models import AuditEntry
from ohno_service.studio.models import ServerKey

PREFIX = f"{ids.TOKEN_PREFIX}key_"
_SEEN_PRECISION = timedelta(hours=1)


def live() -> QuerySet[ServerKey]:
    return ServerKey.objects.filter(stopped_at=None).order_by("created_at")


def create(name: str, *, now: datetime) -> tuple[ServerKey, str]:
    """Return a new key's row, and the key itself, which is not stored."""
    secret = PREFIX + secrets.token_urlsafe(32)
    row = ServerKey.objects.create(name=text.clean_name(name, "The name"), digest=ids.digest(secret), created_at=now)
    return row, secret


def revocable() -> QuerySet[ServerKey]:
    """Return the keys that are live or retired."""
    return ServerKey.objects.filter(revoked_at=None).order_by("created_at")


def retire(key_id: UUID, *, now: datetime) -> None:
    """Stop a key, and leave working everything that it made."""
    live().filter(id=key_id).update(stopped_at=now)


def hold(key: ServerKey) -> None:
    """Keep a key from being revoked until this transaction ends, or refuse the request if it has just stopped.

    Call it before taking any other lock. The lock is shared, so a key's requests do not wait for each other.
    """
    statement = "SELECT 1 FROM studio_serverkey WHERE id = %s AND stopped_at IS NULL"
    if not sql.run(sql.database(), statement + " FOR SHARE" * connection.features.has_select_for_update, [key.id.hex]):
        raise _refusal()


def identify(authorization: str, *, now: datetime) -> ServerKey:
    """Return the key in an Authorization header, or refuse the request."""
    scheme, _, secret = authorization.strip().partition(" ")
    key = live().filter(digest=ids.digest(secret.strip())).first() if scheme.lower() == "bearer" else None
    if key is None:
        raise _refusal()
    if key.last_used_at is None or now - key.last_used_at >= _SEEN_PRECISION:
        ServerKey.objects.filter(id=key.id).update(last_used_at=now)
    return key


def audit(key: ServerKey, action: str, *, player_id: UUID | None = None, now: datetime, **details: str) -> None:
    """Write in the audit log what a key has done. Call it in the transaction that does it."""
    entries = AuditEntry.objects
    entries.create(at=now, action=action, player_id=player_id, details={"by_key": key.label, **details})


def _refusal() -> Unauthenticated:
    return Unauthenticated(
        "Send a server key that has not been retired or revoked, as 'Authorization: Bearer KEY'. "
        "`ohno server_key` makes one."
    )
