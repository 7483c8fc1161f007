"""Working out a game's deadline, its reminder, and the time at which it is next due."""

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
    """Recompute the deadline with the Caller's new pauses, keeping the running time that they have left.

    The deadline has a cap, or a player could stop their clock for ever by moving their quiet hours again and again.
    Only two things raise the cap: vacation, which is limited, and time that others give.
    """
    game, person = table.game, table.calling_person
    if not (person and game.deadline and game.deadline_cap and game.deadline > now):
        return
    old, new = _pauses(game), _pauses_of(person, game)
    game.deadline_cap += _vacation_left(new, now) - _vacation_left(old, now)
    _run(game, new, old.running_between(now, game.deadline), remind=game.remind_at is not None, now=now)


def may_be_behind(table: Table) -> bool:
    """Return whether the Caller has pauses that differ from those their deadline was computed with."""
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
    """Set a new reminder after time has been added, unless one is already set.

    It is never set for very soon, or an opponent could pester the Caller with many small gifts of time.
    """
    left, warning = time_left(game, now), timedelta(seconds=(game.turn_seconds or 0) * REMINDER_SHARE)
    if game.remind_at is None and left >= warning / 2:
        game.remind_at = _pauses(game).after_running(now, max(left - warning, left / 2))


def time_left(game: Game, now: datetime) -> timedelta:
    return _pauses(game).running_between(now, game.deadline) if game.deadline else _NOTHING


def is_timing_out(game: Game, now: datetime) -> bool:
    """Return whether this turn has timed out and had a move played for it. The rest of it is then played too."""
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
    """Return the most real time that this much running time can take, with the longest quiet hours allowed.

    It includes one spare day, so that the player can change their quiet hours once.
    """
    return running * (pauses.DAY / (pauses.DAY - pauses.MAX_QUIET)) + pauses.DAY
