"""The outbox: what is to be sent, and what became of each try."""

from uuid import uuid4

from django.db import models

from players.accounts.models import Player, an_adult
from players.notifications.models.notification import Notification


class Status(models.TextChoices):
    PENDING = "PENDING"
    SENT = "SENT"
    DROPPED = "DROPPED"
    FAILED = "FAILED"


class Outcome(models.TextChoices):
    """The result of one step of a delivery. The labels explain why a player was or was not told."""

    SENT = "SENT", "The service accepted it"
    KEPT = "KEPT", "Kept in the sandbox, and not sent"
    QUIET_HOURS = "QUIET_HOURS", "Held until the player's quiet hours end"
    RETRY = "RETRY", "It failed for a reason that may pass"
    INTERRUPTED = "INTERRUPTED", "A worker stopped before it recorded the result"
    RESENT = "RESENT", "Staff asked for it to be sent again"

    REFUSED = "REFUSED", "The service refused it"
    GAVE_UP = "GAVE_UP", "It failed too often"
    TOO_OLD = "TOO_OLD", "It waited too long to be of use"

    DEAD_ADDRESS = "DEAD_ADDRESS", "The service no longer knows the device, so its address was removed"
    NO_ADDRESS = "NO_ADDRESS", "The device signed out, or the address was removed or went to another account"
    NOT_ALLOWED = "NOT_ALLOWED", "This player or device may not get alerts"
    NOT_CONFIGURED = "NOT_CONFIGURED", "The channel is not set up on this server"
    TURNED_OFF = "TURNED_OFF", "The player's preferences have this kind off on this channel"
    COLLAPSED = "COLLAPSED", "Another alert about the same game took its place"
    OUT_OF_DATE = "OUT_OF_DATE", "The player had moved, or the game had moved on"
    MAIL_LIMIT = "MAIL_LIMIT", "The account had had its day's share of mail"


class Delivery(models.Model):
    """One notification on its way to one device, or to a mailbox."""

    id = models.UUIDField(primary_key=True, default=uuid4, editable=False)
    notification = models.ForeignKey(Notification, models.CASCADE, related_name="deliveries")
    channel = models.CharField(max_length=10)
    # No foreign key: the history outlives a sign-out, and a sign-out never waits for the outbox.
    device_id = models.UUIDField(null=True)
    reader = an_adult("The guardian who gets a mail about a child.")
    status = models.CharField(max_length=10, choices=Status, default=Status.PENDING)
    outcome = models.CharField(max_length=20, choices=Outcome, blank=True, help_text="That of the latest attempt.")
    tries = models.PositiveSmallIntegerField(default=0)
    created_at = models.DateTimeField(db_index=True)
    ready_at = models.DateTimeField(help_text="From when it may be sent. Waiting before that is no delay.")
    due_at = models.DateTimeField(null=True, help_text="The next try, or the end of the lease. Null once finished.")
    lease = models.UUIDField(null=True, help_text="Set while a worker has it in hand.")
    finished_at = models.DateTimeField(null=True, db_index=True)
    receipt_id = models.CharField(max_length=100, blank=True)
    receipt_due_at = models.DateTimeField(null=True)

    class Meta:
        verbose_name_plural = "deliveries"
        indexes = [
            models.Index(fields=["channel", "due_at"], condition=models.Q(due_at__isnull=False), name="to_send"),
            models.Index(fields=["receipt_due_at"], condition=models.Q(receipt_due_at__isnull=False), name="to_check"),
            models.Index(fields=["finished_at"], condition=models.Q(status="FAILED"), name="failed"),
            models.Index(fields=["channel", "created_at"], name="by_channel"),
        ]

    def __str__(self) -> str:
        return f"Delivery {self.id}"


class Attempt(models.Model):
    """One step in the history of a delivery."""

    delivery = models.ForeignKey(Delivery, models.CASCADE, related_name="attempts")
    at = models.DateTimeField()
    outcome = models.CharField(max_length=20, choices=Outcome)
    detail = models.CharField(max_length=100, blank=True, help_text="A status and an error code, never a reply's text.")

    class Meta:
        ordering = ["id"]


class KeptMessage(models.Model):
    """What a sandbox would have sent."""

    id = models.UUIDField(primary_key=True, default=uuid4, editable=False)
    player = models.ForeignKey(Player, models.CASCADE, related_name="kept_messages")
    channel = models.CharField(max_length=10)
    title = models.TextField()
    body = models.TextField()
    data = models.JSONField()
    created_at = models.DateTimeField()
