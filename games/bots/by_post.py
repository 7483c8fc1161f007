"""A simulated player who visits their game once a day, for the arena."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from random import Random

from games.bots import planning
from games.bots.levels import Strategy
from games.engine.events import Event
from games.engine.moves import Move
from games.engine.views import View


class Habit(StrEnum):
    """The plan that a visitor leaves behind: none, the suggested plan, or that plan with sure moves first."""

    POST = "post"
    PLAN = "plan"
    SURE = "sure"


@dataclass(slots=True)
class Visitor:
    """The strategy, for one game, of a player who looks in once a day.

    When their plan has no move, the game waits a day, and they play that turn out.
    """

    live: Strategy
    habit: Habit
    plan_length: int
    visits: int = 0
    _plan: planning.Plan = ()
    _present: bool = False

    def __call__(self, view: View, seen: Sequence[Event], random: Random) -> Move:
        if not self._present:
            move, self._plan = planning.next_move(
                view, self._plan, (lambda: seen) if self.habit is Habit.SURE else None
            )
            if move:
                return move
            self._present, self.visits = True, self.visits + 1
        return self.live(view, seen, random)

    def end_turn(self, view: View, seen: Sequence[Event]) -> None:
        if self._present and self.habit is not Habit.POST:
            self._plan = planning.suggest(view, seen, self.plan_length)
        self._present = False
