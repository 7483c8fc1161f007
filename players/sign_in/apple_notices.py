"""What Apple tells us when someone stops using Sign in with Apple, or deletes their Apple Account."""

from datetime import datetime

from django.db import transaction
from pydantic import BaseModel, Json, TypeAdapter, ValidationError

from ohno_service.base.errors import InvalidInput
from players.accounts.models import Device, Player
from players.accounts.services import devices, locks
from players.sign_in import providers
from players.sign_in.models import AppleGrant, Identity, Provider

_WITHDRAWN = "consent-revoked"
_DELETED = ("account-delete", "account-deleted")  # Both spellings are in use.


class _Event(BaseModel):
    type: str
    sub: str
    event_time: datetime


_EVENT: TypeAdapter[_Event] = TypeAdapter(_Event | Json[_Event])


def receive(payload: str) -> None:
    """Act on one signed notice. It touches only what is older than its event, so a replay does nothing."""
    try:
        event = _EVENT.validate_python(providers.read_token(Provider.APPLE, payload, "events")["events"])
    except ValidationError:
        raise InvalidInput("The notice's events need a type, a sub and an event_time.") from None
    if event.type == _WITHDRAWN or event.type in _DELETED:
        _end_sign_in(event)


@transaction.atomic
def _end_sign_in(event: _Event) -> None:
    """Remove the Apple identity that a notice names. No player is deleted.

    If consent was withdrawn, the player's devices are signed out. If the Apple Account is gone, they stay signed in,
    because they may be the only way in.
    """
    identity = Identity.objects.filter(
        provider=Provider.APPLE.value, subject=event.sub, created_at__lte=event.event_time
    )
    owners = Player.objects.filter(account__identities__in=identity, is_child=False).values_list("id", flat=True)
    for player in locks.players(*owners).values():
        if event.type == _WITHDRAWN:
            devices.revoke(Device.objects.filter(player=player, created_at__lte=event.event_time))
        else:
            AppleGrant.objects.filter(account=player.account_id).delete()
            identity.delete()
