"""A deletion or a merge that has games left to see to."""

from django.db import models

from players.models.player import Player


class Departure(models.Model):
    """A deletion or a merge under way. It is written as the player is blanked, and goes after their last game."""

    player = models.OneToOneField(Player, models.CASCADE, primary_key=True, related_name="departure")
    heir = models.ForeignKey(Player, models.CASCADE, null=True, related_name="+", help_text="Who gets the games.")
    due_at = models.DateTimeField(db_index=True)
