"""Which way of playing each bot level uses."""

from collections.abc import Callable, Sequence
from random import Random

from games.bots import baselines
from games.engine.events import BotLevel, Event
from games.engine.moves import Move
from games.engine.views import View

Strategy = Callable[[View, Sequence[Event], Random], Move]

LEVELS: dict[BotLevel, Strategy] = {
    BotLevel.EASY: baselines.play_tidy,
    BotLevel.NORMAL: baselines.play_memory,
}


def choose(level: BotLevel, view: View, seen: Sequence[Event], random: Random) -> Move:
    return LEVELS[level](view, seen, random)
