"""Finding who receives a player's mail."""

from uuid import UUID

from players.accounts.models import Player
from players.families import guardians
from players.families.models import OWN_MAIL, Answer


def of_mail(player: Player, guardian_id: UUID | None) -> Player | None:
    """Return who receives a player's mail: the player, or for a child the guardian with this id.

    Return None if that adult is no longer a guardian. If `guardian_id` is None, as in an older unsubscribe link, return
    the child's first guardian.
    """
    if not player.is_child:
        return player
    return next((each for each in guardians.of(player.id) if guardian_id in (None, each.id)), None)


def has_unsubscribed(child_id: UUID, guardian: Player) -> bool:
    """Return whether a guardian has used the link that stops their mail about a child."""
    return Answer.objects.filter(child=child_id, guardian=guardian, kind=OWN_MAIL, agreed=False).exists()


def gets_mail_about(child_id: UUID, guardian: Player) -> bool:
    return bool(guardian.account and guardian.account.email) and not has_unsubscribed(child_id, guardian)
