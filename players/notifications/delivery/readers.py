"""Who reads the mail that is sent for a player."""

from uuid import UUID

from players.accounts.models import Player
from players.families import guardians


def of_mail(player: Player, guardian_id: UUID | None) -> Player | None:
    """Return who reads a player's mail. A child's goes to this guardian, for as long as they are one.

    An unsubscribe link may name no guardian, and then it belongs to the first.
    """
    if not player.is_child:
        return player
    return next((each for each in guardians.of(player.id) if guardian_id in (None, each.id)), None)
