"""Reports about players, for staff to look into."""

from datetime import datetime
from uuid import UUID

from django.db import transaction

from ohno_service.base import throttle
from ohno_service.base.errors import InvalidInput, NotFound
from ohno_service.base.reasons import Reason
from players.accounts.services import locks, studio_events
from players.social.models import Report, ReportReason

REPORTS = throttle.Limit("reports", most=20, seconds=3600)


def report(reporter_id: UUID, reported_id: UUID, reason: ReportReason, game_id: UUID | None, *, now: datetime) -> None:
    """File a report about a player. Reporting the same thing again, while it is open, changes nothing."""
    if reporter_id == reported_id:
        raise InvalidInput("You cannot report yourself.", reason=Reason.THAT_IS_YOU, field="player_id")
    throttle.spend(REPORTS, str(reporter_id), now=now)
    with transaction.atomic():
        both = locks.players(reporter_id, reported_id)
        if len(both) < 2:
            raise NotFound("There is no such player.")
        row, is_new = Report.objects.get_or_create(
            reporter_id=reporter_id,
            reported_id=reported_id,
            reason=reason.value,
            closed_at=None,
            defaults={"reported_name": both[reported_id].display_name, "game_id": game_id, "created_at": now},
        )
        if is_new:
            studio_events.reported(row, now=now)


def close(report_id: UUID, *, now: datetime) -> None:
    """Close a report. If it is about a deleted player, the retention task deletes it soon afterwards."""
    Report.objects.filter(id=report_id, closed_at=None).update(closed_at=now)
