"""Reading a game's log, from its rows or from its archive.

Every read of a log goes through here. The results still hold every secret.
"""

from collections.abc import Mapping, Sequence
from typing import Any
from uuid import UUID

from pydantic_core import from_json

from games.models import Action, Archive, Game, PlayedBy, archive
from ohno_service.base import budget
from ohno_service.base.db import sql

_PRICE_OF_AN_ACTION = 5
_ACTION = sql.Columns(Action, "a")
_SPAN = "(a.game_id = %s AND a.number > %s AND a.number <= %s)"
_EVENTS = f"SELECT a.events FROM games_action a WHERE {_SPAN} ORDER BY a.number"


def actions(spans: Mapping[UUID, tuple[int, int]]) -> dict[UUID, list[Action]]:
    """Return each game's actions in order. A span `(after, last)` selects those with `after < number <= last`.

    Rows are read before archives. Packing swaps the rows for the archive in one transaction, so if the rows are gone,
    the archive is there.
    """
    found: dict[UUID, list[Action]] = {game_id: [] for game_id in spans}
    wanted = {game_id: span for game_id, span in spans.items() if span[0] < span[1]}
    if not wanted:
        return found
    budget.spend(_PRICE_OF_AN_ACTION * sum(last - after for after, last in wanted.values()))
    db = sql.database()
    statement = f"SELECT {_ACTION.sql} FROM games_action a WHERE {' OR '.join([_SPAN] * len(wanted))} ORDER BY a.number"
    for row in sql.run(db, statement, [value for game_id, span in wanted.items() for value in (game_id.hex, *span)]):
        action = _ACTION.read(db, row)
        found[action.game_id].append(action)
    if missing := [game_id for game_id in wanted if not found[game_id]]:
        for game_id, packed in Archive.objects.filter(game_id__in=missing).values_list("game_id", "log"):
            log = archive.unpack(game_id, bytes(packed))
            found[game_id] = log[slice(*wanted[game_id])]
            budget.spend(_PRICE_OF_AN_ACTION * (len(log) - len(found[game_id])))
    return found


def of_game(game_id: UUID, after: int, last: int) -> list[Action]:
    return actions({game_id: (after, last)})[game_id]


def seats_that_moved(games: Sequence[Game]) -> dict[UUID, set[int]]:
    """Return, for each game, the seats at which the player made a move, in person or by a plan."""
    logs = actions({game.id: (0, game.version) for game in games})
    own = (PlayedBy.PLAYER, PlayedBy.PLAN)
    return {
        key: {each.seat for each in log if each.move and each.by in own and each.seat is not None}
        for key, log in logs.items()
    }


def events(game_id: UUID, last: int) -> list[Any]:
    """Return the stored events of the actions up to number `last`, in order.

    It reads only that column, because bots ask for the events at each turn and need no other.
    """
    rows = sql.run(sql.database(), _EVENTS, [game_id.hex, 0, last])
    if not rows:
        return [event for action in of_game(game_id, 0, last) for event in action.events]
    budget.spend(_PRICE_OF_AN_ACTION * last)
    return [event for (text,) in rows for event in from_json(text)]
