"""`ohno demo`: fill the database with made-up families and games."""

import logging
from random import Random
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.utils import timezone
from tqdm import tqdm

from ohno_service.management import startup
from ohno_service.management.sample import groups, weeks
from players.families import services as families
from players.notifications.delivery import outbox

MOST_GAMES = 100_000


class Command(BaseCommand):
    help = "Add a month of made-up families, groups and games, so that the dashboard has something to show."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("games", nargs="?", type=int, default=100, help="How many games (default: 100).")
        parser.add_argument("--force", action="store_true", help="Even on a public deployment.")

    def handle(self, *args: Any, games: int, force: bool, **options: Any) -> None:
        if not 1 <= games <= MOST_GAMES:
            raise CommandError(f"The number of games must be from 1 to {MOST_GAMES}.")
        if settings.HTTPS and not force:
            raise CommandError("OHNO_PUBLIC_URL looks public, and demo games stay for good. To go on, add --force.")
        startup.prepare()
        outbox.logger.setLevel(logging.ERROR)  # Its failures are made up.
        for _ in tqdm(weeks.fill(games, Random(), now=timezone.now()), total=games, unit="game", mininterval=1):
            pass
        with weeks.all_at_once():
            now = timezone.now()
            organisers = groups.found_league(Random(), now=now), groups.found_class(Random(), now=now)
            codes = [families.create_own_pairing_code(each, now=now).code for each in organisers]
        self.stdout.write(f"Added {games} games, a league and a class. See them at {settings.PUBLIC_URL}/admin/")
        self.stdout.write(
            f"For 15 minutes, these pairing codes sign in to the web app: {codes[0]} as the league's organiser, "
            f"and {codes[1]} as the teacher."
        )
