"""The models of the service as a whole: its state, heartbeats, failing rows, daily figures and follow-ups."""

from enum import StrEnum
from uuid import UUID, uuid4

from django.db import models


class Heartbeat(models.Model):
    """When a background job last ran."""

    name = models.CharField(primary_key=True, max_length=40)
    at = models.DateTimeField()


class Setback(models.Model):
    """A row on which a sweep has raised. The sweep passes over it until `retry_at`."""

    sweep = models.CharField(max_length=60)
    key = models.CharField(max_length=64, help_text="The row's primary key.")
    error = models.CharField(max_length=100, help_text="The exception's type. Its text could quote a name or a card.")
    failures = models.PositiveIntegerField(default=1)
    first_at = models.DateTimeField()
    retry_at = models.DateTimeField()

    class Meta:
        verbose_name = "failing row"
        constraints = [models.UniqueConstraint(fields=["sweep", "key"], name="one_setback_per_row")]


class ServiceState(models.Model):
    """The settings and state of the whole service. There is one row, with id 1."""

    id = models.PositiveSmallIntegerField(primary_key=True, default=1, editable=False)
    service_id = models.UUIDField(default=uuid4, editable=False, help_text="A backup keeps it.")
    created_at = models.DateTimeField(null=True, help_text="When the database was made, if that is known.")
    location = models.CharField(max_length=80, blank=True, help_text="Which copy of the database was last served.")
    restored_at = models.DateTimeField(null=True, help_text="When a start found that this is another copy.")
    restored_from = models.DateTimeField(null=True, help_text="The last sweep of the clocks in that copy.")
    maintenance_notice = models.CharField(max_length=500, blank=True)
    min_app_version = models.CharField(max_length=40, blank=True)
    platforms = models.JSONField(default=dict, db_default={}, help_text="Each one's oldest version and store link.")
    refuse_old_apps = models.BooleanField(default=False, db_default=False)
    links = models.JSONField(default=dict, db_default={}, help_text="The privacy, terms and support pages.")
    app_config = models.JSONField(default=dict, db_default={})
    key_digest = models.CharField(max_length=64, blank=True, editable=False)
    vapid_key = models.TextField(
        blank=True, default="", db_default="", help_text="Sealed. Kept from an earlier secret key."
    )

    class Meta:
        constraints = [models.CheckConstraint(condition=models.Q(id=1), name="one_service_state")]


class DailyFigures(models.Model):
    """The dashboard's figures for one day in UTC.

    Those from `finished` to `stand_ins` count the dealt games that ended on that day.
    """

    day = models.DateField(primary_key=True)
    counted_at = models.DateTimeField()
    started = models.PositiveIntegerField(default=0)
    finished = models.PositiveIntegerField(default=0)
    abandoned = models.PositiveIntegerField(default=0)
    turns = models.PositiveBigIntegerField(default=0)
    seconds = models.BigIntegerField(default=0, help_text="From the deal to the end.")
    timeouts = models.PositiveIntegerField(default=0)
    stand_ins = models.PositiveIntegerField(default=0)
    active_players = models.PositiveIntegerField(default=0)
    app_versions = models.JSONField(default=list, help_text="Pairs of a version and its devices, commonest first.")


class TimeOwed(models.Model):
    """Extra time that is still being added to every running clock.

    Games get it in the order of their ids. The row is deleted when all have had it.
    """

    length = models.DurationField()
    given_up_to = models.UUIDField(default=UUID(int=0))


class Fact(StrEnum):
    """Something that a write has done, and that more work must follow. `flows.consumers` lists that work.

    The values are stored, so they must not change.
    """

    GAME_ENDED = "GAME_ENDED"
    """The subject is a game that has finished, or been cancelled."""
    CLOCK_SETTINGS_CHANGED = "CLOCK_SETTINGS_CHANGED"
    """The subject is a player whose vacation, time zone, quiet hours or choice about forced moves has changed."""
    PROFILE_CHANGED = "FACE_CHANGED"
    """The subject's visible profile has changed. With `other`, only the way those two see each other has."""
    READER_CHANGED = "READER_CHANGED"
    """The subject's inbox must be shown again, because their language, their age or whom they know has changed."""
    WATCHING_SWITCHED = "WATCHING_SWITCHED"
    """The subject has begun or ceased to let those who know them watch."""
    LEFT_GROUP = "LEFT_GROUP"
    """The subject is no longer a member of the group `other`."""
    SEASON_FINISHED = "SEASON_FINISHED"
    """The subject is a season that has been played to its end."""
    CHILD_WAITED_FOR = "CHILD_WAITED_FOR"
    """The subject is an entry of a child's inbox which says that a game waits for them."""


class Followup(models.Model):
    """A fact that not all of its consumers have finished with. It is written in the same transaction as its cause."""

    id = models.UUIDField(primary_key=True, default=uuid4, editable=False)
    fact = models.CharField(max_length=40)
    subject = models.UUIDField()
    other = models.UUIDField(null=True)
    at = models.DateTimeField(help_text="When it happened.")
    due_at = models.DateTimeField(db_index=True)
    progress = models.JSONField(default=dict, help_text="By consumer: the last id that it has handled, or null if all.")
