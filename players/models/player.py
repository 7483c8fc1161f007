"""Players: their profiles and their settings."""

from enum import StrEnum
from uuid import uuid4

from django.db import models

from ohno_service.base import ids
from ohno_service.base.pauses import Pauses
from players.models.account import Account


class Avatar(StrEnum):
    """A preset picture. Apps choose the artwork."""

    CAT = "CAT"
    DOG = "DOG"
    RABBIT = "RABBIT"
    KOALA = "KOALA"
    TURTLE = "TURTLE"
    WHALE = "WHALE"
    UNICORN = "UNICORN"
    DINOSAUR = "DINOSAUR"
    BUTTERFLY = "BUTTERFLY"
    ROCKET = "ROCKET"
    RAINBOW = "RAINBOW"
    STAR = "STAR"


def new_support_code() -> str:
    return ids.new_code(12)


class Player(models.Model):
    """A person who plays. A deleted player stays as a blank row with no account, so that others keep their games."""

    id = models.UUIDField(primary_key=True, default=uuid4, editable=False)
    account = models.ForeignKey(Account, models.PROTECT, null=True, related_name="players")
    is_child = models.BooleanField(default=False)
    pupil_of = models.UUIDField(null=True, blank=True, help_text="The group that a child with no family belongs to.")
    display_name = models.TextField(blank=True)
    avatar = models.CharField(max_length=20, default=Avatar.STAR.value)
    birth_year = models.PositiveSmallIntegerField(null=True, blank=True)
    latest_birth_year = models.PositiveSmallIntegerField(
        null=True, blank=True, help_text="The latest that a guest gave before changing it. It still protects them."
    )
    language = models.CharField(max_length=35, default="en")
    name_language = models.CharField(
        max_length=35, default="en", db_default="en", help_text="The language of the made-up name. It never changes."
    )
    support_code = models.CharField(max_length=12, unique=True, default=new_support_code)

    time_zone = models.CharField(max_length=64, default="UTC")
    quiet_start = models.TimeField(null=True, blank=True)
    quiet_end = models.TimeField(null=True, blank=True)
    vacation_until = models.DateTimeField(null=True, blank=True)
    vacation_year = models.PositiveSmallIntegerField(default=0)
    vacation_seconds_used = models.PositiveIntegerField(default=0)
    play_forced_moves = models.BooleanField(default=False)
    friends_may_watch = models.BooleanField(
        default=False, db_default=False, help_text="For a child, it follows the consent WATCHERS."
    )
    vouched = models.BooleanField(
        default=False, db_default=False, help_text="The studio says that this is an adult, in place of an address."
    )
    app_data = models.JSONField(null=True, blank=True, help_text="Only the studio's server writes it.")

    created_at = models.DateTimeField(db_index=True)
    last_seen_at = models.DateTimeField(db_index=True)
    suspended_at = models.DateTimeField(null=True, blank=True)
    deleted_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        indexes = [
            models.Index(fields=["suspended_at"], condition=models.Q(suspended_at__isnull=False), name="suspended"),
            models.Index(fields=["created_at"], condition=models.Q(is_child=True), name="children"),
        ]
        constraints = [
            models.CheckConstraint(
                condition=models.Q(quiet_start=None, quiet_end=None)
                | models.Q(quiet_start__isnull=False, quiet_end__isnull=False),
                name="quiet_hours_have_both_ends",
            ),
            models.UniqueConstraint(
                fields=["account"], condition=models.Q(is_child=False), name="one_adult_per_account"
            ),
        ]

    def __str__(self) -> str:
        """Return a label with the id, never the name: this text ends up in admin logs, which outlive a deletion."""
        return f"Player {self.id}"

    @property
    def pauses(self) -> Pauses:
        return Pauses(self.time_zone, self.quiet_start, self.quiet_end, self.vacation_until)
