"""`ohno arena`: play bots against each other and print how they did."""

import os
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser
from tqdm import tqdm

from games.bots.by_post import Habit
from games.engine.rules import MAX_SEATS, MIN_SEATS, Rules
from games.management import arena
from games.play.advice import MAX_PLAN_MOVES

MOST_GAMES = 1_000_000
MOST_PROCESSES = 256


class Command(BaseCommand):
    help = "Play bot levels and baselines against each other. Needs no database."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "players",
            nargs="*",
            default=["expert", "memory"],
            help=f"One for each seat, from: {', '.join(arena.PLAYERS)}. Default: expert memory. "
            "Add :post for one who looks in once a day, :plan to leave a plan too, or :sure for sure moves first.",
        )
        parser.add_argument("--games", type=int, default=1000, help="How many games. Default: 1000.")
        parser.add_argument("--seed", type=int, default=0, help="The same seed gives the same games. Default: 0.")
        parser.add_argument("--processes", type=int, default=os.cpu_count() or 1, help="Default: one for each core.")
        parser.add_argument("--plan-length", type=int, default=3, help="For :plan and :sure. Default: 3.")
        parser.add_argument("--quick", action="store_true", help="Play the quick game.")
        parser.add_argument(
            "--chance-set-ends-turn", action="store_true", help="Play with the house rule any_set_plays_again off."
        )

    def handle(self, *args: Any, **options: Any) -> None:
        match = arena.Match(
            players=_players(options["players"]),
            games=_within("--games", options["games"], MOST_GAMES),
            seed=options["seed"],
            rules=Rules(any_set_plays_again=not options["chance_set_ends_turn"], quick=options["quick"]),
            plan_length=_within("--plan-length", options["plan_length"], MAX_PLAN_MOVES),
        )
        games = arena.play(match, _within("--processes", options["processes"], MOST_PROCESSES))
        totals = [arena.Tally() for _ in match.players]
        for tallies in tqdm(games, total=match.games, unit="game", leave=False, disable=None):
            for total, tally in zip(totals, tallies, strict=True):
                total.add(tally)
        self._report(match, totals)

    def _report(self, match: arena.Match, totals: list[arena.Tally]) -> None:
        turns, hand = (arena.value_at(0.5, counts) for counts in (totals[0].turns, totals[0].largest_hands))
        self.stdout.write(
            f"Games: {match.games}. Seed: {match.seed}. A fair share is {1 / len(totals):.1%}. "
            f"Median turns: {turns}. Median largest hand: {hand}."
        )
        wide = max(8, *map(len, match.players))
        self.stdout.write(
            f"{'player':<{wide}}{'wins':>8}{'rate':>8}{'95% interval':>17}{'median ms':>11}{'99th ms':>9}"
        )
        for name, total in zip(match.players, totals, strict=True):
            low, high = total.interval()
            self.stdout.write(
                f"{name:<{wide}}{total.wins:>8}{total.wins / total.games:>8.1%}{f'{low:.1%} to {high:.1%}':>17}"
                f"{total.milliseconds(0.5):>11.3f}{total.milliseconds(0.99):>9.3f}"
            )
        if visits := sum(total.visits for total in totals):
            self.stdout.write(f"Days a game: {visits / match.games:.1f}, at one for each wait for a player by post.")


def _players(typed: list[str]) -> tuple[str, ...]:
    names = tuple(name.strip().lower() for name in typed)
    if not MIN_SEATS <= len(names) <= MAX_SEATS:
        raise CommandError(f"Name {MIN_SEATS} to {MAX_SEATS} players, one for each seat.")
    for name in names:
        live, colon, habit = name.partition(":")
        if colon and habit not in list(Habit):
            raise CommandError(f"There is no habit {habit!r}. Choose from: {', '.join(Habit)}.")
        if live not in arena.PLAYERS:
            raise CommandError(f"There is no player {name!r}. Choose from: {', '.join(arena.PLAYERS)}.")
    return names


def _within(option: str, value: int, most: int) -> int:
    if not 1 <= value <= most:
        raise CommandError(f"{option} must be from 1 to {most}.")
    return value
