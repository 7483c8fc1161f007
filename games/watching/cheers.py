"""Reading the cheers that wait for a player."""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import datetime
from uuid import UUID

from games.models import Cheer, Emote
from ohno_service.base import paging
from players import contact
from players.accounts.selectors.actors import Actor
from players.accounts.selectors.profiles import PlayerView


@dataclass(frozen=True, slots=True)
class CheerView:
    """Something that a watcher said to a table. It is no action, so it never changes the game's version."""

    id: UUID
    """The cheer's id."""
    game_id: UUID
    """The game."""
    player: PlayerView
    """The watcher."""
    emote: Emote
    """What they said."""
    created_at: datetime
    """When."""


def waiting(actor: Actor, among: Collection[UUID] | None = None) -> tuple[CheerView, ...]:
    """Return a player's newest unseen cheers. With `among`, return all the unseen ones that have those ids."""
    found = Cheer.objects.filter(recipient=actor.player_id).select_related("sender")
    found = found.order_by("-created_at", "-cheer_id")
    rows = list(found[: paging.DEFAULT_LIMIT] if among is None else found.filter(cheer_id__in=among))
    visible = contact.visible_profiles((row.sender for row in rows), actor)
    return tuple(CheerView(r.cheer_id, r.game_id, visible[r.sender_id], Emote(r.emote), r.created_at) for r in rows)
