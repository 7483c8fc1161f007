"""The code with which a store's reviewer signs in."""

from uuid import uuid4

from django.db import models

from players.models.player import Player


class ReviewCode(models.Model):
    """A code that opens a demo family any number of times. Revoking it deletes the row."""

    id = models.UUIDField(primary_key=True, default=uuid4, editable=False)
    digest = models.CharField(max_length=64, unique=True)
    parent = models.ForeignKey(
        Player, models.SET_NULL, null=True, related_name="+", help_text="Null once a reviewer has deleted the account."
    )
    created_at = models.DateTimeField()
    last_used_at = models.DateTimeField(null=True)
