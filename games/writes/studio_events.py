"""Recording the events about games that are sent to a studio's server."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import datetime
from typing import Any
from uuid import UUID

from games.models import Game, GameStatus, Seat, codec
from ohno_service.studio import events
from ohno_service.studio.events import EventType
from players.accounts.services.studio_events import ids_of


def started(game: Game, seats: Sequence[Seat], *, now: datetime) -> None:
    """Record the event for a deal. Call it in the deal's transaction."""
    events.note(EventType.GAME_STARTED, lambda: _table(game, seats, ids_of(each.player_id for each in seats)), at=now)


def ended(game_id: UUID, *, at: datetime) -> None:
    """Record the event for a game that has finished or been cancelled.

    It runs in the background, as a consumer of `Fact.GAME_ENDED`, so it adds nothing to the cost of a move. A lobby
    may have been deleted by then.
    """
    for kind, data in latest(list(Game.objects.filter(id=game_id))):
        events.note(kind, data.copy, at=at)


def latest(games: Sequence[Game]) -> list[tuple[EventType, dict[str, Any]]]:
    """Return the type and data of the newest event of each game, which must have been dealt or have ended."""
    rows = list(Seat.objects.filter(game__in=games).order_by("number"))
    seats, people = defaultdict(list), defaultdict(list)
    for seat, who in zip(rows, ids_of(each.player_id for each in rows), strict=True):
        seats[seat.game_id].append(seat)
        people[seat.game_id].append(who)
    return [_latest(game, seats[game.id], _table(game, seats[game.id], people[game.id])) for game in games]


def _latest(game: Game, seats: Sequence[Seat], data: dict[str, Any]) -> tuple[EventType, dict[str, Any]]:
    if game.status == GameStatus.ACTIVE:
        return EventType.GAME_STARTED, data
    if game.status == GameStatus.FINISHED and (result := codec.RESULT.load(game.result)):
        for shown, seat, score in zip(data["seats"], seats, result.scores, strict=True):
            shown |= {"status": seat.status, "score": score}
        return EventType.GAME_FINISHED, data | {"winner_seat": result.winner_seat, "reason": result.end_reason}
    return EventType.GAME_CANCELLED, data | {"started": game.dealt_at is not None, "reason": game.cancel_reason}


def _table(game: Game, seats: Sequence[Seat], people: Sequence[dict[str, Any]]) -> dict[str, Any]:
    return {
        "game_id": game.id,
        "season_id": game.season_id,
        "quick": codec.RULES.load(game.rules).quick,
        "seats": [
            {"seat": seat.number, **who, "bot": seat.bot or None} for seat, who in zip(seats, people, strict=True)
        ],
    }
