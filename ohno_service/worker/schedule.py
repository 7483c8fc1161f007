"""The one table of periodic tasks. Celery's beat schedule and the embedded worker both come from it.

Most tasks handle rows that fall due. One poll a second asks about all of those rows, and starts only the tasks that
have work, so an idle service sends few messages.
"""

import time
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from typing import Any, Protocol

from celery import shared_task
from celery.schedules import schedule

from games import tasks as games
from games.history import archiving
from games.models import DueFor
from games.play import autoplay, outages
from games.writes import changes
from ohno_service.base import paging
from ohno_service.base.jobs import due, followups, sweeps, wake
from ohno_service.base.jobs.due import Due
from ohno_service.dashboard import report_mail, webhook_mail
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
from players.notifications.delivery import dispatch, outbox, receipts
from players.sign_in import apple, codes, mail

POLL_JOB = "poll"

_SHORTEST_LIFE_SECONDS = 5
# The period of a task that the poll starts whenever it has work.
_SELDOM = 600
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
    rows: tuple[Due, ...] = ()
    """The task is also started within a second of any of these falling due."""

    @property
    def life_seconds(self) -> float:
        """How long a message for it is kept. By then another has been sent, if there is still work."""
        return _SHORTEST_LIFE_SECONDS if self.rows else max(self.every_seconds, _SHORTEST_LIFE_SECONDS)


def poll(*, now: datetime) -> int:
    """Wake each task that has rows due."""
    asked = [(name, rows) for name, job in JOBS.items() for rows in job.rows]
    found = due.which([rows for _, rows in asked], now)
    if names := {name for (name, _), is_due in zip(asked, found, strict=True) if is_due}:
        wake.hint(jobs=names)
    return 0


@shared_task(name="ohno.poll")
def start_due_tasks() -> None:
    """Start the tasks that have work."""
    sweeps.drain(poll)


JOBS: dict[str, Job] = {
    POLL_JOB: Job(1, poll, start_due_tasks),
    "clocks": Job(outages.BEAT_SECONDS, autoplay.sweep_clocks, games.play_timeouts, (autoplay.DUE[DueFor.CLOCK],)),
    changes.BOTS_JOB: Job(_SELDOM, autoplay.sweep_bots, games.play_bots, (autoplay.DUE[DueFor.BOT],)),
    "followups": Job(_SELDOM, consumers.finish_due, flows.finish_followups, (consumers.ENDS, followups.DUE)),
    "departures": Job(_SELDOM, departures.settle_due, flows.settle_departures, (departures.DUE,)),
    rounds.JOB: Job(_SELDOM, rounds.advance_due, seasons.advance, (rounds.DUE,)),
    CLEAR_JOB: Job(_SELDOM, groups.clear_closed, flows.clear_closed_groups, (groups.CLOSED,)),
    "retention": Job(600, retention.sweep, flows.remove_old_rows),
    "archive": Job(600, archiving.pack_due, games.pack_old_games),
    "figures": Job(60, figures.refresh, flows.count_figures),
    inbox.MARK_JOB: Job(60, inbox.mark_rest, notifications.mark_read),
    codes.SEND_JOB: Job(_SELDOM, mail.send_due, players.send_codes, (mail.DUE,)),
    "address_moves": Job(60, move_waits.check_due, flows.check_address_moves),
    address_moves.MAIL_JOB: Job(30, move_mail.send_due, flows.send_move_mail),
    apple.JOB: Job(_SELDOM, apple.call_due, players.call_apple, (apple.DUE,)),
    report_mail.JOB: Job(30, report_mail.send_due, dashboard.mail_reports),
    webhook_mail.JOB: Job(_SELDOM, webhook_mail.send_due, dashboard.mail_about_webhooks),
    "send_fan_out": Job(_SELDOM, dispatch.fan_out, notifications.fan_out, (dispatch.UNDISPATCHED,)),
    **{
        channels.job(by): Job(_SELDOM, flows.SEND_BATCHES[by], task, (outbox.DUE[by],))
        for by, task in flows.SEND.items()
    },
    "send_expo_receipts": Job(60, receipts.check_due, notifications.check_expo_receipts),
    "send_events": Job(_SELDOM, feed.publish, studio_tasks.publish_events, (feed.UNNUMBERED,)),
    feed.SEND_JOB: Job(_SELDOM, sending.send_due, studio_tasks.send_webhooks, (sending.DUE,)),
}


def beat_schedule() -> dict[str, dict[str, Any]]:
    """Return Celery's schedule. Every task is due at the start, so that frequent restarts never starve a rare one."""
    return {
        name: {
            "task": job.task.name,
            "schedule": schedule(job.every_seconds, nowfun=_steady_now),
            "last_run_at": paging.EPOCH,
            "options": {"queue": wake.queue_of(name), "expires": job.life_seconds},
        }
        for name, job in JOBS.items()
    }


def _steady_now() -> datetime:
    """Return a time that never goes back. Beat would otherwise pause whenever the system clock is set back."""
    return _CLOCK_ZERO + timedelta(seconds=time.monotonic())
