"""A child's further guardians, the codes that let them in, and what each guardian has answered."""

from uuid import uuid4

from django.db import models

from players.accounts.models import Player

# These two are no consents: each is one guardian's own choice about what they are sent.
OWN_MAIL, GAME_ENDS = "OWN_MAIL", "GAME_ENDS"


class Guardian(models.Model):
    """A guardian other than the first. The first is the adult whose account the child is on, and has no row."""

    id = models.UUIDField(primary_key=True, default=uuid4, editable=False)
    child = models.ForeignKey(Player, models.CASCADE, related_name="+", db_index=False)
    adult = models.ForeignKey(Player, models.CASCADE, related_name="+")
    created_at = models.DateTimeField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["child", "adult"], name="one_guardianship_per_pair")]


class GuardianCode(models.Model):
    """A code that makes one adult a guardian. Neither the code nor the address that it is for is stored."""

    digest = models.CharField(primary_key=True, max_length=64, help_text="A keyed hash of the code and the address.")
    address = models.CharField(max_length=64, help_text="A keyed hash of the child's id and the address.")
    child = models.ForeignKey(Player, models.CASCADE, related_name="+")
    made_by = models.ForeignKey(Player, models.CASCADE, related_name="+")
    expires_at = models.DateTimeField(db_index=True)


class Answer(models.Model):
    """One guardian's latest yes or no about a child. It changes only under the child's lock."""

    id = models.UUIDField(primary_key=True, default=uuid4, editable=False)
    child = models.ForeignKey(Player, models.CASCADE, related_name="+")
    guardian = models.ForeignKey(Player, models.CASCADE, related_name="+")
    kind = models.CharField(max_length=20, help_text="A kind of consent, OWN_MAIL or GAME_ENDS.")
    device_id = models.UUIDField(null=True, help_text="For PUSHES.")
    agreed = models.BooleanField()
    at = models.DateTimeField()
