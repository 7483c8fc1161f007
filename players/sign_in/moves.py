"""Reading the moves of an address that are under way."""

from dataclasses import dataclass
from datetime import datetime

from django.db.models import F, Q, QuerySet

from players import contact
from players.accounts.selectors.actors import Actor
from players.accounts.selectors.profiles import PlayerView
from players.families.models import Guardian
from players.sign_in.models import AddressMove


@dataclass(frozen=True, slots=True)
class AddressMoveView:
    """A request to support to move an account to a new email address. Warn of it, and offer to stop it."""

    player: PlayerView
    """Whose account it is: mine, my guardian's, or that of another guardian of my child."""
    new_email: str | None
    """The new address. Null unless the account is mine."""
    ready_at: datetime | None
    """From when the new address can take the account. Null until the old address has been told."""


def under_way() -> QuerySet[AddressMove]:
    """Return the moves that have not ended, and whose account still has the old address."""
    return AddressMove.objects.filter(ended_at=None, player__account__email=F("old_email"))


def concerning(actor: Actor) -> QuerySet[AddressMove]:
    """Return the moves that a player may see and stop: their own, and those of their or their children's guardians."""
    children = Guardian.objects.filter(adult=actor.player_id).values("child")
    adults = Guardian.objects.filter(Q(child=actor.player_id) | Q(child__in=children)).values("adult")
    return under_way().filter(Q(player=actor.player_id) | Q(player__in=adults))


def views(actor: Actor) -> tuple[AddressMoveView, ...]:
    if not AddressMove.objects.filter(ended_at=None).exists():  # Nearly always so, and far cheaper to ask.
        return ()
    rows = list(concerning(actor).select_related("player").order_by("created_at", "id"))
    shown = contact.visible_profiles([row.player for row in rows], actor) if rows else {}
    return tuple(
        AddressMoveView(shown[row.player_id], row.new_email if row.player_id == actor.player_id else None, row.ready_at)
        for row in rows
    )
