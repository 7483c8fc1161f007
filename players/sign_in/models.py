"""What signing in stores: mailed codes, address moves, identities, nonces, Apple's grants and reviewers' codes."""

from enum import StrEnum
from uuid import uuid4

from django.db import models

from players.accounts.models import Account, Player, a_server_key


class Purpose(StrEnum):
    SIGN_IN = "SIGN_IN"
    CHANGE = "CHANGE"
    DELETE = "DELETE"
    CHANGED = "CHANGED"  # A notice to the old address, which carries no code.


class EmailCode(models.Model):
    """A one-time code, and its place in the mail queue.

    The code itself is not stored. It is derived from the row's id and the secret key.
    """

    id = models.UUIDField(primary_key=True, default=uuid4, editable=False)
    email = models.EmailField(db_index=True)
    purpose = models.CharField(max_length=10)
    language = models.CharField(max_length=35, default="en", db_default="en")
    asked_by = models.ForeignKey(Account, models.CASCADE, null=True, related_name="email_codes")
    tries = models.PositiveSmallIntegerField(default=0)
    send_at = models.DateTimeField(null=True, db_index=True, help_text="The next try to mail it. Null once it is sent.")
    expires_at = models.DateTimeField(db_index=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["email", "purpose"], name="one_code_per_address")]


class MoveEnd(models.TextChoices):
    """How the move of an address ended. Each label completes "The move ..."."""

    MOVED = "MOVED", "was completed by a sign-in at the new address"
    BY_LINK = "BY_LINK", "was stopped from the mail to the old address"
    BY_DEVICE = "BY_DEVICE", "was stopped on one of the family's devices"
    BY_STAFF = "BY_STAFF", "was called off by staff"
    OLD_USED = "OLD_USED", "was stopped by a sign-in with the old address"
    CHANGED = "CHANGED", "was dropped, because the account no longer had the old address"
    TAKEN = "TAKEN", "was dropped, because another account has the new address"
    LAPSED = "LAPSED", "lapsed, because it was not completed in time"


class AddressMove(models.Model):
    """Staff's move of an account to a new email address, for someone who has lost their mailbox.

    It changes only under the lock of the account's adult. Both addresses are cleared when it ends.
    """

    id = models.UUIDField(primary_key=True, default=uuid4, editable=False)
    player = models.ForeignKey(Player, models.CASCADE, related_name="+")
    old_email = models.EmailField(blank=True)
    new_email = models.EmailField(blank=True)
    created_at = models.DateTimeField()
    ready_at = models.DateTimeField(null=True, help_text="When the wait ends. Null until the notice has been mailed.")
    is_ready = models.BooleanField(default=False, help_text="Whether a worker has seen the wait end.")
    checked_at = models.DateTimeField(help_text="When a worker last looked at it. A long gap is an outage.")
    mail_at = models.DateTimeField(null=True, help_text="The next try of its mail. Null when none is owed.")
    notice_refused = models.BooleanField(default=False, help_text="Whether the old address was refused for good.")
    ended_at = models.DateTimeField(null=True)
    end = models.CharField(max_length=10, blank=True, help_text="A MoveEnd.")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=[name], condition=models.Q(ended_at=None), name=f"one_move_per_{name}")
            for name in ("player", "new_email")
        ]


class Provider(StrEnum):
    """Who vouches for an identity token."""

    APPLE = "APPLE"
    GOOGLE = "GOOGLE"


class Identity(models.Model):
    """An Apple or Google user, or one of the studio's own. Their name and address are never kept."""

    id = models.UUIDField(primary_key=True, default=uuid4, editable=False)
    account = models.ForeignKey(Account, models.CASCADE, related_name="identities")
    provider = models.CharField(max_length=10)
    subject = models.CharField(max_length=255)
    server_key = a_server_key()
    name_digest = models.CharField(max_length=64, null=True, help_text="Of the name that the studio last gave.")
    created_at = models.DateTimeField()

    class Meta:
        verbose_name_plural = "identities"
        constraints = [models.UniqueConstraint(fields=["provider", "subject"], name="one_account_per_identity")]


class Nonce(models.Model):
    """A one-time value that is given out before a sign-in with a provider, and used up by that sign-in."""

    digest = models.CharField(primary_key=True, max_length=64)
    expires_at = models.DateTimeField(db_index=True)


class AppleGrant(models.Model):
    """A grant from Sign in with Apple, which must be revoked when its account is deleted.

    A grant with no account is waiting to be revoked. Its code and token are encrypted.
    """

    id = models.UUIDField(primary_key=True, default=uuid4, editable=False)
    account = models.ForeignKey(Account, models.SET_NULL, null=True, related_name="apple_grants")
    client_id = models.CharField(max_length=255)
    authorization_code = models.TextField(blank=True, editable=False)
    redirect_uri = models.TextField(blank=True, default="", db_default="")
    refresh_token = models.TextField(blank=True, editable=False)
    due_at = models.DateTimeField(null=True, db_index=True, help_text="The next call to Apple, if one is needed.")
    tries = models.PositiveSmallIntegerField(default=0)


class ReviewCode(models.Model):
    """A code that opens a demo family any number of times. Revoking it deletes the row."""

    id = models.UUIDField(primary_key=True, default=uuid4, editable=False)
    digest = models.CharField(max_length=64, unique=True)
    parent = models.ForeignKey(
        Player, models.SET_NULL, null=True, related_name="+", help_text="Null once a reviewer has deleted the account."
    )
    created_at = models.DateTimeField()
    last_used_at = models.DateTimeField(null=True)
