"""Choosing pictures for the bots in a lobby, so that a child does not take a bot for one of the family."""

from games.selectors.tables import Table
from players.accounts.models import Avatar, Player
from players.families import guardians


def choose(table: Table) -> None:
    """Give each bot a picture that no other bot has, and nobody in the family of a player at this table.

    A bot keeps its picture while that holds. If none is left, it has none, and `Table.pictures` gives it a spare one.
    """
    bots = [seat for seat in table.seats if seat.bot]
    if not bots:
        return
    relatives = {each for player in table.seated for each in guardians.family_ids(player)}
    taken = set(Player.objects.filter(id__in=relatives).values_list("avatar", flat=True))
    for seat in bots:
        if not seat.picture or seat.picture in taken:
            held = taken | {other.picture for other in bots}
            seat.picture = next((each.value for each in Avatar if each not in held), "")
            seat.save(update_fields=["picture"])
