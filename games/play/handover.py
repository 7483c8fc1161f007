"""Giving a merged guest's seat to their heir, the player whom they were merged into."""

from datetime import datetime
from uuid import UUID

from django.db import transaction

from games.lobby import inviting
from games.models import Game, Seat
from games.play import repairs
from games.selectors.tables import Table
from games.writes import changes, locks, timers
from players.accounts.models import Player
from players.accounts.services import locks as player_locks


@transaction.atomic
def hand_over(game_id: UUID, guest_id: UUID, heir_id: UUID, *, now: datetime) -> None:
    """Give a guest's seat in one game to their heir. It is safe to repeat.

    Nobody may see two hands, so if both already sit at the table, the guest leaves or resigns instead.
    """
    heir = player_locks.players(heir_id).get(heir_id)
    table = locks.table(game_id)
    seat = table.find_seat(guest_id)
    if seat is None:
        return
    if heir and table.game.host_id == guest_id:
        _make_host(table.game, heir)
    if heir and table.find_seat(heir_id) is None:
        _reseat(table, seat, heir, now)
        inviting.review(table, now=now)
        changes.conclude(table, now=now)
    else:
        repairs.withdraw_player(game_id, guest_id, now=now)


def _make_host(game: Game, heir: Player) -> None:
    if game.create_key and Game.objects.filter(host=heir, create_key=game.create_key).exists():
        game.create_key = None
    game.host = heir
    game.save(update_fields=["host", "create_key"])


def _reseat(table: Table, seat: Seat, heir: Player, now: datetime) -> None:
    table.add_person(heir)
    seat.player = heir
    seat.save(update_fields=["player"])
    if table.game.caller == seat.number:
        timers.follow_pauses(table, now=now)
