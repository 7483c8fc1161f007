"""`ohno staff`: add or change a member of the dashboard's staff."""

import sys
from argparse import BooleanOptionalAction
from getpass import getpass
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.db import transaction
from django.utils import timezone

from ohno_service.base.errors import InvalidInput
from ohno_service.dashboard import access, team
from ohno_service.management import startup
from ohno_service.staff.models import AuditEntry, Role
from players.accounts.models import Account


class Command(BaseCommand):
    help = "Add someone to the dashboard's staff, or change them. A password is asked for, or read from a pipe."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("username", nargs="?", help="Asked for if left out.")
        parser.add_argument("--role", type=str.lower, choices=[role.name.lower() for role in Role])
        parser.add_argument("--reveal-hands", action=BooleanOptionalAction, help="Whether they may see live hands.")
        parser.add_argument("--active", action=BooleanOptionalAction, help="Whether they may log in.")
        parser.add_argument("--new-password", action="store_true", help="Replace a forgotten password.")
        parser.add_argument("--reset-second-factor", action="store_true", help="For a lost phone and lost codes.")

    def handle(self, *args: Any, username: str | None, **options: Any) -> None:
        startup.prepare()
        try:
            username = username or input("Username: ")
            found = team.find(username)
            if not (found or options["role"]):
                raise CommandError("Nobody has that username. To add them, give --role viewer, support or admin.")
            password = _read_password() if options["new_password"] or not found else None
            account, role = _save(found, username, password, options)
        except InvalidInput as refusal:
            raise CommandError(refusal.detail) from None
        except (EOFError, KeyboardInterrupt):
            raise CommandError("Nothing was changed.") from None
        self.stdout.write(
            f"{account} has the {role.name.lower()} role. The dashboard is at {settings.PUBLIC_URL}/admin/"
        )
        if options["reveal_hands"] is not None:
            self.stdout.write(f"They {'may' if options['reveal_hands'] else 'may not'} see live hands.")
        if not (account.is_active if options["active"] is None else options["active"]):
            self.stdout.write("They are switched off, and cannot log in.")


def _read_password() -> str:
    if not sys.stdin.isatty():
        return sys.stdin.readline().rstrip("\r\n")
    while (password := getpass("Password, of 12 characters or more: ")) != getpass("Again: "):
        print("They differ.", file=sys.stderr)
    return password


@transaction.atomic
def _save(found: Account | None, username: str, password: str | None, options: dict[str, Any]) -> tuple[Account, Role]:
    account = found or team.add(username, password or "", Role.VIEWER)
    before = access.rights(account)
    role = Role[options["role"].upper()] if options["role"] else Role(before.role)
    flags = {
        "may_reveal_hands": before.may_reveal_hands if options["reveal_hands"] is None else options["reveal_hands"],
        "active": account.is_active if options["active"] is None else options["active"],
    }
    if found and password is not None:
        team.set_password(account, password)
    team.set_rights(account, role, **flags)
    if options["reset_second_factor"]:
        team.forget_second_factor(account)
    resets = {name: True for name in ("new_password", "reset_second_factor") if options[name]}
    details = {"staff": str(account.id), "role": role.label, **flags, **resets}
    AuditEntry.objects.create(at=timezone.now(), action="change_staff" if found else "add_staff", details=details)
    return account, role
