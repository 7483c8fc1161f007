"""Handling Apple's notices that someone has stopped using Sign in with Apple, or deleted their Apple Account."""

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
    """Verify and act on one signed notice from Apple.

    Only identities and sign-ins that are older than its event are affected, so replaying a notice does nothing.
    """
    try:
        event = _EVENT.validate_python(providers.read_token(Provider.APPLE, payload, "events")["events"])
    except ValidationError:
        raise InvalidInput("The notice's events need a type, a sub and an event_time.") from None
    if event.type == _WITHDRAWN or event.type in _DELETED:
        _end_sign_in(event)


@transaction.atomic
def _end_sign_in(event: _Event) -> None:
    """Sign out or unlink the player whose Apple identity a notice names. No player is deleted.

    If they withdrew their consent, their devices are signed out. If their Apple Account is gone, the identity and its
    grants are deleted. The devices then stay signed in, because they may be the only way into the account.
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
