"""`ohno doctor`: check a deployment, and say what to fix."""

from typing import Any

from django.core.management.base import BaseCommand, CommandError
from django.utils import timezone

from ohno_service.management import checkup
from ohno_service.management.findings import Verdict


class Command(BaseCommand):
    help = "Check the database, Redis, the workers, mail, push and the public address, and say what to fix."
    requires_system_checks = []

    def handle(self, *args: Any, **options: Any) -> None:
        faults = 0
        for finding in checkup.findings(now=timezone.now()):
            self.stdout.write(f"{finding.verdict:<5} {finding.topic:<11} {finding.text}")
            faults += finding.verdict is Verdict.FIX
        if faults:
            raise CommandError(f"To fix: {faults}.")
        self.stdout.write("Nothing needs fixing.")
