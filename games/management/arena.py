"""Playing many seeded games between bots in several processes, and adding up the results."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, field
from functools import partial
from multiprocessing import get_context
from random import Random
from time import perf_counter

from games.bots import baselines, hints, levels, selfplay
from games.bots.by_post import Habit, Visitor
from games.engine import views
from games.engine.events import Event, TurnStarted
from games.engine.moves import Move
from games.engine.rules import Rules
from games.engine.views import View

PLAYERS: dict[str, levels.Strategy] = {
    **{level.lower(): strategy for level, strategy in levels.LEVELS.items()},
    "hinted": lambda view, seen, random: hints.hint(view, seen, random).move,
    "random": baselines.play_random,
    "tidy": baselines.play_tidy,
    "memory": baselines.play_memory,
}
_Z_95 = 1.96
_GAMES_PER_JOB = 20


@dataclass(frozen=True, slots=True)
class Match:
    players: tuple[str, ...]
    games: int
    seed: int
    rules: Rules
    plan_length: int = 3


@dataclass(slots=True)
class Tally:
    """One player's results."""

    games: int = 0
    wins: int = 0
    microseconds: Counter[int] = field(default_factory=Counter)
    """How many moves took each length of time."""
    visits: int = 0
    """How often a game waited a day for them."""
    turns: Counter[int] = field(default_factory=Counter)
    """How many of their games took each number of turns, counting every seat's."""
    largest_hands: Counter[int] = field(default_factory=Counter)
    """How many of their games had each size of largest hand, at any seat."""

    def add(self, other: "Tally") -> None:
        self.games += other.games
        self.wins += other.wins
        self.visits += other.visits
        self.microseconds.update(other.microseconds)
        self.turns.update(other.turns)
        self.largest_hands.update(other.largest_hands)

    def interval(self) -> tuple[float, float]:
        """Return the 95% Wilson score interval of the win rate."""
        centre = self.wins + _Z_95**2 / 2
        spread = _Z_95 * math.sqrt(self.wins * (self.games - self.wins) / self.games + _Z_95**2 / 4)
        return max(0.0, centre - spread) / (self.games + _Z_95**2), (centre + spread) / (self.games + _Z_95**2)

    def milliseconds(self, quantile: float) -> float:
        return value_at(quantile, self.microseconds) / 1000


def value_at(quantile: float, counts: Counter[int]) -> int:
    """Return a quantile of the values that were counted, or 0 if there were none."""
    left = quantile * counts.total()
    for value, count in sorted(counts.items()):
        left -= count
        if left <= 0:
            return value
    return 0


def play(match: Match, processes: int) -> Iterator[list[Tally]]:
    """Play the match, and yield a tally for each player after each game. Wins do not depend on `processes`."""
    one_game = partial(_play_game, match)
    if processes == 1:
        yield from map(one_game, range(match.games))
        return
    # The progress bar has a thread, which makes forking unsafe.
    pool = ProcessPoolExecutor(processes, get_context("spawn"))
    try:
        yield from pool.map(one_game, range(match.games), chunksize=_GAMES_PER_JOB)
    finally:
        pool.shutdown(cancel_futures=True)


def _play_game(match: Match, number: int) -> list[Tally]:
    """Play one game and return a tally for each player. The players move round by one seat each game."""
    seats = len(match.players)
    tallies = [Tally(games=1) for _ in range(seats)]
    seated = [(seat + number) % seats for seat in range(seats)]
    playing = [_player(match.players[player], match.plan_length) for player in seated]
    strategies = [_timed(strategy, tallies[player]) for strategy, player in zip(playing, seated, strict=True)]
    visitors = {seat: each for seat, each in enumerate(playing) if isinstance(each, Visitor)}
    history: list[Event] = []
    caller: int | None = 0
    largest_hand = 0
    for last in selfplay.play(strategies, match.rules, Random(f"{match.seed}:{number}")):
        history += last.events
        largest_hand = max(largest_hand, *map(len, last.state.hands))
        if caller is not None and caller in visitors and last.state.caller not in (caller, None):
            visitors[caller].end_turn(views.view(last.state, caller), views.seen_by(history, caller))
        caller = last.state.caller
    for seat, visitor in visitors.items():
        tallies[seated[seat]].visits = visitor.visits
    turns = sum(isinstance(event, TurnStarted) for event in history)
    for tally in tallies:
        tally.turns[turns] = tally.largest_hands[largest_hand] = 1
    assert last.state.result
    tallies[seated[last.state.result.winner_seat]].wins = 1
    return tallies


def _player(name: str, plan_length: int) -> levels.Strategy:
    """Return the strategy for a name such as "memory", or "memory:sure" for a player who looks in once a day."""
    live, _, habit = name.partition(":")
    return Visitor(PLAYERS[live], Habit(habit), plan_length) if habit else PLAYERS[live]


def _timed(strategy: levels.Strategy, tally: Tally) -> levels.Strategy:
    def choose(view: View, seen: Sequence[Event], random: Random) -> Move:
        started = perf_counter()
        move = strategy(view, seen, random)
        tally.microseconds[round((perf_counter() - started) * 1e6)] += 1
        return move

    return choose
