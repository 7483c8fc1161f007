"""`ohno server_key`: make, retire or revoke a key to the server API."""

from dataclasses import asdict
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.db import transaction
from django.utils import timezone

from ohno_service.base import text
from ohno_service.base.errors import InvalidInput
from ohno_service.management import startup
from ohno_service.staff.models import AuditEntry
from ohno_service.studio.models import ServerKey
from ohno_service.studio.services import keys, revoking


class Command(BaseCommand):
    help = "Print a new key for a studio's own server. It is shown only this once."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "name",
            help="What the dashboard calls it. To stop one key of several, give its short id.",
        )
        instead = parser.add_mutually_exclusive_group()
        instead.add_argument("--retire", action="store_true", help="Stop this key, and keep its tokens and webhooks.")
        instead.add_argument(
            "--revoke", action="store_true", help="Stop every key of this name, and end their tokens and webhooks."
        )

    def handle(self, *args: Any, name: str, retire: bool, revoke: bool, **options: Any) -> None:
        startup.prepare()
        try:
            name = text.clean_name(name, "The name")
        except InvalidInput as refusal:
            raise CommandError(refusal.detail) from None
        self.stdout.write(_revoke(name) if revoke else _retire(name) if retire else _create(name))


@transaction.atomic
def _create(name: str) -> str:
    key, secret = keys.create(name, now=timezone.now())
    AuditEntry.objects.create(at=key.created_at, action="make_server_key", details={"key": key.label})
    return secret


@transaction.atomic
def _retire(name: str) -> str:
    now, (key, *others) = timezone.now(), _named(name, list(keys.live()))
    if others:
        raise CommandError(f"Several keys have that name, so give the id of one: {_labels([key, *others])}.")
    keys.retire(key.id, now=now)
    AuditEntry.objects.create(at=now, action="retire_server_key", details={"key": key.label})
    return f"Retired {key.label}. Its tokens and webhooks go on working, until you revoke it."


@transaction.atomic
def _revoke(name: str) -> str:
    now, lines = timezone.now(), []
    for key in _named(name, list(keys.revocable())):
        ended = revoking.revoke(key.id, now=now)
        AuditEntry.objects.create(at=now, action="revoke_server_key", details={"key": key.label, **asdict(ended)})
        lines += [f"Revoked {key.label}. These have ended with it:", *(f"  {line}" for line in ended.lines())]
    return "\n".join(lines)


def _named(name: str, among: list[ServerKey]) -> list[ServerKey]:
    if named := [
        key for key in among if name.casefold() in (key.name.casefold(), key.label.casefold(), key.id.hex[:8])
    ]:
        return named
    raise CommandError(f"No key has that name. The keys are: {_labels(among) or 'none'}.")


def _labels(some: list[ServerKey]) -> str:
    return ", ".join(key.label for key in some)
