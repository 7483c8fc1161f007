"""The tables of keys, events and webhooks."""

from uuid import UUID, uuid4

from django.db import models
from django.db.models import Q

# It stands for the key behind a sign-in that is older than the record of which key made it.
UNKNOWN_KEY = UUID(int=0)


class ServerKey(models.Model):
    """A key to the server API. One that has stopped stays, so that the audit log can name it."""

    id = models.UUIDField(primary_key=True, default=uuid4, editable=False)
    name = models.TextField()
    digest = models.CharField(max_length=64, unique=True)
    created_at = models.DateTimeField()
    last_used_at = models.DateTimeField(null=True, help_text="To the hour.")
    stopped_at = models.DateTimeField(null=True, help_text="When it was retired or revoked, whichever came first.")
    revoked_at = models.DateTimeField(null=True, help_text="When everything that it made was ended.")
    ended = models.JSONField(default=dict, help_text="How many things of each kind its revocation ended.")
    made_unknown = models.BooleanField(default=False, help_text="Whether it may be the key behind UNKNOWN_KEY.")

    @property
    def label(self) -> str:
        """The name with the start of the id, which tells two keys of one name apart."""
        return f"{self.name} ({self.id.hex[:8]})"


class KeyUse(models.Model):
    """The fact that a key has signed a player in. It outlives the token, which its holder can sign out."""

    key = models.ForeignKey(ServerKey, models.CASCADE, related_name="uses", db_index=False)
    player = models.ForeignKey("players.Player", models.CASCADE, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["key", "player"], name="one_use_per_key_and_player")]


class Event(models.Model):
    """One thing that happened. It gets its place in the feed only once it has been committed."""

    public_id = models.UUIDField(default=uuid4, editable=False)
    type = models.CharField(max_length=40)
    at = models.DateTimeField()
    data = models.JSONField(help_text="Ids and numbers.")
    number = models.BigIntegerField(null=True, unique=True, help_text="Its place, and about when it got that.")
    waiting_at = models.DateTimeField(null=True, help_text="When a new webhook first found it waiting for its number.")

    class Meta:
        indexes = [models.Index(fields=["at", "id"], condition=Q(number=None), name="events_to_number")]


class Feed(models.Model):
    """The state of the studio's event feed. There is one row, with id 1.

    Whoever numbers events or adds a webhook holds its lock.
    """

    id = models.PositiveSmallIntegerField(primary_key=True, default=1, editable=False)
    last = models.BigIntegerField(default=0, help_text="The highest number given.")
    removed = models.BigIntegerField(default=0, help_text="The highest number of an event that is no longer kept.")


class Webhook(models.Model):
    """An address that events are posted to."""

    id = models.UUIDField(primary_key=True, default=uuid4, editable=False)
    url = models.TextField()
    types = models.JSONField(null=True, help_text="Null for all, those of later releases too.")
    key = models.ForeignKey(ServerKey, models.PROTECT, related_name="+", help_text="The key that made it.")
    secret = models.TextField(help_text="Sealed.")
    old_secret = models.TextField(blank=True, help_text="Sealed. It signs too, for a day after `rotated_at`.")
    rotated_at = models.DateTimeField(null=True)
    created_at = models.DateTimeField()
    succeeded_at = models.DateTimeField(null=True)
    failing_since = models.DateTimeField(null=True, help_text="The first failure since the last success.")
    disabled_at = models.DateTimeField(null=True, help_text="When it answered 410, or had failed for too long.")
    staff_mailed_at = models.DateTimeField(null=True, help_text="When staff were mailed that it is off.")
    removed_at = models.DateTimeField(null=True, help_text="The row goes once retention has taken its messages.")
    shown_to = models.JSONField(default=list, help_text="The ids of the other keys that have been given its secret.")
    missed_after = models.BigIntegerField(
        null=True, help_text="Set while it has ended with a key and has no replacement: the last event's number then."
    )


class Message(models.Model):
    """One event on its way to one webhook."""

    class Status(models.TextChoices):
        PENDING = "PENDING"
        SENT = "SENT"
        FAILED = "FAILED"

    id = models.UUIDField(primary_key=True, default=uuid4, editable=False)
    webhook = models.ForeignKey(Webhook, models.CASCADE, related_name="messages", db_index=False)
    event = models.ForeignKey(Event, models.CASCADE, null=True, related_name="+", help_text="Null for a test.")
    status = models.CharField(max_length=10, choices=Status, default=Status.PENDING)
    tries = models.PositiveSmallIntegerField(default=0)
    attempts = models.JSONField(default=list, help_text="Pairs of a time and a result, never a reply's text.")
    created_at = models.DateTimeField()
    due_at = models.DateTimeField(null=True, help_text="The next try, or the end of the lease. Null once finished.")
    lease = models.UUIDField(null=True, help_text="Set while a worker has it in hand.")

    class Meta:
        verbose_name = "webhook message"
        indexes = [
            models.Index(fields=["webhook", "created_at"], name="messages_by_webhook"),
            models.Index(fields=["webhook", "due_at"], condition=Q(due_at__isnull=False), name="messages_to_send"),
            models.Index(fields=["due_at"], condition=Q(due_at__isnull=False), name="messages_due"),
            models.Index(fields=["webhook", "created_at"], condition=Q(status="FAILED"), name="messages_failed"),
        ]

    def __str__(self) -> str:
        return f"Webhook message {self.id}"


class Done(models.Model):
    """The digest of a recent deletion or merge, so that a retry of it succeeds although its player or token is gone."""

    digest = models.CharField(primary_key=True, max_length=64)
    expires_at = models.DateTimeField(db_index=True)
