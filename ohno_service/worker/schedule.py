"""The one table of background jobs."""

from dataclasses import dataclass
from datetime import datetime
from typing import Protocol

from games.services import autoplay, changes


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
}
