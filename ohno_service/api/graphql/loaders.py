"""Loading one field for a whole list of games at once."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from typing import Any, TypeVar
from uuid import UUID

from games.selectors.views import GameView

T = TypeVar("T")


class Loaders:
    """Execution is synchronous, so a list names its games up front, and the first to be asked loads for all."""

    def __init__(self) -> None:
        self._lists: dict[int, Sequence[GameView]] = {}
        self._loaded: dict[tuple[int, Hashable], Mapping[UUID, Any]] = {}

    def expect(self, games: Sequence[GameView]) -> None:
        self._lists.update({id(game): games for game in games})

    def load(self, game: GameView, what: Hashable, load_all: Callable[[Sequence[GameView]], Mapping[UUID, T]]) -> T:
        games = self._lists.setdefault(id(game), [game])
        if (id(games), what) not in self._loaded:
            self._loaded[id(games), what] = load_all(games)
        found: T = self._loaded[id(games), what][game.id]
        return found
