"""The event about a season that a studio's server is told of."""

from datetime import datetime
from functools import partial
from typing import Any

from ohno_service.seasons import selectors
from ohno_service.seasons.models import Season
from ohno_service.studio import events
from players.accounts.services.studio_events import ids_of


def finished(season: Season, *, now: datetime) -> None:
    """Write the studio's event with a season's final standings.

    Call it in the transaction that ends the season, because its group may be deleted straight afterwards.
    """
    events.note(events.EventType.SEASON_FINISHED, partial(_data, season), at=now)


def _data(season: Season) -> dict[str, Any]:
    ranked = selectors.ranked(list(selectors.entries([season.id])))
    people = ids_of(entry.player_id for _, entry in ranked)
    standings = [
        {**who, "rank": rank, **entry.tally._asdict()} for (rank, entry), who in zip(ranked, people, strict=True)
    ]
    return {"season_id": season.id, "group_id": season.group_id, "standings": standings}
