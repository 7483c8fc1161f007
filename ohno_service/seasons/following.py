"""The changes to one season and its tables, read once for all who follow it."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from uuid import UUID

from games.watching import audiences
from games.watching import selectors as watching_selectors
from games.watching.selectors import WatchedGame
from ohno_service.base.errors import Refusal
from ohno_service.base.shared import Shared
from ohno_service.seasons import selectors
from ohno_service.seasons.selectors import SeasonView
from players.accounts.selectors.actors import Actor


@dataclass(frozen=True, slots=True)
class SeasonUpdate(Shared):
    """What has changed in a season. The first update of a stream holds everything."""

    season: SeasonView | None
    """The season, with its standings. Null unless it has changed."""
    tables: tuple[WatchedGame, ...]
    """The present round's games that are new or have changed, of those that I may watch or sit in."""
    table_ids: tuple[UUID, ...] | None
    """The ids of all those games, by table. Drop any other. Null unless changed."""


@dataclass(frozen=True, slots=True)
class Sight:
    """All that one follower has been sent."""

    season: SeasonView
    tables: dict[UUID, WatchedGame]


Progress = tuple[list[SeasonUpdate], Sight]
"""The update to send to a follower, if there is one, and what they then have."""


def read(
    season_id: UUID, followers: Sequence[tuple[Actor, Sight | None]], *, with_tables: bool, now: datetime
) -> list[Progress | Refusal]:
    """Return, for each follower, what has changed since the sight given with them, or why they may not follow."""
    row = selectors.row_of(season_id)
    lines = selectors.lines_of([row])
    dealt = list(selectors.table_numbers(row, row.round)) if with_tables else []
    tables = {each.game.id: each for each in watching_selectors.load(dealt)}

    def see(actor: Actor) -> Sight:
        mine = selectors.place_in(actor, row)
        allowed = watching_selectors.among(actor, row.group_id, dealt, now=now) if dealt else []
        games = watching_selectors.views_of([tables[each] for each in allowed if each in tables], actor)
        return Sight(selectors.views_of([row], lines, mine)[0], {each.id: each for each in games})

    people = [*(each.player for each in lines), *(each for table in tables.values() for each in table.seated)]
    sights = audiences.show([actor for actor, _ in followers], people, row.group_id, see)
    # Those who had the same and now see the same share one update, which is then rendered only once.
    steps: dict[tuple[int, int], Progress | Refusal] = {}
    for (_, last), sight in zip(followers, sights, strict=True):
        if (key := (id(last), id(sight))) not in steps:
            steps[key] = sight if isinstance(sight, Refusal) else (_updates(last, sight), sight)
    return [steps[id(last), id(sight)] for (_, last), sight in zip(followers, sights, strict=True)]


def _updates(last: Sight | None, sight: Sight) -> list[SeasonUpdate]:
    update = SeasonUpdate(
        season=None if last and last.season == sight.season else sight.season,
        tables=tuple(game for key, game in sight.tables.items() if not last or last.tables.get(key) != game),
        table_ids=None if last and list(last.tables) == list(sight.tables) else tuple(sight.tables),
    )
    return [] if update == SeasonUpdate(None, (), None) else [update]
