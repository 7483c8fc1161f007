"""Where a game comes from, which settles who may sit at it, who becomes known, and what happens when someone goes."""

from enum import StrEnum


class Origin(StrEnum):
    """How a game was made. A season's game is dealt as it is opened, so it is never a lobby."""

    CODE = "CODE"
    MATCH = "MATCH"
    REMATCH = "REMATCH"
    REMATCH_OF_A_MATCH = "REMATCH_OF_A_MATCH"
    SEASON = "SEASON"

    @property
    def has_host(self) -> bool:
        """Whether its first person is its host, so that the lobby is cancelled when they leave."""
        return self not in (Origin.MATCH, Origin.SEASON)

    @property
    def has_code(self) -> bool:
        """Whether anyone may come by its invite code or be invited. Those who share the code stop being strangers."""
        return self is Origin.CODE

    @property
    def is_for_strangers(self) -> bool:
        """Whether matchmaking brought its players together. Seats go in random order, and a suspension unseats."""
        return self in (Origin.MATCH, Origin.REMATCH_OF_A_MATCH)

    @property
    def is_public(self) -> bool:
        """Whether anyone may be seated, so that each person must be allowed to meet strangers, and not be away."""
        return self is Origin.MATCH

    @property
    def keeps_seats_for_heirs(self) -> bool:
        """Whether a deleted player stays seated until their departure is settled, since a merge hands the seat over."""
        return self is not Origin.MATCH

    @property
    def has_fixed_company(self) -> bool:
        """Whether its bots stay and each invited person has a seat. Such a game is dealt once all have answered."""
        return self not in (Origin.CODE, Origin.MATCH)

    @property
    def rematch(self) -> "Origin":
        """The origin of this game's rematch."""
        return Origin.REMATCH_OF_A_MATCH if self.is_for_strangers else Origin.REMATCH


REMATCHES = (Origin.REMATCH.value, Origin.REMATCH_OF_A_MATCH.value)
