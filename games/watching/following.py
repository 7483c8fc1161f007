"""The new actions of one game, read once for all who watch it."""

from collections.abc import Sequence
from datetime import datetime
from functools import cache
from uuid import UUID

from games.selectors import log, tables
from games.watching import audiences, selectors
from games.watching.selectors import WatchedAction, WatchedGame
from ohno_service.base.errors import Refusal
from players.accounts.selectors.actors import Actor

Progress = tuple[list[WatchedAction], int]
"""The actions to send to a watcher, and the number of the last one that they then have."""


def read(game_id: UUID, watchers: Sequence[tuple[Actor, int]], *, now: datetime) -> list[Progress | Refusal]:
    """Return, for each watcher, the actions after the number given with them, or the reason why they may not watch."""
    found = selectors.load([game_id])
    if not found:
        raise tables.no_such_game()
    (table,) = found

    def see(watcher: Actor) -> WatchedGame:
        selectors.require_may_watch(watcher, table, now=now)
        return selectors.views_of(found, watcher)[0]

    games = audiences.show([watcher for watcher, _ in watchers], table.seated, table.game.group_id, see)
    by_identity = {id(each): each for each in games}
    actions: dict[int, list[log.ActionView]] = {}

    @cache
    def since(identity: int, after: int) -> Progress | Refusal:
        if isinstance(game := by_identity[identity], Refusal):
            return game
        try:
            actions[after] = actions.get(after) or selectors.actions(game, after)
        except Refusal as refusal:
            return refusal
        return [WatchedAction(game, each) for each in actions[after]], game.version

    return [since(id(game), after) for game, (_, after) in zip(games, watchers, strict=True)]
