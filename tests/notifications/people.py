"""Short words for the steps of a story about alerts."""

from datetime import UTC, datetime, timedelta
from types import SimpleNamespace
from uuid import uuid4

from django.utils import timezone

from games.selectors import alerts
from ohno_service.worker.schedule import JOBS
from players.accounts.models import Account, Device, Player
from players.accounts.selectors import actors
from players.accounts.services import devices, guests
from players.families import services as families
from players.families.models import Consent, Guardian
from players.notifications import inbox
from players.notifications.channels import Channel
from players.notifications.delivery import addresses, dispatch
from players.notifications.kinds import NotificationKind
from players.notifications.models import Attempt
from tests.support.clock import sweep

NOON = datetime(2027, 3, 10, 12, tzinfo=UTC)
GAME = uuid4()
TOKEN = "ExponentPushToken[tablet]"


def later(**span):
    return NOON + timedelta(**span)


class Person:
    """One sign-in of a player."""

    def __init__(self, token):
        self.actor = actors.by_token(token)
        self.id = self.actor.player_id

    @classmethod
    def new(cls, name="Zebedee", email=None, **fields):
        person = cls(guests.create_guest(name, address="", now=NOON).token)
        Account.objects.filter(id=person.actor.account_id).update(email=email)
        return person.update(**fields)

    def update(self, **fields):
        Player.objects.filter(id=self.id).update(**fields)
        return self

    def child(self, name="Wilhelmina"):
        account_id = self.actor.account_id
        child = Player.objects.create(
            account_id=account_id, is_child=True, display_name=name, created_at=NOON, last_seen_at=NOON
        )
        Guardian.objects.create(child=child, adult_id=self.id, created_at=NOON)
        Consent.objects.create(child=child, kind="PLAY", given_at=NOON)
        return Person(families.sign_in(child, allow_pushes=True, now=NOON, by=self.id).token)

    def sign_in_again(self):
        return Person(devices.sign_in(Player.objects.get(id=self.id), now=NOON).token)

    def sign_out(self):
        devices.revoke(Device.objects.filter(id=self.actor.device_id))

    def register(self, channel=Channel.EXPO, token=TOKEN, now=NOON, **extras):
        addresses.register(self.actor, channel, token, now=now, **extras)
        return self

    def tell(self, *kinds, game=GAME, turn=1, now=NOON):
        rows = [inbox.entry(self.id, NotificationKind(kind), game, turn, now=now) for kind in kinds or ["YOUR_TURN"]]
        inbox.write(rows)
        return rows[-1]


def work(now=NOON, is_current=lambda notification: True):
    games = SimpleNamespace(**{**vars(alerts), "is_current": is_current})
    while dispatch.fan_out(now=now):
        pass
    for channel in Channel:
        while dispatch.send_due(channel, now=now, games=games):
            pass


def outcomes():
    return list(Attempt.objects.values_list("outcome", flat=True))


def send_all():
    """The worker's own table of jobs."""
    while sum(job.work(now=timezone.now()) for name, job in JOBS.items() if name.startswith("send")):
        pass


def work_off():
    """Run the games' background work and the sending, until neither has anything to do."""
    for _ in range(2):  # An entry that is sent may lead to a follow-up, and that to another entry.
        sweep()
        send_all()
