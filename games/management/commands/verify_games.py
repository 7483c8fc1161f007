"""`ohno verify_games`: replay each game's log and compare it with the game's rows."""

from collections.abc import Iterator
from itertools import islice
from typing import Any
from uuid import UUID

from django.core.management.base import BaseCommand, CommandError, CommandParser
from tqdm import tqdm

from games.history import records
from games.models import Game
from games.selectors import tables

BATCH_SIZE = 200


class Command(BaseCommand):
    help = "Replay each game's log and compare it with the game's rows. Safe while the service runs."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("game_ids", nargs="*", type=UUID, help="The games to check. The default is all.")

    def handle(self, *args: Any, game_ids: list[UUID], **options: Any) -> None:
        games = Game.objects.filter(id__in=game_ids) if game_ids else Game.objects.all()
        found = list(games.values_list("id", flat=True))
        if missing := set(game_ids) - set(found):
            raise CommandError(f"There is no game {missing.pop()}.")
        if not found:
            raise CommandError("This database has no games. If it should have, check DATABASE_URL and OHNO_DATA_DIR.")
        faults = 0
        for game_id, fault in _faults(iter(tqdm(found, unit="game", disable=None, leave=False))):
            self.stderr.write(f"Game {game_id}: {fault}.")
            faults += 1
        if faults:
            raise CommandError(f"{faults} of {len(found)} games differ from their logs.")
        self.stdout.write(f"All {len(found)} games match their logs.")


def _faults(game_ids: Iterator[UUID]) -> Iterator[tuple[UUID, str]]:
    while batch := list(islice(game_ids, BATCH_SIZE)):
        loaded = tables.load_many(batch)
        for table, log in zip(loaded, records.logs_of(loaded), strict=True):
            if fault := records.find_fault(table, log):
                yield table.game.id, fault
