"""The tables of the inbox and the outbox."""

from players.notifications.models.address import Preference, PushAddress
from players.notifications.models.delivery import Attempt, Delivery, KeptMessage, Outcome, Status
from players.notifications.models.feed import Feed, FeedItem
from players.notifications.models.notification import Notification

__all__ = [
    "Attempt",
    "Delivery",
    "Feed",
    "FeedItem",
    "KeptMessage",
    "Notification",
    "Outcome",
    "Preference",
    "PushAddress",
    "Status",
]
