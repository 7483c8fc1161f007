"""The tables of push addresses and of players' alert preferences."""

from uuid import uuid4

from django.db import models

from players.accounts.models import Device, Player


class PushAddress(models.Model):
    """The address at which one device gets its pushes. Signing the device out deletes it."""

    device = models.OneToOneField(Device, models.CASCADE, primary_key=True, related_name="push_address")
    channel = models.CharField(max_length=10)
    token = models.TextField(help_text="The service's token, or for Web Push the endpoint.")
    digest = models.CharField(max_length=64, db_index=True, help_text="Of the token, which is too long to index.")
    installation = models.CharField(
        max_length=64, null=True, help_text="A digest of the app's installation id and the token."
    )
    p256dh = models.CharField(max_length=100, blank=True)
    auth = models.CharField(max_length=30, blank=True)
    development = models.BooleanField(default=False, help_text="An APNs token of a development build.")
    registered_at = models.DateTimeField()

    def __str__(self) -> str:
        return f"{self.channel} address of device {self.device_id}"


class Preference(models.Model):
    """A player's choice for one kind of alert on one channel. Without a row, the default applies."""

    id = models.UUIDField(primary_key=True, default=uuid4, editable=False)
    player = models.ForeignKey(Player, models.CASCADE, related_name="alert_preferences", db_index=False)
    kind = models.CharField(max_length=20)
    channel = models.CharField(max_length=10)
    enabled = models.BooleanField(null=True, help_text="Null for the default, in spite of a row for every kind.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["player", "kind", "channel"], name="one_preference")]
