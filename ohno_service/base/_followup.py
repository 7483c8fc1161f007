"""The table of follow-ups."""

from enum import StrEnum
from uuid import uuid4

from django.db import models


class Fact(StrEnum):
    """Something that a write has done, and that more work must follow. `flows._consumers` lists that work."""

    GAME_ENDED = "GAME_ENDED"
    """The subject is a game that has finished, or been cancelled."""
    CLOCK_SETTINGS_CHANGED = "CLOCK_SETTINGS_CHANGED"
    """The subject has another vacation, time zone, quiet hours or choice about forced moves."""
    FACE_CHANGED = "FACE_CHANGED"
    """The subject shows another name or picture. With `other`, it is only how those two see each other."""
    READER_CHANGED = "READER_CHANGED"
    """The subject's own inbox reads differently, because their language, their age or whom they know has changed."""
    LEFT_GROUP = "LEFT_GROUP"
    """The subject is no longer a member of the group `other`."""
    SEASON_FINISHED = "SEASON_FINISHED"
    """The subject is a season that has been played to its end."""


class Followup(models.Model):
    """A fact that not all of its consumers have finished with. It is written in the same transaction as its cause."""

    id = models.UUIDField(primary_key=True, default=uuid4, editable=False)
    fact = models.CharField(max_length=40)
    subject = models.UUIDField()
    other = models.UUIDField(null=True)
    at = models.DateTimeField(help_text="When it happened.")
    due_at = models.DateTimeField(db_index=True)
    progress = models.JSONField(default=dict, help_text="By consumer: the last id that it has handled, or null if all.")
