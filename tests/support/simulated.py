"""Seeded whole games of every shape, for property tests of the engine and the bots."""

from dataclasses import dataclass
from functools import cache
from random import Random

from games.bots import baselines
from games.engine import deal, packs, replay, turns, views
from games.engine.events import Joined, SeatChanged, SeatStatus
from games.engine.rules import Rules, newest_version

MOST_MOVES = 500


@dataclass(frozen=True)
class Played:
    record: replay.Record
    steps: tuple[turns.Step, ...]

    def moments(self):
        """List each state of a game with the events up to it, including some that a lobby and an absence add."""
        history = (Joined("someone", None),)
        for step in self.steps:
            history += (*step.events, SeatChanged(0, SeatStatus.AWAY))
            yield step.state, history


def knowledge(state, history, seat):
    return views.view(state, seat), views.seen_by(history, seat)


@cache
def game(seed, quick=False):
    """Play a whole game. The seed picks the table size, the house rule, the strategy and whether anyone resigns."""
    random = Random(seed)
    seats, rules = 2 + seed % 4, Rules(any_set_plays_again=seed % 3 > 0, quick=quick)
    shuffled = deal.shuffle(random, packs.pack(seats, rules, newest_version()))
    strategy = random.choice([baselines.play_random, baselines.play_memory])
    steps = [deal.deal(shuffled, seats, rules, newest_version())]
    history, moves, resignations = list(steps[0].events), [], []
    while (state := steps[-1].state).result is None and len(moves) < MOST_MOVES:
        if seed % 5 == 0 and random.random() < 0.04:
            seat = random.choice(sorted(set(range(seats)) - state.resigned))
            resignations.append(replay.Resignation(seat, len(moves)))
            steps.append(turns.resign(state, seat))
        else:
            moves.append(strategy(views.view(state, state.caller), views.seen_by(history[-30:], state.caller), random))
            steps.append(turns.apply(state, state.caller, moves[-1]))
        history += steps[-1].events
    chance = (shuffled.salt, shuffled.deck, shuffled.tie_break_deck)
    return Played(
        replay.Record(seats, rules, newest_version(), *chance, tuple(moves), tuple(resignations)), tuple(steps)
    )


def games(count, quick=False):
    return [game(seed, quick) for seed in range(count)]


def full_and_quick(count):
    """Return this many full games, and then half as many quick ones."""
    return games(count) + games(count // 2, quick=True)
