"""The event about a season that a studio's server is told of."""

from datetime import datetime
from functools import partial
from typing import Any

from ohno_service.seasons import selectors
from ohno_service.seasons.models import Season
from ohno_service.studio import events
from players.accounts.services.studio_events import ids_of


def finished(season: Season, *, now: datetime) -> None:
    """Tell of a season's final standings. Call it in the transaction that ends it, as its group may be deleted next."""
    events.note(events.EventType.SEASON_FINISHED, partial(_data, season), at=now)


def _data(season: Season) -> dict[str, Any]:
    ranked = selectors.ranked(list(selectors.entries([season.id])))
    people = ids_of(entry.player_id for _, entry in ranked)
    standings = [
        {**who, "rank": rank, **entry.tally._asdict()} for (rank, entry), who in zip(ranked, people, strict=True)
    ]
    return {"season_id": season.id, "group_id": season.group_id, "standings": standings}
