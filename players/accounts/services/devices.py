"""Giving out tokens, noting their use, and revoking them."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from uuid import UUID

from django.db import transaction
from django.db.models import QuerySet, Subquery

from ohno_service.base import ids, text
from ohno_service.base.errors import InvalidInput
from ohno_service.base.jobs import wake
from ohno_service.base.reasons import Reason
from players.accounts.models import Device, EndedToken, Platform, Player
from players.accounts.selectors import actors, profiles
from players.accounts.selectors.actors import Actor
from players.families import guardians

SEEN_PRECISION = timedelta(hours=1)
_MAX_INSTALLATION_ID_LENGTH = 128


@dataclass(frozen=True, slots=True)
class SignedIn:
    """A new token, and whose it is."""

    token: str
    """Send it as `Authorization: Bearer TOKEN`. It is shown only now, and lasts until it is revoked."""
    player: profiles.Me
    """The player that it acts as."""


def sign_in(player: Player, *, now: datetime, made_by: UUID | None = None, server_key: UUID | None = None) -> SignedIn:
    token = ids.new_token()
    Device.objects.create(
        player=player,
        token_hash=ids.digest(token),
        made_by_id=made_by,
        server_key=server_key,
        created_at=now,
        last_seen_at=now,
    )
    maker = Player.objects.filter(id=made_by) if made_by else ()
    return SignedIn(token, profiles.private(player, guardians=maker, now=now))


def server_key_of(actor: Actor) -> UUID | None:
    """Return the server key that the actor's token goes back to, which any way in that they make inherits.

    Call it with the player who is let in locked. It refuses a token that was revoked while we waited for that lock.
    """
    if device := Device.objects.filter(id=actor.device_id).first():
        server_key: UUID | None = device.server_key
        return server_key
    raise actors.refusal(device_id=actor.device_id)


def id_of(signed_in: SignedIn) -> UUID:
    return Device.objects.get(token_hash=ids.digest(signed_in.token)).id


def note_use(actor: Actor, app_version: str, *, platform: Platform | None = None, now: datetime) -> None:
    """Record that a device was used, and with which app.

    It writes only about once an hour or when the app changes, so that an ordinary request pays nothing for it.
    """
    app = {"app_version": app_version or actor.app_version, "platform": platform or actor.platform}
    if now - actor.last_seen_at >= SEEN_PRECISION or any(getattr(actor, name) != app[name] for name in app):
        Device.objects.filter(id=actor.device_id).update(last_seen_at=now, **app)
        Player.objects.filter(id=actor.player_id, deleted_at=None).update(last_seen_at=now)


def describe(actor: Actor, name: str, platform: Platform | None, installation_id: str | None) -> None:
    """Save this device's name and platform, so that its owner or a guardian can tell it from the others.

    A child's sign-in on a guardian's own device keeps no name, since the child's other guardians would read it.
    """
    mine = Device.objects.filter(id=actor.device_id)
    changes = {"name": text.clean_name(name, "name"), "platform": platform or actor.platform}
    if installation_id is not None:
        changes["installation"] = ids.digest(clean_installation_id(installation_id))
    with transaction.atomic():
        mine.update(**changes)
        beside = Device.objects.filter(installation__in=mine.values("installation"))
        if not actor.is_child:
            beside.filter(player__in=guardians.children_of(actor.player_id)).update(name=None)
        elif beside.filter(player__in=guardians.of(actor.player_id)).exists():
            mine.update(name=None)


def put_beside(actor: Actor, signed_in: SignedIn) -> SignedIn:
    """Record a new sign-in as being on the same installation as the actor, and return it.

    The app can correct that later, by sending its own installation id.
    """
    installation = Device.objects.filter(id=actor.device_id).values("installation")
    Device.objects.filter(token_hash=ids.digest(signed_in.token)).update(installation=Subquery(installation))
    return signed_in


def clean_installation_id(typed: str) -> str:
    if not 1 <= len(typed.strip()) <= _MAX_INSTALLATION_ID_LENGTH:
        raise InvalidInput(
            f"installation_id is a random text of 1 to {_MAX_INSTALLATION_ID_LENGTH} characters.",
            field="installation_id",
        )
    return typed.strip()


def sign_out(actor: Actor) -> None:
    revoke(Device.objects.filter(id=actor.device_id))


def revoke(devices: QuerySet[Device], reason: Reason = Reason.SIGNED_OUT) -> int:
    """Delete the devices and return how many. Their tokens stop working, streams end and queued pushes are dropped.

    `reason` is what each token is refused with from now on.
    """
    hashes = dict(devices.values_list("id", "token_hash"))
    ended = (EndedToken(device_id=key, token_hash=each, reason=reason.value) for key, each in hashes.items())
    with transaction.atomic(savepoint=False):
        EndedToken.objects.bulk_create(ended, ignore_conflicts=True)
        Device.objects.filter(id__in=hashes).delete()
    wake.after_commit(topics=[wake.topic("device", device_id) for device_id in hashes])
    return len(hashes)
