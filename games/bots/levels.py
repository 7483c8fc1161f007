"""Which way of playing each bot level uses."""

from collections.abc import Callable, Sequence
from random import Random

from games.bots import baselines, easy, expert
from games.engine.events import BotLevel, Event
from games.engine.moves import Move
from games.engine.views import View

Strategy = Callable[[View, Sequence[Event], Random], Move]

LEVELS: dict[BotLevel, Strategy] = {
    BotLevel.EASY: easy.play_easy,
    BotLevel.NORMAL: baselines.play_memory,
    BotLevel.EXPERT: expert.play_expert,
}


def choose(level: BotLevel, view: View, seen: Sequence[Event], random: Random) -> Move:
    return LEVELS[level](view, seen, random)
