"""What staff may do, and what they have done."""

from uuid import uuid4

from django.db import models

from players.accounts.models import Account, Player


class Role(models.IntegerChoices):
    """A staff member's role. Each role may do all that the lower ones may."""

    VIEWER = 1
    SUPPORT = 2
    ADMIN = 3


class Staff(models.Model):
    account = models.OneToOneField(Account, models.CASCADE, primary_key=True, related_name="staff")
    role = models.PositiveSmallIntegerField(choices=Role)
    may_reveal_hands = models.BooleanField(default=False, help_text="No role includes this.")
    report_email = models.EmailField(blank=True, default="", db_default="", help_text="For child-safety reports.")

    class Meta:
        app_label = "dashboard"


class AuditEntry(models.Model):
    """One thing that staff did. A note is an entry that changed nothing, with its text as the reason.

    Only `reason` and the name of a closed group are free text, and `flows.staff_text` clears a deleted player out.
    """

    id = models.UUIDField(primary_key=True, default=uuid4, editable=False)
    at = models.DateTimeField(db_index=True)
    by = models.ForeignKey(Account, models.PROTECT, null=True, related_name="+", help_text="Null for a command.")
    action = models.CharField(max_length=40)
    player = models.ForeignKey(Player, models.PROTECT, null=True, related_name="+")
    # No foreign key: the entry outlives the game.
    game_id = models.UUIDField(null=True, db_index=True)
    details = models.JSONField(default=dict, help_text="Ids and numbers.")
    reason = models.TextField(blank=True)

    class Meta:
        app_label = "dashboard"
        verbose_name_plural = "audit log"

    def __str__(self) -> str:
        return f"Audit entry {self.id}"

    @property
    def title(self) -> str:
        return self.action.replace("_", " ").capitalize()

    @property
    def summary(self) -> str:
        return ", ".join(f"{name.replace('_', ' ')}: {value}" for name, value in sorted(self.details.items()))
