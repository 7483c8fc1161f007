"""A clock that tests move, with the background work that would have run meanwhile."""

from datetime import UTC, datetime, timedelta

from django.utils import timezone

from games.models import Game
from games.play import autoplay, outages
from ohno_service.base.models import Heartbeat
from ohno_service.flows import consumers, groups
from ohno_service.seasons import rounds
from ohno_service.seasons.models import Season

START = datetime(2030, 3, 4, 12, 0, tzinfo=UTC)


def when(text):
    return datetime.fromisoformat(text)


def follow_up():
    return consumers.finish_due(now=timezone.now())


def sweep():
    """Run the games' background work until nothing is due."""
    work = (autoplay.sweep_clocks, autoplay.sweep_bots, consumers.finish_due, rounds.advance_due, groups.clear_closed)
    while sum(batch(now=timezone.now()) for batch in work):
        pass
    assert not Game.objects.filter(failures__gt=0).exists()


class Clock:
    def __init__(self, traveller):
        self._traveller = traveller

    @property
    def now(self):
        return timezone.now()

    def jump(self, to=None, **by):
        """Move the time forward as if the service were down, so that no background work runs."""
        self._traveller.move_to(to or self.now + timedelta(**by))

    def run(self, to=None, **by):
        """Move the time forward as if the service were up, running all background work at its due time."""
        end = to or self.now + timedelta(**by)
        while True:
            # A season's hourly look finds nothing new, and would only slow a long wait.
            games = Game.objects.filter(due_at__lte=end).order_by("due_at").values_list("due_at", flat=True)
            seasons = Season.objects.filter(round_ends_at__gt=self.now, round_ends_at__lte=end)
            due = min([*games[:1], *seasons.values_list("round_ends_at", flat=True)], default=None)
            self._traveller.move_to(max(due or end, self.now))
            Heartbeat.objects.filter(name=outages.HEARTBEAT).update(at=self.now)
            sweep()
            if due is None:
                return
