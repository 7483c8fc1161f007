"""`ohno server_key`: make or revoke a key to the server API."""

from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.db import transaction
from django.utils import timezone

from ohno_service.base import text
from ohno_service.base.errors import InvalidInput
from ohno_service.management import startup
from ohno_service.staff.models import AuditEntry
from ohno_service.studio.services import keys


class Command(BaseCommand):
    help = "Print a new key for a studio's own server. It is shown only this once."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("name", help="What the dashboard and the audit log call it.")
        parser.add_argument("--revoke", action="store_true", help="Revoke every key of this name instead.")

    def handle(self, *args: Any, name: str, revoke: bool, **options: Any) -> None:
        startup.prepare()
        try:
            name = text.clean_name(name, "The name")
        except InvalidInput as refusal:
            raise CommandError(refusal.detail) from None
        self.stdout.write(_revoke(name) if revoke else _create(name))


@transaction.atomic
def _create(name: str) -> str:
    key, secret = keys.create(name, now=timezone.now())
    AuditEntry.objects.create(at=key.created_at, action="make_server_key", details={"key": key.name})
    return secret


@transaction.atomic
def _revoke(name: str) -> str:
    now, live = timezone.now(), list(keys.live())
    named = [key for key in live if key.name.casefold() == name.casefold()]
    if not named:
        raise CommandError(f"No key has that name. The keys are: {', '.join(key.name for key in live) or 'none'}.")
    for key in named:
        keys.revoke(key.id, now=now)
        AuditEntry.objects.create(at=now, action="revoke_server_key", details={"key": key.name})
    return f"Keys revoked: {len(named)}."
