"""The tables of the inbox and the outbox."""

import ohno_service.updates.models  # noqa: F401 - its tables belong to this app.
from players.notifications.models.address import Preference, PushAddress
from players.notifications.models.delivery import Attempt, Delivery, KeptMessage, Outcome, Status
from players.notifications.models.notification import Notification

__all__ = ["Attempt", "Delivery", "KeptMessage", "Notification", "Outcome", "Preference", "PushAddress", "Status"]
