"""The events about games that a studio's server is told of."""

from collections.abc import Sequence
from datetime import datetime
from typing import Any
from uuid import UUID

from games.models import Game, GameStatus, Seat, codec
from ohno_service.studio import events
from ohno_service.studio.events import EventType
from players.accounts.services.studio_events import ids_of


def started(game: Game, seats: Sequence[Seat], *, now: datetime) -> None:
    """Tell of a deal. Call it in the deal's transaction."""
    events.note(EventType.GAME_STARTED, lambda: _table(game, seats), at=now)


def ended(game_id: UUID, *, at: datetime) -> None:
    """Tell of a game's end. It is a consumer of GAME_ENDED, so a move pays nothing for it."""
    game = Game.objects.filter(id=game_id).first()
    if game is None:  # A lobby that retention has taken.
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
