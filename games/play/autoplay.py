"""The sweeps that advance games with no request: bots' moves, plans, timeouts, reminders and expiries."""

from datetime import datetime, timedelta
from functools import partial
from random import Random
from uuid import UUID

from django.db import transaction
from django.db.models import F, Q

from games.bots import levels
from games.engine import views
from games.engine.events import BotLevel, CancelReason
from games.engine.moves import Move
from games.lobby import inviting
from games.models import UNFINISHED, DueFor, Game, GameStatus, PlayedBy
from games.play import clocks, outages, propagation, services
from games.selectors import pending, tables
from games.selectors import views as game_views
from games.selectors.tables import Table
from games.selectors.views import GameView
from games.writes import announce, changes, locks, store, timers
from ohno_service.base.errors import GameNotActive, NotFound, StaleVersion
from ohno_service.base.jobs import followups, sweeps
from ohno_service.base.jobs.due import Due
from ohno_service.base.models import Fact
from players.accounts.selectors.actors import Actor
from players.notifications import inbox
from players.notifications.kinds import NotificationKind
from players.notifications.models import Notification

BATCH_SIZE = 20
# A claim only keeps two workers from doing the same work. If one dies, its games wait this long.
CLAIM = timedelta(seconds=3)
STAND_IN = BotLevel.NORMAL
DUE = {
    each: Due("games_game", "due_at", f"due_for = '{each}' AND (held_until IS NULL OR held_until <= %s)")
    for each in DueFor
}


def sweep_clocks(*, now: datetime) -> int:
    return advance_due_games(DueFor.CLOCK, now=now) if outages.note_sweep(now=now) else 0


def sweep_bots(*, now: datetime) -> int:
    return advance_due_games(DueFor.BOT, now=now)


def advance_due_games(due_for: DueFor, *, now: datetime) -> int:
    """Give a batch of due games their next automatic step. Safe to run many times at once."""

    def hold(game_id: UUID) -> None:
        Game.objects.filter(id=game_id).update(held_until=now + sweeps.RETRY_DELAY, failures=F("failures") + 1)

    return sweeps.each("advance game", _claim(due_for, now), partial(advance, now=now), on_failure=hold, now=now)


def expire_turn(actor: Actor, game_id: str | UUID, *, now: datetime) -> GameView:
    """Run out the Caller's clock, have their turn played, and return the game. It works only in a sandbox."""
    transaction.on_commit(partial(advance, clocks.expire_turn(actor, game_id, now=now), now=now))
    return game_views.game(actor, game_id, now=now)


def advance(game_id: UUID, *, now: datetime) -> None:
    """Play one automatic move, or the whole rest of a turn that has run out. Moves are chosen outside the lock."""
    try:
        table = _with_every_pause(tables.load(game_id), now)
        command = _next_move(table, now)
        if command is None:
            _ring_alarms(game_id, now)
        while command:
            before, (table, _) = table, services.submit(command, now=now)
            pending.carry_seen(before, table)
            command = _next_move(table, now) if timers.is_timing_out(table.game, now) else None
    except (StaleVersion, GameNotActive, NotFound):
        return  # Someone got there first, and their write set a new due time.


def _with_every_pause(table: Table, now: datetime) -> Table:
    """Return the table with the Caller's latest quiet hours and vacation applied to its clock.

    A follow-up normally applies them. If it has not run yet, a player who set a pause in time would lose the turn.
    """
    person = table.calling_person
    since = (
        person and timers.may_be_behind(table) and followups.unfinished_since(Fact.CLOCK_SETTINGS_CHANGED, person.id)
    )
    if not since:
        return table
    with transaction.atomic():
        propagation.follow_clock(locks.table(table.game.id), since=since, now=now)
    return tables.load(table.game.id)


def _claim(due_for: DueFor, now: datetime) -> list[UUID]:
    if not DUE[due_for].exists(now):
        return []
    due = Game.objects.filter(Q(held_until=None) | Q(held_until__lte=now), due_for=due_for.value, due_at__lte=now)
    with transaction.atomic():
        free = due.select_for_update(no_key=True, skip_locked=True, of=("self",)).order_by("due_at")
        game_ids = list(free.values_list("id", flat=True)[:BATCH_SIZE])
        Game.objects.filter(id__in=game_ids).update(held_until=now + CLAIM)
    return game_ids


def _next_move(table: Table, now: datetime) -> services.Command | None:
    game = table.game
    if game.status != GameStatus.ACTIVE or game.caller is None:
        return None
    if table.calling_person is None:
        level = table.seats[game.caller].level or STAND_IN
        return services.Command(game.id, _choose(table, game.caller, level), game.version, PlayedBy.BOT)
    if not timers.is_timing_out(game, now) and (planned := pending.planned_move(table)[0]):
        return services.Command(game.id, planned, game.version, PlayedBy.PLAN)
    if game.deadline and game.deadline <= now:
        return services.Command(game.id, _choose(table, game.caller, STAND_IN), game.version, PlayedBy.TIMEOUT)
    return None


def _choose(table: Table, seat: int, level: BotLevel) -> Move:
    seen = pending.seen_by_caller(table)
    return levels.choose(level, views.view(table.state, seat), seen, Random())


@transaction.atomic
def _ring_alarms(game_id: UUID, now: datetime) -> None:
    """Send a game's reminder, expire it, or review its lobby, whichever is due.

    The times are checked again under the lock, because a move may have reset them.
    """
    table = locks.table(game_id)
    game, told, seats = table.game, [], table.game.seat_count
    if game.status not in UNFINISHED:
        return
    unwarned = game.status == GameStatus.ACTIVE and game.remind_at is not None
    if game.expires_at and game.expires_at <= now and not unwarned:
        store.append(table, PlayedBy.SYSTEM, [store.cancel(table, CancelReason.EXPIRED, now=now)], now=now)
    elif game.status == GameStatus.WAITING:
        inviting.review(table, now=now)
    elif game.remind_at and game.remind_at <= now and game.caller is not None:
        game.remind_at = None
        if game.expires_at:
            game.expires_at = max(game.expires_at, now + timers.IDLE_WARNING - timedelta(hours=1))
            playing = [seat for seat in table.seats if seat.person_is_playing]
            told = announce.entries(table, NotificationKind.GAME_EXPIRING, playing, now=now)
        else:
            told = announce.entries(table, NotificationKind.TURN_REMINDER, [table.seats[game.caller]], now=now)
            # If time was added, this move has already had a reminder. Delete it, so that the new one is no duplicate.
            inbox.erase(
                Notification.objects.filter(game_id=game.id, kind=NotificationKind.TURN_REMINDER, turn=game.moves)
            )
    changes.conclude(table, tell=told, visible=bool(told and game.expires_at) or game.seat_count != seats, now=now)
