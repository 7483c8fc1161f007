"""Finding the signed-in player that a token belongs to."""

from dataclasses import dataclass
from datetime import datetime
from uuid import UUID

from ohno_service.base import identity, ids
from ohno_service.base.db import sql
from ohno_service.base.errors import Unauthenticated
from ohno_service.base.reasons import Reason
from players.accounts.models import Device, EndedToken, Player

_DEVICE = sql.Columns(Device, "d", "app_version", "platform", "last_seen_at", "made_by")
_PLAYER = sql.Columns(Player, "p", "account", "is_child", "suspended_at", "language", after=_DEVICE)
_BY_TOKEN = f"""SELECT {_DEVICE.sql}, {_PLAYER.sql}
    FROM players_device d JOIN players_player p ON p.id = d.player_id
    WHERE d.token_hash = %s AND p.deleted_at IS NULL"""
_ENDINGS = {
    Reason.SIGNED_OUT: "This token has been revoked.",
    Reason.PLAYER_DELETED: "This player has been deleted.",
    Reason.PLAYER_MERGED: "This guest has been merged into another player.",
}


@dataclass(frozen=True, slots=True)
class Reader:
    """The facts about a player that decide which names they see."""

    player_id: UUID
    is_child: bool
    made_by: UUID | None
    """For a child: the guardian who signed this device in."""


@dataclass(frozen=True, slots=True)
class Actor(Reader):
    """A signed-in player, on one device, at one network address."""

    account_id: UUID
    device_id: UUID
    suspended: bool
    address: str
    app_version: str
    last_seen_at: datetime
    platform: str | None
    language: str


def by_token(token: str, address: str = "") -> Actor:
    db = sql.database()
    for row in sql.run(db, _BY_TOKEN, [ids.digest(token)]):
        device, player = _DEVICE.read(db, row), _PLAYER.read(db, row)
        if player.account_id:
            return Actor(
                player_id=player.id,
                account_id=player.account_id,
                device_id=device.id,
                is_child=player.is_child,
                suspended=player.suspended_at is not None,
                address=address,
                app_version=device.app_version,
                last_seen_at=device.last_seen_at,
                platform=device.platform,
                language=player.language,
                made_by=device.made_by_id,
            )
    raise refusal(token_hash=ids.digest(token))


def refusal(**which: str | UUID) -> Unauthenticated:
    """Return the refusal for a token that does not work, given its `token_hash` or its `device_id`.

    The service's id is read afresh, in case the database has been swapped under this process.
    """
    identity.read()
    for reason in EndedToken.objects.filter(**which).values_list("reason", flat=True):
        return Unauthenticated(_ENDINGS[Reason(reason)], reason=Reason(reason))
    return Unauthenticated(
        "This token is unknown here, and was not revoked. Keep it: the service may be on the wrong database.",
        reason=Reason.UNKNOWN_TOKEN,
    )


def live_devices(device_ids: list[UUID]) -> set[UUID]:
    """Return the ids of those of these devices that may keep a stream open.

    A device may not if it has been signed out, or if its player is suspended or deleted.
    """
    if not device_ids:
        return set()
    statement = f"""SELECT d.id FROM players_device d JOIN players_player p ON p.id = d.player_id
        WHERE d.id IN ({", ".join(["%s"] * len(device_ids))}) AND p.suspended_at IS NULL AND p.deleted_at IS NULL"""
    return {UUID(str(row[0])) for row in sql.run(sql.database(), statement, [each.hex for each in device_ids])}


def refusal_of_stream(device_id: UUID) -> Unauthenticated:
    """Return the refusal that ends the stream of a device that is not live."""
    if Device.objects.filter(id=device_id).exists():
        return Unauthenticated("This token's player is suspended.", reason=Reason.SUSPENDED)
    return refusal(device_id=device_id)
