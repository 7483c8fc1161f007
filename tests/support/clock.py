"""A clock that tests move, with the background work that would have run meanwhile."""

from datetime import UTC, datetime, timedelta

from django.utils import timezone

from games.models import Game
from games.services import autoplay, outages
from ohno_service.base.models import Heartbeat
from ohno_service.flows import _consumers

START = datetime(2030, 3, 4, 12, 0, tzinfo=UTC)


def when(text):
    return datetime.fromisoformat(text)


def follow_up():
    return _consumers.finish_due(now=timezone.now())


def sweep():
    """Run the games' background work until nothing is due."""
    while autoplay.sweep_clocks(now=timezone.now()) + autoplay.sweep_bots(now=timezone.now()) + follow_up():
        pass
    assert not Game.objects.filter(failures__gt=0).exists()


class Clock:
    def __init__(self, traveller):
        self._traveller = traveller

    @property
    def now(self):
        return timezone.now()

    def jump(self, to=None, **by):
        """Time passes with the service down."""
        self._traveller.move_to(to or self.now + timedelta(**by))

    def run(self, to=None, **by):
        """Time passes with the service up: everything happens at its due time."""
        end = to or self.now + timedelta(**by)
        while True:
            due = Game.objects.filter(due_at__lte=end).order_by("due_at").values_list("due_at", flat=True).first()
            self._traveller.move_to(max(due or end, self.now))
            Heartbeat.objects.filter(name=outages.HEARTBEAT).update(at=self.now)
            sweep()
            if due is None:
                return
