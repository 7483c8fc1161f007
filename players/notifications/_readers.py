"""Who reads what is sent for a player."""

from players.models import Player


def mail_language(player: Player) -> str:
    """Return the language of whoever reads a player's mail. A child's goes to their parent."""
    if not (player.is_child and player.account_id):
        return player.language
    parents = Player.objects.filter(account_id=player.account_id, is_child=False)
    return parents.values_list("language", flat=True).first() or player.language
