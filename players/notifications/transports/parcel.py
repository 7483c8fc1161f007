"""The parcel that every transport takes, and the one error that it raises."""

from dataclasses import dataclass, field
from datetime import timedelta
from uuid import UUID

from players.notifications.delivery.letters import Letter
from players.notifications.delivery.render import Alert
from players.notifications.models import Outcome

# How long a push service keeps a push for a device that is offline.
TIME_TO_LIVE = timedelta(days=3)
TTL_SECONDS = int(TIME_TO_LIVE.total_seconds())


@dataclass(frozen=True, slots=True)
class Parcel:
    """One alert, with all that is needed to send it. `to` is a push token, an endpoint or an email address."""

    delivery_id: UUID
    alert: Alert
    to: str = field(repr=False)
    p256dh: str = field(default="", repr=False)
    auth: str = field(default="", repr=False)
    development: bool = False
    letter: Letter | None = field(default=None, repr=False)
    vapid_key: int = field(default=0, repr=False)


class NotSent(Exception):
    """Raised when a transport could not send.

    `detail` is stored and logged, so it holds only codes and our own words.
    `wait` is the least time before another try.
    """

    def __init__(self, outcome: Outcome, detail: str = "", wait: timedelta = timedelta()) -> None:
        super().__init__(f"{outcome} {detail}")
        self.outcome, self.detail, self.wait = outcome, detail, wait
