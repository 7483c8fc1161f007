"""Arithmetic for a clock that stands still in quiet hours and on vacation. All sums are done in UTC."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import UTC, datetime, time, timedelta
from zoneinfo import ZoneInfo

DAY = timedelta(days=1)
MAX_QUIET = timedelta(hours=14)


@dataclass(frozen=True, slots=True)
class Pauses:
    """When one player's clocks stand still. A vacation starts when it is set, so only its end is needed."""

    time_zone: str = "UTC"
    quiet_start: time | None = None
    quiet_end: time | None = None
    vacation_until: datetime | None = None

    def until(self, at: datetime) -> datetime | None:
        """Return the end of the pause that `at` lies in, or None if it lies in none."""
        start, _ = next(self._runs(at))
        return start if start > at else None

    def coming(self, at: datetime) -> tuple[datetime, datetime] | None:
        """Return the start and the end of the first pause that begins after `at`, or None if there is none."""
        runs = self._runs(at)
        _, stop = next(runs)
        return (stop, next(runs)[0]) if stop else None

    def after_running(self, start: datetime, duration: timedelta) -> datetime:
        """Return the moment when a clock that starts at `start` has run for `duration`."""
        runs = self._runs(start)
        while True:
            begin, end = next(runs)
            if end is None or begin + duration <= end:
                return begin + duration
            duration -= end - begin

    def running_between(self, start: datetime, stop: datetime) -> timedelta:
        total = timedelta()
        for begin, end in self._runs(start):
            if begin >= stop:
                break
            total += min(end or stop, stop) - begin
        return total

    def _runs(self, at: datetime) -> Iterator[tuple[datetime, datetime | None]]:
        """Yield the start and end of each stretch in which the clock runs, from `at` on. Only the last has no end."""
        at = max(at, self.vacation_until or at)
        if self.quiet_start is None or self.quiet_end is None:
            yield at, None
            return
        zone = ZoneInfo(self.time_zone)
        day = at.astimezone(zone).date() - DAY
        while True:
            waking_day = day + DAY if self.quiet_end <= self.quiet_start else day
            asleep = datetime.combine(day, self.quiet_start, zone).astimezone(UTC)
            awake = datetime.combine(waking_day, self.quiet_end, zone).astimezone(UTC)
            if at < asleep:
                yield at, asleep
            at = max(at, asleep, awake)
            day += DAY
