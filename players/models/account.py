"""The accounts with which players and staff sign in."""

from typing import Any, ClassVar
from uuid import uuid4

from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.contrib.auth.models import PermissionsMixin
from django.db import models
from django.utils import timezone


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
