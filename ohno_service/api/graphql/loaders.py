"""Batch loaders, which read a field for a whole list of games or players at once."""

from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from typing import Any, TypeVar
from uuid import UUID

from games.selectors.views import GameView
from players import contact
from players.accounts.models import Player
from players.accounts.selectors.actors import Actor
from players.accounts.selectors.profiles import PlayerView

T = TypeVar("T")


class Loaders:
    """Batches the reads of one operation.

    Execution is synchronous, so a list first registers its games with `expect`. The first `load` for any of those games
    then loads the field for all of them.
    """

    def __init__(self) -> None:
        self._lists: dict[int, Sequence[GameView]] = {}
        self._loaded: dict[Hashable, Any] = {}
        self._listed: set[int] = set()
        self._expected: set[UUID] = set()
        self._players: dict[UUID | None, dict[UUID, PlayerView]] = {}

    def expect(self, games: Sequence[GameView]) -> None:
        self._lists.update({id(game): games for game in games})
        self._listed.update(map(id, games))

    def is_listed(self, game: GameView) -> bool:
        return id(game) in self._listed

    def load(self, game: GameView, what: Hashable, load_all: Callable[[Sequence[GameView]], Mapping[UUID, T]]) -> T:
        """Return the field `what` for one game, and load it for all the games of its list at once.

        Results are shared between lists, so an alias causes no second read.
        """

        def key(each: GameView) -> Hashable:
            return what, each.id, each.version, each.my_seat, each.seen_version

        if key(game) not in self._loaded:
            wanted = [each for each in self._lists.get(id(game), [game]) if key(each) not in self._loaded]
            loaded = load_all(wanted)
            self._loaded.update({key(each): loaded[each.id] for each in wanted})
        found: T = self._loaded[key(game)]
        return found

    def expect_players(self, player_ids: Iterable[UUID | None]) -> None:
        self._expected.update(filter(None, player_ids))

    def player(self, player_id: UUID, reader: Actor, child_id: UUID | None) -> PlayerView:
        """Return a player as the reader sees them, in a row that is about this child of theirs or about none."""
        loaded = self._players.setdefault(child_id, {})
        if player_id not in loaded:
            found = Player.objects.filter(id__in={player_id, *self._expected})
            loaded.update(contact.visible_profiles(found, reader, child_id))
        return loaded[player_id]
