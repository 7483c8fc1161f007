"""Playing whole games between strategies, where each seat gets only what it may see."""

from collections.abc import Iterator, Sequence
from random import Random

from games.bots.levels import Strategy
from games.engine import deal, packs, turns, views
from games.engine.events import Event
from games.engine.rules import Rules, newest_version


def play(strategies: Sequence[Strategy], rules: Rules, random: Random) -> Iterator[turns.Step]:
    """Play a whole game, and yield the deal and then each move. The last step's state has the result."""
    seats, version = len(strategies), newest_version()
    step = deal.deal(deal.shuffle(random, packs.pack(seats, rules, version)), seats, rules, version)
    seen: list[list[Event]] = [[] for _ in strategies]
    yield step
    while (caller := step.state.caller) is not None:
        for seat, events in enumerate(seen):
            events += views.seen_by(step.events, seat)
        move = strategies[caller](views.view(step.state, caller), seen[caller], random)
        step = turns.apply(step.state, caller, move)
        yield step
