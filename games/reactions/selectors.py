"""Reading the reactions that a player has received."""

from dataclasses import dataclass
from datetime import datetime
from uuid import UUID

from django.db.models import QuerySet

from games.models import Emote, Reaction
from games.selectors import tables
from ohno_service.base import paging
from players.accounts.selectors.actors import Actor


@dataclass(frozen=True, slots=True)
class ReactionView:
    """Something that a seat said. It is no action, so it never changes the game's version."""

    id: UUID
    """The reaction's id."""
    game_id: UUID
    """The game."""
    seat: int
    """Who said it."""
    emote: Emote
    """What they said."""
    created_at: datetime
    """When."""
    seen: bool = True
    """False until I next mark the game seen."""


def view(row: Reaction) -> ReactionView:
    return ReactionView(row.id, row.game_id, row.seat, Emote(row.emote), row.created_at, row.seen)


def rows(actor: Actor, game_id: str) -> QuerySet[Reaction]:
    table, _ = tables.load_for(actor, game_id)
    return Reaction.objects.filter(game=table.game, recipient_id=actor.player_id)


def unseen(actor: Actor) -> tuple[ReactionView, ...]:
    """Return a player's newest unseen reactions, of all their games."""
    waiting = Reaction.objects.filter(recipient_id=actor.player_id, seen=False).order_by("-created_at", "-id")
    return tuple(map(view, waiting[: paging.DEFAULT_LIMIT]))


def page(actor: Actor, game_id: str, cursor: str | None, limit: int | None) -> paging.Page[ReactionView]:
    return paging.newest_first(rows(actor, game_id), cursor, limit).map(view)
