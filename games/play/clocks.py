"""Changing a running clock.

These changes are not actions, so they leave the game's version alone and make no move stale.
"""

from datetime import datetime, timedelta
from uuid import UUID

from django.conf import settings
from django.db import transaction

from games.lobby import setups
from games.play import absences
from games.selectors import views
from games.selectors.tables import Table
from games.selectors.views import GameView
from games.writes import changes, locks, timers
from ohno_service.base import errors
from ohno_service.base.reasons import Reason
from players.accounts.selectors.actors import Actor

MAX_TIME_LEFT = timedelta(seconds=2 * setups.MAX_TURN_SECONDS)


@transaction.atomic
def give_time(actor: Actor, game_id: str | UUID, seconds: int | None = None, *, now: datetime) -> GameView:
    """Give the Caller more time, as their opponent. If `seconds` is None, give the game's time for one move."""
    table, seat = locks.table_for(actor, game_id)
    absences.require_active(table)
    if seat.number == table.game.caller or not seat.person_is_playing:
        raise errors.Forbidden(
            "Only an opponent who is still playing may give the Caller more time.", reason=Reason.NOT_WAITING_FOR_THEM
        )
    add_time(table, (table.game.turn_seconds or 1) if seconds is None else seconds, now=now)
    return views.of_table(table, actor.player_id, now=now)


def add_time(table: Table, seconds: int, *, now: datetime) -> None:
    """Add time to a locked table's clock. If the deadline has passed, the added time counts from now."""
    game = table.game
    if game.deadline is None:
        raise errors.InvalidInput("No clock is running in this game.", reason=Reason.NO_CLOCK)
    if not 1 <= seconds <= setups.MAX_TURN_SECONDS:
        raise errors.InvalidInput(f"seconds must be from 1 to {setups.MAX_TURN_SECONDS} (30 days).", field="seconds")
    if timers.time_left(game, now) + timedelta(seconds=seconds) > MAX_TIME_LEFT:
        raise errors.InvalidInput(
            f"A clock can hold at most {MAX_TIME_LEFT.days} days.",
            reason=Reason.CLOCK_FULL,
            field="seconds",
            params={"days": MAX_TIME_LEFT.days},
        )
    game.deadline = max(game.deadline, now)
    timers.extend(game, timedelta(seconds=seconds))
    timers.remind_again(game, now=now)
    changes.conclude(table, now=now)


@transaction.atomic
def expire_turn(actor: Actor, game_id: str | UUID, *, now: datetime) -> UUID:
    """Move a game's deadline to now, and return the game's id. It works only in a sandbox, for apps' tests."""
    if not settings.SANDBOX:
        raise errors.Forbidden("A turn can be expired only on a sandbox server.", reason=Reason.SANDBOX_ONLY)
    table, _ = locks.table_for(actor, game_id)
    absences.require_active(table)
    if table.game.deadline is None:
        raise errors.InvalidInput("No clock is running in this game.", reason=Reason.NO_CLOCK)
    table.game.deadline, table.game.remind_at = now, None
    changes.conclude(table, now=now)
    return table.game.id
