"""The tables of groups and their memberships."""

from enum import StrEnum
from uuid import uuid4

from django.db import models
from django.db.models import Q

from players.accounts.models import Player, an_adult


class GroupRole(StrEnum):
    """An ORGANISER runs the group. A PUPIL is a child's profile that belongs to it. Anyone else is a MEMBER."""

    ORGANISER = "ORGANISER"
    MEMBER = "MEMBER"
    PUPIL = "PUPIL"


class Group(models.Model):
    """A family across households, a class or a club.

    A closed group is shown to nobody. Its row is deleted once its members and seasons have been.
    """

    id = models.UUIDField(primary_key=True, default=uuid4, editable=False)
    name = models.TextField()
    named_by = an_adult("The organiser who typed the name.")
    join_code = models.CharField(max_length=10, db_index=True)
    created_at = models.DateTimeField(db_index=True)
    closed_at = models.DateTimeField(null=True)

    class Meta:
        indexes = [models.Index(fields=["closed_at"], condition=Q(closed_at__isnull=False), name="closed_groups")]

    def __str__(self) -> str:
        return f"Group {self.id}"


class Membership(models.Model):
    """One player's place in a group, or their request for one. It changes only under the group's lock."""

    id = models.UUIDField(primary_key=True, default=uuid4, editable=False)
    group = models.ForeignKey(Group, models.CASCADE, related_name="memberships")
    player = models.ForeignKey(Player, models.CASCADE, related_name="+", db_index=False)
    role = models.CharField(max_length=10, default=GroupRole.MEMBER.value)
    joined = models.BooleanField(default=False, help_text="Off until an organiser approves, and once the group closes.")
    created_at = models.DateTimeField(help_text="When they asked, and then when they were let in.")
    card = models.TextField(blank=True, help_text="A pupil's login code, sealed, so that it can be printed again.")
    card_digest = models.CharField(max_length=64, null=True, db_index=True)
    card_used = models.BooleanField(default=False, db_default=False, help_text="Whether a pupil has ever signed in.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["player", "group"], name="one_membership_per_group")]
        indexes = [models.Index(fields=["created_at"], condition=Q(joined=False), name="asked_to_join")]
