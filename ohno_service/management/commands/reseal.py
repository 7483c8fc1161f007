"""`ohno reseal`: encrypt stored secrets again with the current secret key."""

from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from ohno_service.management import rotation, startup


class Command(BaseCommand):
    help = "Encrypt again, with OHNO_SECRET_KEY, all that a key in OHNO_OLD_SECRET_KEYS has encrypted."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--key-is-lost", action="store_true", help="Go on with a new key, without the one before.")

    def handle(self, *args: Any, key_is_lost: bool, **options: Any) -> None:
        startup.prepare(key_is_lost=key_is_lost)
        self.stdout.write(f"Values encrypted again: {rotation.encrypt_again()}.")
        if left := rotation.count_under_other_keys():
            raise CommandError(f"Values that need a key which is not in OHNO_OLD_SECRET_KEYS: {left}.")
