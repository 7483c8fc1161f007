"""Recording the events about games that are sent to a studio's server."""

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
    events.note(EventType.GAME_STARTED, lambda: _table(game, seats), at=now)


def ended(game_id: UUID, *, at: datetime) -> None:
    """Record the event for a game that has finished or been cancelled.

    It runs in the background, as a consumer of `Fact.GAME_ENDED`, so it adds nothing to the cost of a move.
    """
    game = Game.objects.filter(id=game_id).first()
    if game is None:  # It was a lobby, and the retention job has deleted it.
        return
    seats = list(game.seats.order_by("number"))
    data = _table(game, seats)
    result = codec.RESULT.load(game.result)
    if game.status == GameStatus.FINISHED and result:
        for shown, seat, score in zip(data["seats"], seats, result.scores, strict=True):
            shown |= {"status": seat.status, "score": score}
        data |= {"winner_seat": result.winner_seat, "reason": result.end_reason}
        events.note(EventType.GAME_FINISHED, lambda: data, at=at)
    else:
        data |= {"started": game.dealt_at is not None, "reason": game.cancel_reason}
        events.note(EventType.GAME_CANCELLED, lambda: data, at=at)


def _table(game: Game, seats: Sequence[Seat]) -> dict[str, Any]:
    people = ids_of(seat.player_id for seat in seats)
    return {
        "game_id": game.id,
        "season_id": game.season_id,
        "seats": [
            {"seat": seat.number, **who, "bot": seat.bot or None} for seat, who in zip(seats, people, strict=True)
        ],
    }
