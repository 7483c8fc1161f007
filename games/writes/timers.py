"""A game's clock, and the one moment at which it next needs a look."""

from datetime import datetime, timedelta

from games.models import UNFINISHED, DueFor, Game, GameStatus, codec
from games.selectors.tables import Table
from ohno_service.base import pauses
from ohno_service.base.pauses import Pauses
from players.accounts.models import Player

LOBBY_LIFE = timedelta(days=14)
IDLE_LIFE = timedelta(days=90)
IDLE_WARNING = timedelta(days=7)
REMINDER_SHARE = 0.2

_NO_PAUSES = Pauses()
_NOTHING = timedelta()


def restart(table: Table, *, now: datetime) -> None:
    """Give the Caller a full clock."""
    game, person = table.game, table.calling_person
    _stop(game)
    if game.turn_seconds is None:
        game.expires_at = now + IDLE_LIFE
        game.remind_at = game.expires_at - IDLE_WARNING
    elif person:
        full, own = timedelta(seconds=game.turn_seconds), _pauses_of(person, game)
        game.deadline_cap = now + _longest(full) + _vacation_left(own, now)
        _run(game, own, full, remind=True, now=now)


def follow_pauses(table: Table, *, now: datetime) -> None:
    """Keep the time that is left, and run it through the Caller's new pauses.

    Moving one's quiet hours along with the clock would stop it for ever, so the deadline has a cap. Only
    vacation, which is rationed, and time that others give can raise that.
    """
    game, person = table.game, table.calling_person
    if not (person and game.deadline and game.deadline_cap and game.deadline > now):
        return
    old, new = _pauses(game), _pauses_of(person, game)
    game.deadline_cap += _vacation_left(new, now) - _vacation_left(old, now)
    _run(game, new, old.running_between(now, game.deadline), remind=game.remind_at is not None, now=now)


def may_be_behind(table: Table) -> bool:
    """Say whether the Caller has pauses that their clock was not worked out with."""
    own = _pauses_of(table.calling_person, table.game) if table.calling_person else _NO_PAUSES
    return bool(own.quiet_start or own.vacation_until) and own != _pauses(table.game)


def extend(game: Game, by: timedelta) -> None:
    """Add running time to the clock, and move the reminder with it."""
    if game.deadline and game.deadline_cap:
        own = _pauses(game)
        game.deadline = own.after_running(game.deadline, by)
        game.deadline_cap = max(game.deadline_cap + _longest(by), game.deadline)
        game.remind_at = game.remind_at and own.after_running(game.remind_at, by)


def remind_again(game: Game, *, now: datetime) -> None:
    """Set a new reminder after a gift of time. It is never very soon, or small gifts would be a way to pester."""
    left, warning = time_left(game, now), timedelta(seconds=(game.turn_seconds or 0) * REMINDER_SHARE)
    if game.remind_at is None and left >= warning / 2:
        game.remind_at = _pauses(game).after_running(now, max(left - warning, left / 2))


def time_left(game: Game, now: datetime) -> timedelta:
    return _pauses(game).running_between(now, game.deadline) if game.deadline else _NOTHING


def is_timing_out(game: Game, now: datetime) -> bool:
    """Say whether the clock has begun to play this turn, and so plays the rest of it."""
    return game.missed_turn == game.turns and game.deadline is not None and game.deadline <= now


def reschedule(table: Table, *, move_is_ready: bool, now: datetime) -> None:
    game = table.game
    if game.status not in UNFINISHED:
        _stop(game)
        game.due_at, game.due_for = None, ""
        return
    if game.status == GameStatus.WAITING:
        game.remind_at = min((seat.bots_at for seat in table.seats if seat.bots_at), default=None)
    bot_to_move = game.status == GameStatus.ACTIVE and table.calling_person is None
    if bot_to_move and game.turn_seconds is not None:
        _stop(game)
    if bot_to_move or move_is_ready:
        game.due_at, game.due_for = now, DueFor.BOT.value
    else:
        game.due_at, game.due_for = next_alarm(game), DueFor.CLOCK.value


def next_alarm(game: Game) -> datetime:
    return min(at for at in (game.remind_at, game.deadline, game.expires_at) if at)


def _run(game: Game, own: Pauses, left: timedelta, *, remind: bool, now: datetime) -> None:
    assert game.turn_seconds and game.deadline_cap
    pausing = own.quiet_start is not None or _vacation_left(own, now) > _NOTHING
    game.pauses = codec.PAUSES.dump(own) if pausing else None
    game.deadline = min(own.after_running(now, left), game.deadline_cap)
    warning = timedelta(seconds=game.turn_seconds * REMINDER_SHARE)
    remind_at = min(own.after_running(now, max(left - warning, _NOTHING)), game.deadline - warning)
    game.remind_at = remind_at if remind else None


def _stop(game: Game) -> None:
    game.deadline = game.deadline_cap = game.pauses = game.remind_at = game.expires_at = None


def _pauses_of(person: Player, game: Game) -> Pauses:
    return person.pauses if game.pauses_allowed else _NO_PAUSES


def _pauses(game: Game) -> Pauses:
    return codec.PAUSES.load(game.pauses) if game.pauses else _NO_PAUSES


def _vacation_left(own: Pauses, now: datetime) -> timedelta:
    return max((own.vacation_until or now) - now, _NOTHING)


def _longest(running: timedelta) -> timedelta:
    """Return how long this much running time can take with fixed quiet hours, and a day to spare for one change."""
    return running * (pauses.DAY / (pauses.DAY - pauses.MAX_QUIET)) + pauses.DAY
