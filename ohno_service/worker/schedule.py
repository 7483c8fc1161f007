"""The one table of periodic tasks. Celery's beat schedule and the embedded worker both come from it."""

import time
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from typing import Any, Protocol

from celery.schedules import schedule

from games import tasks as games
from games.history import archiving
from games.play import autoplay
from games.writes import changes
from ohno_service.base import paging
from ohno_service.base.jobs import wake
from ohno_service.dashboard import report_mail
from ohno_service.dashboard import tasks as dashboard
from ohno_service.flows import consumers, departures, figures, groups, retention
from ohno_service.flows import tasks as flows
from ohno_service.flows.address_moves import mail as move_mail
from ohno_service.flows.address_moves import services as address_moves
from ohno_service.flows.address_moves import waiting as move_waits
from ohno_service.seasons import rounds
from ohno_service.seasons import tasks as seasons
from ohno_service.studio import tasks as studio_tasks
from ohno_service.studio.services import feed, sending
from players import tasks as players
from players.groups.services import CLEAR_JOB
from players.notifications import channels, inbox
from players.notifications import tasks as notifications
from players.notifications.delivery import dispatch, receipts
from players.sign_in import apple, codes, mail

_SHORTEST_LIFE_SECONDS = 5
_CLOCK_ZERO = datetime.now(UTC) - timedelta(seconds=time.monotonic())


class Work(Protocol):
    def __call__(self, *, now: datetime) -> int:
        """Do one batch, and return how much was done. It is called again until it returns 0."""


@dataclass(frozen=True, slots=True)
class Job:
    """A periodic task. `work` runs one batch of it, for a caller that supplies the time itself."""

    every_seconds: float
    work: Work
    task: Any


JOBS: dict[str, Job] = {
    "clocks": Job(1, autoplay.sweep_clocks, games.play_timeouts),
    changes.BOTS_JOB: Job(1, autoplay.sweep_bots, games.play_bots),
    "followups": Job(2, consumers.finish_due, flows.finish_followups),
    "departures": Job(5, departures.settle_due, flows.settle_departures),
    rounds.JOB: Job(2, rounds.advance_due, seasons.advance),
    CLEAR_JOB: Job(15, groups.clear_closed, flows.clear_closed_groups),
    "retention": Job(600, retention.sweep, flows.remove_old_rows),
    "archive": Job(600, archiving.pack_due, games.pack_old_games),
    "figures": Job(60, figures.refresh, flows.count_figures),
    inbox.MARK_JOB: Job(60, inbox.mark_rest, notifications.mark_read),
    codes.SEND_JOB: Job(2, mail.send_due, players.send_codes),
    "address_moves": Job(60, move_waits.check_due, flows.check_address_moves),
    address_moves.MAIL_JOB: Job(30, move_mail.send_due, flows.send_move_mail),
    apple.JOB: Job(15, apple.call_due, players.call_apple),
    report_mail.JOB: Job(30, report_mail.send_due, dashboard.mail_reports),
    "send_fan_out": Job(1, dispatch.fan_out, notifications.fan_out),
    # Fanning out wakes these tasks, so their schedule matters only for retries and held alerts.
    **{channels.job(by): Job(5, flows.SEND_BATCHES[by], task) for by, task in flows.SEND.items()},
    "send_expo_receipts": Job(60, receipts.check_due, notifications.check_expo_receipts),
    "send_events": Job(1, feed.publish, studio_tasks.publish_events),
    feed.SEND_JOB: Job(2, sending.send_due, studio_tasks.send_webhooks),
}


def beat_schedule() -> dict[str, dict[str, Any]]:
    """Return Celery's schedule. Every task is due at the start, so that frequent restarts never starve a rare one."""
    return {
        name: {
            "task": job.task.name,
            "schedule": schedule(job.every_seconds, nowfun=_steady_now),
            "last_run_at": paging.EPOCH,
            "options": {"queue": wake.queue_of(name), "expires": max(job.every_seconds, _SHORTEST_LIFE_SECONDS)},
        }
        for name, job in JOBS.items()
    }


def _steady_now() -> datetime:
    """Return a time that never goes back. Beat would otherwise pause whenever the system clock is set back."""
    return _CLOCK_ZERO + timedelta(seconds=time.monotonic())
