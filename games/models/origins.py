"""The ways in which a game can be made, and the lobby rules that follow from each."""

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
        """Whether players can join by an invite code or an invitation. Those who share a code stop being strangers."""
        return self is Origin.CODE

    @property
    def is_for_strangers(self) -> bool:
        """Whether matchmaking brought its players together.

        If so, the seats are shuffled, and a player who is suspended loses their seat in the lobby.
        """
        return self in (Origin.MATCH, Origin.REMATCH_OF_A_MATCH)

    @property
    def is_public(self) -> bool:
        """Whether anyone may be seated. If so, each person must be allowed to meet strangers, and not on vacation."""
        return self is Origin.MATCH

    @property
    def keeps_seats_for_heirs(self) -> bool:
        """Whether a deleted player keeps their lobby seat until their departure is processed.

        The deleted player may be a merged guest, whose seat then goes to the player whom they became.
        """
        return self is not Origin.MATCH

    @property
    def has_fixed_company(self) -> bool:
        """Whether its bots cannot be changed and each invitee has a seat kept. It is dealt once all have answered."""
        return self not in (Origin.CODE, Origin.MATCH)

    @property
    def rematch(self) -> "Origin":
        """The origin of this game's rematch."""
        return Origin.REMATCH_OF_A_MATCH if self.is_for_strangers else Origin.REMATCH


REMATCHES = (Origin.REMATCH.value, Origin.REMATCH_OF_A_MATCH.value)
