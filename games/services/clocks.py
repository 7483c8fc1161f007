"""Changes to a running clock. None of them is an action, so none makes a move stale."""

from datetime import datetime, timedelta
from uuid import UUID

from django.conf import settings
from django.db import transaction
from django.db.models import F

from games.models import Game, Seat
from games.selectors import lists, pending, tables, views
from games.selectors.tables import Table
from games.selectors.views import GameView
from games.services import absences, changes, locks, setups, timers
from ohno_service.base import errors, followups, wake
from ohno_service.base.reasons import Reason
from players.selectors.actors import Actor

_GAMES_AT_ONCE = 25
MAX_TIME_LEFT = timedelta(seconds=2 * setups.MAX_TURN_SECONDS)


@transaction.atomic
def give_time(actor: Actor, game_id: str | UUID, seconds: int | None = None, *, now: datetime) -> GameView:
    """By default, one more full clock."""
    table, seat = locks.table_for(actor, game_id)
    absences.require_active(table)
    if seat.number == table.game.caller or not seat.person_is_playing:
        raise errors.Forbidden(
            "Only an opponent who is still playing may give the Caller more time.", reason=Reason.NOT_WAITING_FOR_THEM
        )
    add_time(table, (table.game.turn_seconds or 1) if seconds is None else seconds, now=now)
    return views.of_table(table, actor.player_id, now=now)


def add_time(table: Table, seconds: int, *, now: datetime) -> None:
    """On a locked table. After the deadline has passed, the time counts from now."""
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
    """For app makers' tests: the deadline is now."""
    if not settings.SANDBOX:
        raise errors.Forbidden("A turn can be expired only on a sandbox server.", reason=Reason.SANDBOX_ONLY)
    table, _ = locks.table_for(actor, game_id)
    absences.require_active(table)
    if table.game.deadline is None:
        raise errors.InvalidInput("No clock is running in this game.", reason=Reason.NO_CLOCK)
    table.game.deadline, table.game.remind_at = now, None
    changes.conclude(table, now=now)
    return table.game.id


@followups.after_the_write
def follow_player(player_id: UUID, *, renamed: bool = False, now: datetime) -> None:
    """Bring a player's games level with settings that have been committed.

    First every game is locked for a moment: a move that read the old settings may be making them Caller right now.
    """
    if renamed:
        show_again(player_id, now=now)
    with transaction.atomic():
        game_ids = locks.several(lists.unfinished_ids(player_id))
    seats = Seat.objects.filter(player_id=player_id, game__in=game_ids, game__caller=F("number"))
    calling = list(seats.values_list("game_id", flat=True))
    for start in range(0, len(calling), _GAMES_AT_ONCE):
        with transaction.atomic():
            for table in tables.load_many(locks.several(calling[start : start + _GAMES_AT_ONCE])):
                _follow(table, player_id, now)


@followups.after_the_write
@transaction.atomic
def show_again(player_id: UUID, *, now: datetime) -> None:
    """After a new name or picture: everyone at the player's tables gets the game again."""
    game_ids = locks.several(lists.unfinished_ids(player_id))
    Game.objects.filter(id__in=game_ids).update(updated_at=now, revision=F("revision") + 1)
    people = set(Seat.objects.filter(game__in=game_ids, player__isnull=False).values_list("player_id", flat=True))
    wake.after_commit(topics=[wake.topic("player", str(each)) for each in people])


def _follow(table: Table, player_id: UUID, now: datetime) -> None:
    game, person = table.game, table.calling_person
    if person is None or person.id != player_id:
        return
    shown, cap = (game.deadline, game.pauses), game.deadline_cap
    timers.follow_pauses(table, now=now)
    visible = shown != (game.deadline, game.pauses)
    if visible or cap != game.deadline_cap or pending.has_planned_move(table):
        changes.conclude(table, visible=visible, now=now)
