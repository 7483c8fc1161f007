"""The table of cheers, which watchers send to the players of a game."""

from uuid import uuid4

from django.db import models

from games.models.game import Game
from players.accounts.models import Player


class Cheer(models.Model):
    """A cheer that waits for one player. It is deleted once they have seen it."""

    id = models.UUIDField(primary_key=True, default=uuid4, editable=False)
    cheer_id = models.UUIDField(help_text="The id that the sender and all the recipients know it by.")
    game = models.ForeignKey(Game, models.CASCADE, related_name="+")
    sender = models.ForeignKey(Player, models.CASCADE, related_name="+")
    recipient = models.ForeignKey(Player, models.CASCADE, related_name="+")
    emote = models.CharField(max_length=20)
    created_at = models.DateTimeField(db_index=True)
