"""The tables of accounts, players, devices, idempotency receipts, and deletions that are under way."""

from enum import StrEnum
from typing import Any, ClassVar
from uuid import uuid4

from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.contrib.auth.models import PermissionsMixin
from django.db import models
from django.utils import timezone

from ohno_service.base import ids
from ohno_service.base.pauses import Pauses


def a_server_key() -> "models.UUIDField[Any, Any]":
    """Return a column for the server key that a way of signing in goes back to. Revoking that key ends it."""
    return models.UUIDField(null=True, blank=True, editable=False, help_text="The server key that it goes back to.")


class AccountManager(BaseUserManager["Account"]):
    def create_superuser(self, username: str, password: str | None = None, **fields: Any) -> "Account":
        account = Account(username=username, is_staff=True, is_superuser=True, **fields)
        account.set_password(password)
        account.save()
        return account


class Account(AbstractBaseUser, PermissionsMixin):
    """The account of a player and their children, or of a staff member.

    A guest has no email address, and an address is stored only once it is confirmed. Staff have a username and a
    password, and no player, so no way of signing in to play can reach a staff account.
    """

    id = models.UUIDField(primary_key=True, default=uuid4, editable=False)
    email = models.EmailField(unique=True, null=True, blank=True)
    email_server_key = a_server_key()
    username = models.CharField(max_length=150, unique=True, null=True)
    is_staff = models.BooleanField(default=False)
    is_active = models.BooleanField(default=True)
    created_at = models.DateTimeField(default=timezone.now, editable=False)

    objects: ClassVar[AccountManager] = AccountManager()

    USERNAME_FIELD = "username"

    class Meta:
        constraints = [
            models.CheckConstraint(
                condition=models.Q(email=None) | models.Q(username=None), name="account_is_staff_or_player"
            )
        ]

    def __str__(self) -> str:
        return self.username or str(self.id)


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


def an_adult(help_text: str) -> "models.ForeignKey[Any, Any]":
    """Return a nullable foreign key to the guardian or organiser who did something.

    It has no index, because nothing searches by it and a player's row is never deleted.
    """
    return models.ForeignKey(
        "players.Player", models.DO_NOTHING, null=True, related_name="+", db_index=False, help_text=help_text
    )


class Player(models.Model):
    """A person who plays. A deleted player stays as a blank row with no account, so that others keep their games."""

    id = models.UUIDField(primary_key=True, default=uuid4, editable=False)
    account = models.ForeignKey(Account, models.PROTECT, null=True, related_name="players")
    is_child = models.BooleanField(default=False)
    pupil_of = models.UUIDField(null=True, blank=True, help_text="The group that a child with no family belongs to.")
    display_name = models.TextField(blank=True)
    named_by = an_adult("Who typed the name of a child or a pupil.")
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
    vacation_year = models.PositiveSmallIntegerField(default=0, db_column="allowance_year")
    vacation_seconds_used = models.PositiveIntegerField(default=0)
    play_forced_moves = models.BooleanField(default=False)
    friends_may_watch = models.BooleanField(
        default=False, db_default=False, help_text="For a child, it follows the consent WATCHERS."
    )
    vouched = models.BooleanField(
        default=False, db_default=False, help_text="The studio says that this is an adult, in place of an address."
    )
    app_data = models.JSONField(null=True, blank=True, help_text="Only the studio's server writes it.")
    family_data = models.JSONField(null=True, blank=True, help_text="Like app_data, but their children get it too.")
    language_is_default = models.BooleanField(default=False, db_default=False, help_text="Nobody has chosen it yet.")
    time_zone_is_default = models.BooleanField(default=False, db_default=False, help_text="Nobody has chosen it yet.")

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


class Platform(StrEnum):
    """What an app runs on."""

    IOS = "IOS"
    ANDROID = "ANDROID"
    WEB = "WEB"


class Device(models.Model):
    """One sign-in of a player.

    Only the hash of its token is stored. Deleting the row revokes the token, and deletes its push address.
    """

    id = models.UUIDField(primary_key=True, default=uuid4, editable=False)
    player = models.ForeignKey(Player, models.CASCADE, related_name="devices")
    token_hash = models.CharField(max_length=64, unique=True, editable=False)
    app_version = models.CharField(max_length=40, blank=True)
    name = models.TextField(null=True, blank=True)
    platform = models.CharField(max_length=10, null=True, blank=True)
    installation = models.CharField(max_length=64, null=True, help_text="A digest of the app's installation id.")
    made_by = an_adult("The guardian who signed a child in.")
    server_key = a_server_key()
    created_at = models.DateTimeField()
    last_seen_at = models.DateTimeField(db_index=True)

    class Meta:
        indexes = [
            models.Index(fields=["server_key"], condition=models.Q(server_key__isnull=False), name="devices_by_key")
        ]

    def __str__(self) -> str:
        return f"Device {self.id}"


class EndedToken(models.Model):
    """A token that has been revoked. It names no player.

    An app gives up a token only on this evidence, and may come back after any time, so the row is kept for good.
    """

    device_id = models.UUIDField(primary_key=True)
    token_hash = models.CharField(max_length=64, db_index=True)
    reason = models.CharField(max_length=20, help_text="SIGNED_OUT, PLAYER_DELETED or PLAYER_MERGED.")


class Receipt(models.Model):
    """The stored answer to a write that had an idempotency key.

    Decrypting it needs the key and the caller's token, and neither is stored.
    """

    id = models.CharField(primary_key=True, max_length=64, help_text="A keyed hash of the token and the key.")
    request = models.CharField(max_length=64, help_text="A keyed hash of what was asked.")
    player = models.ForeignKey(Player, models.CASCADE, null=True, related_name="+")
    answer = models.BinaryField(default=b"", help_text="Encrypted. A token in it is left out.")
    salt = models.UUIDField(default=uuid4)
    ended_token = models.BooleanField(default=False, help_text="Whether the write revoked the token that sent it.")
    about = models.UUIDField(null=True, help_text="Another player whom the answer shows. Their deletion empties it.")
    expires_at = models.DateTimeField(db_index=True)

    class Meta:
        indexes = [models.Index(fields=["about"], condition=models.Q(about__isnull=False), name="receipts_about")]


class Departure(models.Model):
    """A deletion or a merge that is under way.

    The row is written when the player is blanked, and deleted once the last of their games has been handled.
    """

    player = models.OneToOneField(Player, models.CASCADE, primary_key=True, related_name="departure")
    heir = models.ForeignKey(Player, models.CASCADE, null=True, related_name="+", help_text="Who gets the games.")
    due_at = models.DateTimeField(db_index=True)
