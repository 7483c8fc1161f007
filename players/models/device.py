"""One sign-in of one player on one device."""

from enum import StrEnum
from uuid import uuid4

from django.db import models

from players.models._columns import a_guardian
from players.models.player import Player


class Platform(StrEnum):
    """What an app runs on."""

    IOS = "IOS"
    ANDROID = "ANDROID"
    WEB = "WEB"


class Device(models.Model):
    """A signed-in device. Only its token's hash is kept. Deleting it revokes the token and all that depends on it."""

    id = models.UUIDField(primary_key=True, default=uuid4, editable=False)
    player = models.ForeignKey(Player, models.CASCADE, related_name="devices")
    token_hash = models.CharField(max_length=64, unique=True, editable=False)
    app_version = models.CharField(max_length=40, blank=True)
    name = models.TextField(null=True, blank=True)
    platform = models.CharField(max_length=10, null=True, blank=True)
    installation = models.CharField(max_length=64, null=True, help_text="A digest of the app's installation id.")
    made_by = a_guardian("Who signed a child in. Null stands for the first guardian.")
    created_at = models.DateTimeField()
    last_seen_at = models.DateTimeField(db_index=True)

    def __str__(self) -> str:
        return f"Device {self.id}"
