"""The tables of guardians, their answers and consents, and the codes that pair a device or add a guardian."""

from enum import StrEnum
from uuid import uuid4

from django.db import models

from players.accounts.models import Player, a_server_key, an_adult

# Kinds of `Answer` that are not consents. Each is one guardian's own choice about what they are sent.
OWN_MAIL, GAME_ENDS, TURNS = "OWN_MAIL", "GAME_ENDS", "TURNS"


class ConsentKind(StrEnum):
    """What a parent can agree to: that the child may PLAY at all, meet STRANGERS, appear in PUBLIC_LISTS,
    get PUSHES on one device, have their reminders sent by MAIL to their guardians, and have friends as WATCHERS."""

    PLAY = "PLAY"
    STRANGERS = "STRANGERS"
    PUBLIC_LISTS = "PUBLIC_LISTS"
    PUSHES = "PUSHES"
    MAIL = "MAIL"
    WATCHERS = "WATCHERS"


class Consent(models.Model):
    """The record of a consent that a guardian gave. A withdrawn row is kept, and agreeing again adds a new one."""

    id = models.UUIDField(primary_key=True, default=uuid4, editable=False)
    child = models.ForeignKey(Player, models.CASCADE, related_name="consents")
    kind = models.CharField(max_length=20)
    # No foreign key: the record outlives the device.
    device_id = models.UUIDField(null=True, help_text="For PUSHES.")
    given_at = models.DateTimeField()
    withdrawn_at = models.DateTimeField(null=True)
    given_by = an_adult("The guardian who gave it, if that was recorded.")
    withdrawn_by = an_adult("The guardian who withdrew it, if that was recorded.")


class Pairing(models.Model):
    """A code that signs a player in on another device. A player has one at most.

    Despite its name, `child` is an adult when they pair a device of their own.
    """

    child = models.OneToOneField(Player, models.CASCADE, primary_key=True, related_name="pairing")
    code_hash = models.CharField(max_length=64, unique=True, editable=False)
    allow_pushes = models.BooleanField()
    made_by = an_adult("The guardian who made a child's code.")
    server_key = a_server_key()
    expires_at = models.DateTimeField(db_index=True)


class Guardian(models.Model):
    """One adult's guardianship of one child. The child is on the account of their first guardian."""

    id = models.UUIDField(primary_key=True, default=uuid4, editable=False)
    child = models.ForeignKey(Player, models.CASCADE, related_name="+", db_index=False)
    adult = models.ForeignKey(Player, models.CASCADE, related_name="+")
    number = models.PositiveIntegerField(default=0, help_text="Rises with each new guardian. The lowest is the first.")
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
    kind = models.CharField(max_length=20, help_text="A kind of consent, OWN_MAIL, GAME_ENDS or TURNS.")
    device_id = models.UUIDField(null=True, help_text="For PUSHES.")
    agreed = models.BooleanField()
    at = models.DateTimeField()
