"""The games of a season: dealing one with no lobby, having bots finish it, and calling it off."""

from collections.abc import Sequence
from datetime import datetime
from uuid import UUID

from django.db import transaction

from games.engine.events import CancelReason, SeatStatus
from games.engine.rules import MIN_SEATS, Rules
from games.lobby import inviting, seating
from games.lobby import services as lobby
from games.lobby.setups import Setup
from games.models import GameStatus, PlayedBy, Seat
from games.models.origins import Origin
from games.play import repairs
from games.writes import changes, locks, store
from players.accounts.models import Player


def deal(
    people: Sequence[Player], season_id: UUID, group_id: UUID, turn_seconds: int | None, rules: Rules, *, now: datetime
) -> UUID:
    """Create and deal a season's game with the people seated in this order, and return its id.

    The caller must have locked the players and checked that they may meet. A person who is alone gets a bot.
    """
    bots = (inviting.MATCH_BOT,) * (MIN_SEATS - len(people))
    setup = Setup(len(people) + len(bots), turn_seconds, bots, rules)
    table = lobby.open_table(setup, people[0], origin=Origin.SEASON, season_id=season_id, group_id=group_id, now=now)
    for player in people[1:]:
        seating.seat_person(table, player, now=now)
    seating.deal_cards(table, list(table.seats), PlayedBy.SYSTEM, now=now)
    changes.conclude(table, now=now)
    return table.game.id


@transaction.atomic
def play_out(game_id: UUID, *, now: datetime) -> None:
    """Have bots play the rest of a game. Each seat keeps its status, so nobody counts as away."""
    table = locks.table(game_id)
    if table.game.status == GameStatus.ACTIVE:
        table.game.bots_finish = True
        changes.conclude(table, now=now)


@transaction.atomic
def call_off(game_id: UUID, *, now: datetime) -> None:
    table = locks.table(game_id)
    if table.game.status == GameStatus.ACTIVE:
        store.append(table, PlayedBy.SYSTEM, [store.cancel(table, CancelReason.CALLED_OFF, now=now)], now=now)
        changes.conclude(table, now=now)


def withdraw(player_id: UUID, group_id: UUID, *, now: datetime) -> None:
    """Resign a player from a group's running games."""
    for game_id in played_by(player_id, group_id):
        repairs.withdraw_player(game_id, player_id, now=now)


def played_by(player_id: UUID, group_id: UUID) -> list[UUID]:
    """Return the ids of a group's running games from which this player has not resigned."""
    seats = Seat.objects.filter(player=player_id, game__group_id=group_id, game__ended_at=None)
    return list(seats.exclude(status=SeatStatus.RESIGNED.value).order_by("game").values_list("game", flat=True))
