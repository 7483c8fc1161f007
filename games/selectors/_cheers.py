"""The cheers that wait for a player."""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import datetime
from uuid import UUID

from games.models import Emote
from games.models.cheer import Cheer
from ohno_service.base import kinds, paging
from players import contact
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


def waiting(player_id: UUID, among: Collection[UUID] | None = None) -> tuple[CheerView, ...]:
    """Return a player's newest unseen cheers, or those of these ids that still wait."""
    found = Cheer.objects.filter(recipient=player_id, emote__in=kinds.known(Emote)).select_related("sender")
    found = found.order_by("-created_at", "-cheer_id")
    rows = list(found[: paging.DEFAULT_LIMIT] if among is None else found.filter(cheer_id__in=among))
    faces = contact.faces((row.sender for row in rows), player_id)
    return tuple(CheerView(r.cheer_id, r.game_id, faces[r.sender_id], Emote(r.emote), r.created_at) for r in rows)
