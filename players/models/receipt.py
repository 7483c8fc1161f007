"""What is remembered of a write, so that its repeat does nothing new."""

from uuid import uuid4

from django.db import models

from players.models.player import Player


class Receipt(models.Model):
    """The answer to one keyed write. It cannot be read without the key and the caller's token, which are not stored."""

    id = models.CharField(primary_key=True, max_length=64, help_text="A keyed hash of the token and the key.")
    request = models.CharField(max_length=64, help_text="A keyed hash of what was asked.")
    player = models.ForeignKey(Player, models.CASCADE, null=True, related_name="+")
    answer = models.BinaryField(default=b"", help_text="Encrypted. A token in it is left out.")
    salt = models.UUIDField(default=uuid4)
    ended_token = models.BooleanField(default=False, help_text="Whether the write revoked the token that sent it.")
    about = models.UUIDField(null=True, help_text="Another player whom the answer shows. Their deletion empties it.")
    expires_at = models.DateTimeField(db_index=True)

    class Meta:
        indexes = [models.Index(fields=["about"], condition=models.Q(about__isnull=False), name="receipts_about")]
