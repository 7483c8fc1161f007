"""Where a table comes from, which settles who may sit at it, who becomes known, and what happens when someone goes."""

from dataclasses import dataclass, field, replace
from typing import Any
from uuid import UUID

from games.models.game import Game


@dataclass(frozen=True, slots=True, kw_only=True)
class Origin:
    has_host: bool
    """Its first person is its host, and the lobby is cancelled when they leave."""
    has_code: bool
    """Anyone may come by its invite code or be invited, and those who share the code stop being strangers."""
    is_for_strangers: bool
    """Seats go in random order, and a player who is suspended meanwhile is taken out."""
    is_public: bool
    """Anyone may be seated, so each person must be allowed to meet strangers, and not be on vacation."""
    keeps_seats_for_heirs: bool
    """A deleted player stays seated until their departure is settled, since a merge hands the seat over."""
    has_fixed_company: bool
    """Its bots stay, and it has a seat for each person who may still say yes. It is dealt once all have answered."""
    columns: dict[str, Any] = field(default_factory=dict)
    """How the game's row stores it, in the columns that release 1.2.0 reads too."""


CODE = Origin(
    has_host=True,
    has_code=True,
    is_for_strangers=False,
    is_public=False,
    keeps_seats_for_heirs=True,
    has_fixed_company=False,
)
MATCH = Origin(
    has_host=False,
    has_code=False,
    is_for_strangers=True,
    is_public=True,
    keeps_seats_for_heirs=False,
    has_fixed_company=False,
    columns={"among_strangers": True},
)
REMATCH = Origin(
    has_host=True,
    has_code=False,
    is_for_strangers=False,
    is_public=False,
    keeps_seats_for_heirs=True,
    has_fixed_company=True,
    columns={"is_rematch": True},
)
REMATCH_OF_A_MATCH = replace(REMATCH, is_for_strangers=True, columns={"is_rematch": True, "among_strangers": True})
# It is dealt as it is opened, so it is never a lobby.
SEASON = replace(REMATCH, has_host=False, columns={})


def season(season_id: UUID, group_id: UUID) -> Origin:
    return replace(SEASON, columns={"season_id": season_id, "group_id": group_id})


def match(queue: str, *, rated: bool) -> Origin:
    return replace(MATCH, columns={**MATCH.columns, "queue": queue, "rated": rated})


def rematch(old: Game) -> Origin:
    return REMATCH_OF_A_MATCH if of(old).is_for_strangers else REMATCH


def of(game: Game) -> Origin:
    if game.season_id:
        return SEASON
    if game.is_rematch:
        return REMATCH_OF_A_MATCH if game.among_strangers else REMATCH
    return MATCH if game.among_strangers else CODE
