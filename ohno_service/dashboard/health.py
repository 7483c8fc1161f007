"""Whether the service is keeping up, for the front page, the metrics and `ohno doctor`."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta

from django.db.models import Q

from games.models import DueFor, Game
from games.play import outages
from ohno_service.base import disk
from ohno_service.base.jobs import sweeps
from ohno_service.base.models import Heartbeat
from ohno_service.studio.services import webhooks
from players.notifications.channels import Channel
from players.notifications.delivery import reports
from players.social.models import Report

# Due work is normally done within seconds, so work that waits longer than these limits counts as late.
GAME_LATE = timedelta(seconds=30)
SWEEP_LATE = timedelta(minutes=1)
NOTIFICATION_LATE = timedelta(minutes=5)
FAILURE_WINDOW = timedelta(hours=1)

# Naming both values lets the database use the index of due games.
SCHEDULED = Q(due_for__in=[each.value for each in DueFor], due_at__isnull=False)


def overdue(now: datetime) -> Q:
    return SCHEDULED & Q(due_at__lte=now - GAME_LATE)


def stuck(now: datetime) -> Q:
    """Return the filter for games whose automatic step raised. Such a game stays due, so only due games are checked."""
    return SCHEDULED & Q(due_at__lte=now, failures__gt=0)


@dataclass(frozen=True, slots=True)
class Health:
    oldest_due_game: timedelta
    stuck_games: int
    since_sweep: timedelta | None
    oldest_unsent: timedelta
    failures: dict[Channel, int]
    open_reports: int
    failing_rows: int
    webhook_failing: timedelta
    alerts_need_a_worker: bool
    disk_is_full: bool
    alerts_held_up_by: Sequence[Channel]

    @property
    def games_are_late(self) -> bool:
        return self.oldest_due_game >= GAME_LATE

    @property
    def sweep_is_late(self) -> bool:
        return self.since_sweep is None or self.since_sweep >= SWEEP_LATE

    @property
    def sending_is_late(self) -> bool:
        return self.oldest_unsent >= NOTIFICATION_LATE


def read(*, now: datetime) -> Health:
    due = Game.objects.filter(due_at__lte=now).order_by("due_at").values_list("due_at", flat=True)
    swept = Heartbeat.objects.filter(name=outages.HEARTBEAT).values_list("at", flat=True).first()
    unsent = max(now - (reports.oldest_unsent(now=now) or now), timedelta())
    no_worker, failing = reports.held_up(since=now - NOTIFICATION_LATE) if unsent >= NOTIFICATION_LATE else (False, [])
    return Health(
        alerts_need_a_worker=no_worker,
        disk_is_full=disk.is_full(),
        alerts_held_up_by=failing,
        oldest_due_game=now - min(due.filter(due_for=each.value).first() or now for each in DueFor),
        stuck_games=Game.objects.filter(stuck(now)).count(),
        since_sweep=max(now - swept, timedelta()) if swept else None,
        oldest_unsent=unsent,
        failures=reports.failures(since=now - FAILURE_WINDOW),
        open_reports=Report.objects.filter(closed_at=None).count(),
        failing_rows=sweeps.setbacks(now).count(),
        webhook_failing=webhooks.longest_failure(now=now),
    )
