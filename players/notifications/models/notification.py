"""The inbox's table."""

from uuid import uuid4

from django.db import models

from players.models import Player


class Notification(models.Model):
    """Holds ids and no words: it is put into words when it is sent."""

    id = models.UUIDField(primary_key=True, default=uuid4, editable=False)
    player = models.ForeignKey(Player, models.CASCADE, related_name="notifications", db_index=False)
    kind = models.CharField(max_length=20)
    game_id = models.UUIDField(null=True)
    actor = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="+", help_text="Who caused it.")
    turn = models.PositiveSmallIntegerField(default=0, help_text="How many moves had been played by then.")
    created_at = models.DateTimeField(db_index=True)
    read = models.BooleanField(default=False)
    dispatch_at = models.DateTimeField(null=True, help_text="When to turn it into deliveries. Null once that is done.")
    had_push_address = models.BooleanField(null=True, help_text="Whether there was a device to push to, at dispatch.")
    had_email = models.BooleanField(null=True, help_text="Whether there was a confirmed address, at dispatch.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["game_id", "player", "kind", "turn"], name="told_once")]
        indexes = [
            models.Index(fields=["player", "created_at"], name="inbox"),
            models.Index(fields=["dispatch_at"], condition=models.Q(dispatch_at__isnull=False), name="to_dispatch"),
        ]
