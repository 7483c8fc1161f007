"""The random id that tells this service's database from any other. Apps compare it before they give up a token."""

from datetime import datetime, timedelta
from uuid import UUID

from ohno_service.base.models import Heartbeat, ServiceState

# The name of the heartbeat that `note_unknown_token` keeps.
UNKNOWN_TOKEN = "unknown token"

_last_read: UUID | None = None
_noted_at: datetime | None = None


def state() -> ServiceState:
    """Return the service's one row of state. A migration makes it, and so does this if it has been lost."""
    return ServiceState.objects.get_or_create(id=1)[0]


def read() -> UUID:
    global _last_read
    _last_read = service_id = state().service_id
    return service_id


def last_read() -> UUID | None:
    """Return the id as this process last read it, for code on the event loop. Each process reads it when it starts."""
    return _last_read


def note_unknown_token(*, now: datetime) -> None:
    """Record for `ohno doctor` that an app has sent a token which this database never held. It writes once a minute."""
    global _noted_at
    if _noted_at is None or abs(now - _noted_at) >= timedelta(minutes=1):
        _noted_at = now
        Heartbeat.objects.update_or_create(name=UNKNOWN_TOKEN, defaults={"at": now})
