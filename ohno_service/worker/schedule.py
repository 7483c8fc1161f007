"""The one table of background jobs."""

from dataclasses import dataclass
from datetime import datetime
from functools import partial
from typing import Protocol

from games.selectors import alerts
from games.services import autoplay, changes, ratings
from ohno_service.flows import departures, figures, retention
from players.notifications import channels, dispatch, receipts
from players.sign_in import apple, codes, mail


class Work(Protocol):
    def __call__(self, *, now: datetime) -> int:
        """Do one batch, and say how much was done. It is called again until that is 0."""


@dataclass(frozen=True, slots=True)
class Job:
    """Its work finds what is due in the database, and is safe to run in many processes at once."""

    every_seconds: float
    work: Work


JOBS: dict[str, Job] = {
    "clocks": Job(1, autoplay.sweep_clocks),
    changes.BOTS_JOB: Job(1, autoplay.sweep_bots),
    "ratings": Job(5, ratings.settle_due),
    "departures": Job(5, departures.settle_due),
    "retention": Job(600, retention.sweep),
    codes.SEND_JOB: Job(2, mail.send_due),
    apple.JOB: Job(15, apple.call_due),
    "figures": Job(60, figures.refresh),
    "send_fan_out": Job(1, dispatch.fan_out),
    # Fanning out wakes these, so their schedule is only for retries and held alerts.
    **{
        channels.job(channel): Job(5, partial(dispatch.send_due, channel, is_current=alerts.is_current))
        for channel in channels.Channel
    },
    "send_expo_receipts": Job(60, receipts.check_due),
}
