"""Recording the events about players that are sent to a studio's server.

Call each function in the transaction of its change.
"""

from collections.abc import Iterable
from datetime import datetime
from typing import Any
from uuid import UUID

from ohno_service.studio import events
from ohno_service.studio.events import EventType
from players.accounts.models import Player
from players.accounts.selectors import accounts
from players.families import guardians
from players.social.models import Report


def created(*players: Player, now: datetime) -> None:
    events.note_each(EventType.PLAYER_CREATED, lambda: ids_of(each.id for each in players), at=now)


def gone(player: Player, heir: Player | None, *, now: datetime) -> None:
    """Record the event for a player's deletion, or for a guest's merge into `heir`.

    Call it before anything of theirs is erased.
    """
    if heir:
        events.note(EventType.PLAYER_MERGED, lambda: {**_who(heir.id), "guest_id": player.id}, at=now)
    else:
        events.note(EventType.PLAYER_DELETED, lambda: _who(player.id), at=now)


def reported(report: Report, *, now: datetime) -> None:
    """Record the event for a report. The event does not name the reporter."""
    about = {"report_id": report.id, "reason": report.reason, "game_id": report.game_id}
    events.note(EventType.REPORT_FILED, lambda: {**_who(report.reported_id), **about}, at=now)


def ids_of(player_ids: Iterable[UUID | None]) -> list[dict[str, Any]]:
    """Return the `player_id` and `external_id` of each of these players, in order. None stands for a bot.

    A child also has `guardian_external_ids`.
    """
    wanted = list(player_ids)
    people = {each for each in wanted if each}
    children = list(Player.objects.filter(id__in=people, is_child=True).values_list("id", flat=True))
    adults = guardians.of_each(children) if children else {}
    known = accounts.external_ids(people | {adult.id for each in adults.values() for adult in each})
    families = {
        key: {"guardian_external_ids": [known[each.id] for each in adults[key] if each.id in known]} for key in children
    }
    return [
        {"player_id": each, "external_id": each and known.get(each), **(families.get(each, {}) if each else {})}
        for each in wanted
    ]


def _who(player_id: UUID) -> dict[str, Any]:
    return ids_of([player_id])[0]
