"""The numbered list of changes that a player's cursors point into."""

from uuid import uuid4

from django.db import models


class Feed(models.Model):
    """How far a player's changes have been numbered. A player has one from their first cursor on."""

    player = models.OneToOneField("players.Player", models.CASCADE, primary_key=True, related_name="+")
    first = models.BigIntegerField(default=0, help_text="The lowest number that a cursor may hold.")
    last = models.BigIntegerField(help_text="The highest number given out.")
    since = models.DateTimeField(help_text="Nothing older is listed.")
    numbered_at = models.DateTimeField()
    read_until = models.DateTimeField(null=True, help_text="A task is marking the entries up to then read.")

    class Meta:
        app_label = "notifications"
        indexes = [
            models.Index(fields=["read_until"], condition=models.Q(read_until__isnull=False), name="still_marking_read")
        ]


class FeedItem(models.Model):
    """An entry in a player's feed, which says that one row has changed. Until it is numbered, it is a change record.

    Its update shows the row as it is when the feed is read.
    """

    id = models.UUIDField(primary_key=True, default=uuid4, editable=False)
    player = models.ForeignKey("players.Player", models.CASCADE, related_name="+", db_index=False)
    number = models.BigIntegerField(null=True, help_text="Null until a reader gives it its place.")
    kind = models.CharField(max_length=20)
    row_id = models.UUIDField()
    at = models.DateTimeField(db_index=True)
    revision = models.IntegerField(null=True, help_text="For GAME: the reader's revision, as it was listed.")
    read_ids = models.JSONField(null=True, help_text="For READ: the entries, or null for all.")

    class Meta:
        app_label = "notifications"
        indexes = [
            models.Index(fields=["player", "number"], name="feed_in_order"),
            models.Index(fields=["player", "row_id"], name="feed_by_row"),
        ]
