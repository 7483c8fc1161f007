"""The tables of friend codes, acquaintances, friendships, blocks and reports."""

from enum import StrEnum
from uuid import uuid4

from django.db import models
from django.db.models import F, Q
from django.db.models.functions import Greatest, Least

from players.accounts.models import Player, an_adult


class FriendCode(models.Model):
    player = models.OneToOneField(Player, models.CASCADE, primary_key=True, related_name="+")
    code = models.CharField(max_length=10, unique=True)


class Acquaintance(models.Model):
    """Two players who sat down together through an invite code, or a child and a relative who sat down together.

    They are not strangers. A pair has a row each way.
    """

    id = models.UUIDField(primary_key=True, default=uuid4, editable=False)
    player = models.ForeignKey(Player, models.CASCADE, related_name="+", db_index=False)
    other = models.ForeignKey(Player, models.CASCADE, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["player", "other"], name="one_acquaintance_each_way")]


class Friendship(models.Model):
    """A friendship or a request for one. A pair of players has one row.

    A side that needs no guardian's approval starts out as approved.
    """

    id = models.UUIDField(primary_key=True, default=uuid4, editable=False)
    requester = models.ForeignKey(Player, models.CASCADE, related_name="+")
    addressee = models.ForeignKey(Player, models.CASCADE, related_name="+")
    accepted = models.BooleanField(default=False)
    requester_approved = models.BooleanField()
    addressee_approved = models.BooleanField()
    by_code = models.BooleanField(default=True, db_default=True, help_text="Asked for by a friend code, not by an id.")
    created_at = models.DateTimeField()

    class Meta:
        constraints = [
            models.UniqueConstraint(
                Least("requester", "addressee"), Greatest("requester", "addressee"), name="one_friendship_per_pair"
            ),
            models.CheckConstraint(condition=~Q(requester=F("addressee")), name="no_friendship_with_oneself"),
        ]

    @property
    def stands(self) -> bool:
        return self.accepted and self.requester_approved and self.addressee_approved


class Block(models.Model):
    """A block. A child may have several rows against one player: their own, and one from each guardian."""

    id = models.UUIDField(primary_key=True, default=uuid4, editable=False)
    blocker = models.ForeignKey(Player, models.CASCADE, related_name="+", db_index=False)
    blocked = models.ForeignKey(Player, models.CASCADE, related_name="+")
    made_by = an_adult("The guardian who made it for a child. Null for the blocker's own.")
    name_seen = models.TextField(default="", help_text="The typed name that the blocker saw then, if they saw one.")
    created_at = models.DateTimeField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["blocker", "blocked", "made_by"], name="one_block_per_guardian"),
            models.UniqueConstraint(fields=["blocker", "blocked"], condition=Q(made_by=None), name="one_own_block"),
        ]


class ReportReason(StrEnum):
    """What a report is about. There is no free text."""

    BAD_NAME = "BAD_NAME"
    HARASSMENT = "HARASSMENT"
    CHEATING = "CHEATING"
    CHILD_SAFETY = "CHILD_SAFETY"
    OTHER = "OTHER"


class Report(models.Model):
    """A report about a player, which is open until staff close it.

    It outlives its reporter, who is then null. While it is open, it also outlives the reported player for a time.
    """

    id = models.UUIDField(primary_key=True, default=uuid4, editable=False)
    reporter = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="reports_made")
    reported = models.ForeignKey(Player, models.CASCADE, related_name="reports_against")
    reported_name = models.TextField(blank=True, default="", db_default="", help_text="As it was at the time.")
    game_id = models.UUIDField(null=True)
    reason = models.CharField(max_length=20, choices=[(each.value, each.value) for each in ReportReason])
    created_at = models.DateTimeField(db_index=True)
    closed_at = models.DateTimeField(null=True)
    mailed_at = models.DateTimeField(null=True, help_text="When staff were told of it.")

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["reporter", "reported", "reason"], condition=Q(closed_at=None), name="one_open_report"
            )
        ]

    def __str__(self) -> str:
        return f"Report {self.id}"
