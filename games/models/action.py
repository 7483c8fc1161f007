"""The append-only log of a game."""

from enum import StrEnum

from django.db import models

from games.models.game import Game


class PlayedBy(StrEnum):
    """Who made an action happen. PLAN also covers a forced move that the player asked to have played."""

    PLAYER = "PLAYER"
    BOT = "BOT"
    TIMEOUT = "TIMEOUT"
    PLAN = "PLAN"
    SYSTEM = "SYSTEM"


class Action(models.Model):
    """One entry in a game's log.

    It holds no names. Its events are stored with their secrets, which are filtered out when a seat reads them.
    """

    pk = models.CompositePrimaryKey("game_id", "number")
    game = models.ForeignKey(Game, models.CASCADE, related_name="actions", db_index=False)
    number = models.IntegerField()
    seat = models.PositiveSmallIntegerField(null=True)
    by = models.CharField(max_length=10)
    move = models.JSONField(null=True)
    events = models.JSONField()
    key = models.CharField(max_length=64, null=True, help_text="The hash of the mover's retry key.")
    created_at = models.DateTimeField()

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["game", "key", "seat"], condition=models.Q(key__isnull=False), name="one_move_per_key"
            ),
            models.CheckConstraint(condition=models.Q(number__gte=1), name="actions_count_from_one"),
            models.CheckConstraint(condition=models.Q(by__in=[by.value for by in PlayedBy]), name="action_by_is_known"),
        ]
