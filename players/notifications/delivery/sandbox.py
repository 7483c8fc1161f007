"""Keeping what a sandbox would have sent, and showing it to the player whom it was for."""

from dataclasses import dataclass, field
from datetime import datetime
from uuid import UUID

from django.conf import settings

from ohno_service.base import paging
from ohno_service.base.errors import Forbidden
from ohno_service.base.reasons import Reason
from players.accounts.selectors.actors import Actor
from players.notifications.channels import Channel
from players.notifications.kinds import NotificationKind
from players.notifications.models import Delivery, KeptMessage
from players.notifications.transports.parcel import Parcel


@dataclass(frozen=True, slots=True)
class SandboxMessage:
    """A push or a mail that the sandbox kept in place of sending it."""

    id: UUID
    """The message's id."""
    channel: Channel
    """How it would have gone."""
    title: str
    """Its title, in its reader's language."""
    body: str
    """Its text. For a mail, the whole plain-text part."""
    notification_id: UUID
    """The inbox entry that it tells of."""
    kind: NotificationKind
    """What it is about."""
    game_id: UUID | None
    """The game that it is about, if any."""
    url: str
    """The link that it carries."""
    created_at: datetime
    """When it would have been sent."""
    data: dict[str, str] = field(default_factory=dict)
    """Exactly what the real push would carry, with the same keys in both APIs. For a mail, `badge` is 0."""


def keep(delivery: Delivery, parcel: Parcel, *, now: datetime) -> None:
    KeptMessage.objects.create(
        player_id=delivery.notification.player_id,
        channel=delivery.channel,
        title=parcel.alert.title,
        body=parcel.letter.text if parcel.letter else parcel.alert.body,
        data=parcel.alert.data,
        created_at=now,
    )


def page(actor: Actor, cursor: str | None = None, limit: int | None = None) -> paging.Page[SandboxMessage]:
    if not settings.SANDBOX:
        raise Forbidden(
            "Only a sandbox keeps its messages. Start the server with OHNO_SANDBOX=1.", reason=Reason.SANDBOX_ONLY
        )
    return paging.newest_first(KeptMessage.objects.filter(player_id=actor.player_id), cursor, limit).map(_view)


def _view(row: KeptMessage) -> SandboxMessage:
    return SandboxMessage(
        id=row.id,
        channel=Channel(row.channel),
        title=row.title,
        body=row.body,
        notification_id=UUID(row.data["notification_id"]),
        kind=NotificationKind(row.data["kind"]),
        game_id=UUID(row.data["game_id"]) if "game_id" in row.data else None,
        url=row.data["url"],
        created_at=row.created_at,
        data=row.data,
    )
