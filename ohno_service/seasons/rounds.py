"""Running a season: counting results, and going on to the next round.

What is left to do can always be read from the rows, so whoever looks next finishes what a crash has cut off.
"""

from collections import defaultdict
from datetime import datetime, timedelta
from functools import partial
from uuid import UUID

from django.db import transaction
from django.db.models import F, QuerySet

from games.engine.events import CancelReason, SeatStatus
from games.engine.rules import MIN_SEATS
from games.models import Game, Seat, codec
from games.play import outages, season_games
from games.selectors import stored
from ohno_service.base.db import sql
from ohno_service.base.jobs import followups, sweeps, wake
from ohno_service.base.jobs.due import Due
from ohno_service.base.models import Fact
from ohno_service.seasons import dealing, events, selectors, standings
from ohno_service.seasons.dealing import lock
from ohno_service.seasons.models import Season, SeasonStatus, Sitting
from ohno_service.seasons.standings import Tally
from players.groups import news

JOB = "seasons"
# A claim only stops two workers from doing the same work. If a worker dies, its season waits this long.
CLAIM = timedelta(seconds=5)
# A season is checked at least this often, which also notices a vacation that has ended early.
LONGEST_WAIT = timedelta(hours=1)

_COUNT_FOR_NOBODY = (CancelReason.CALLED_OFF, CancelReason.BY_STAFF)
_SWEEP = "advance season"
_SEASONS_AT_ONCE = 10
_TABLES_AT_ONCE = 5
# Enough for a class. A request that dealt a whole school would hold one of the API's threads for seconds.
_TABLES_IN_A_REQUEST = 16

DUE = Due("seasons_season", "due_at")


def advance_due(*, now: datetime) -> int:
    # After an outage, the rounds must get their time back before any of them ends.
    if not DUE.exists(now) or outages.is_unsettled(now=now):
        return 0
    due = Season.objects.filter(due_at__lte=now).order_by("due_at")
    return sweeps.each(_SWEEP, sweeps.due(_SWEEP, due, _SEASONS_AT_ONCE, now=now), partial(advance, now=now), now=now)


def advance_now(season_id: UUID, *, now: datetime) -> None:
    """After the commit, advance a season. What fails, or is too much for a request, is left to the sweep."""
    step = partial(advance, now=now, most_tables=_TABLES_IN_A_REQUEST)
    transaction.on_commit(lambda: sweeps.each(_SWEEP, [season_id], step, now=now), robust=True)


def note_end(game_id: UUID, *, now: datetime) -> None:
    """Make a game's season due, so that the game's result gets counted."""
    _make_due(Season.objects.filter(id__in=Game.objects.filter(id=game_id).values("season_id")), now)


def extend_all(*, since: datetime, now: datetime, **signal: object) -> None:
    """Add the time from `since` until `now` to each round that was running then. Call it in a transaction."""
    running = Season.objects.filter(due_at__isnull=False, round_ends_at__gt=since)
    running.update(round_ends_at=F("round_ends_at") + (now - since))
    for group_id in running.values_list("group", flat=True):
        news.changed(group_id, now=now)


def advance(season_id: UUID, *, now: datetime, most_tables: int | None = None) -> None:
    """Do all the work that a season is ready for: count results, pair the next round, and deal or end its games.

    Call it outside a transaction, because it deals a few tables in each transaction of its own. If a step has more than
    `most_tables` tables, the rest are left to the sweep.
    """
    while season := _take_stock(season_id, now):
        if season.running and not _round(season).exists():
            if not _make_up_round(season, now):
                return
        elif _tend_tables(season, most_tables, now):
            _make_due(Season.objects.filter(id=season_id), now)
            return


def _tend_tables(season: Season, most: int | None, now: datetime) -> bool:
    """Deal, play out or call off up to `most` of the present round's tables. Return whether any were left."""
    if season.running and (undealt := list(_round(season).filter(game_id=None, done=False).order_by("number"))):
        taken = undealt[:most]
        for start in range(0, len(taken), _TABLES_AT_ONCE):
            dealing.deal(season.id, taken[start : start + _TABLES_AT_ONCE], now=now)
        transaction.atomic(news.changed)(season.group_id, now=now)
        return taken != undealt
    games = to_play_out(season, now) if season.running else unfinished_games(season)
    game_ids = list(games.values_list("id", flat=True))
    for game_id in game_ids[:most]:
        (season_games.play_out if season.running else season_games.call_off)(game_id, now=now)
    return game_ids[:most] != game_ids


def _make_due(seasons: QuerySet[Season], now: datetime) -> None:
    if seasons.filter(due_at__isnull=False).update(due_at=now):
        wake.after_commit(jobs=[JOB])


@transaction.atomic
def _take_stock(season_id: UUID, now: datetime) -> Season | None:
    """Count the games that have ended, close the round if it is over, and set the season's next due time.

    Return the season if it has more work, which is done outside its lock. Otherwise return None.
    """
    season = lock(season_id)
    if season is None or season.due_at is None:
        return None
    changed, left = _count(season), _round(season).filter(done=False)
    if season.running and not left.exists() and (_round(season).exists() or _is_up(season, now)):
        changed, season.round_ends_at = True, None
        if season.round < season.rounds:
            season.round += 1
        else:
            _finish(season, now)
    if season.running:
        has_work = (
            not _round(season).exists() or left.filter(game_id=None).exists() or to_play_out(season, now).exists()
        )
        coming = [at for at in (season.round_ends_at, now + LONGEST_WAIT) if at and at > now]
        season.due_at = now + CLAIM if has_work else min(coming)
    else:
        has_work = _games(season).exists()
        season.due_at = now + CLAIM if has_work else None
    season.save()
    if changed and season.running:
        # Every member is told once for each round, when it is dealt. Telling them of each table would make the cost of
        # a round grow with the square of its players.
        news.wake_followers(season.group_id)
    elif changed:
        news.changed(season.group_id, now=now)
    return season if has_work else None


def _count(season: Season) -> bool:
    """Add the games that have ended to their players' totals, and mark them done. Return whether there were any."""
    ended = {game.id: game for game in _games(season).exclude(ended_at=None).only("result", "cancel_reason", "version")}
    if not ended:
        return False
    sittings, moved = _round(season).filter(game_id__in=ended), stored.seats_that_moved(list(ended.values()))
    statuses = defaultdict(list)
    for game_id, status in Seat.objects.filter(game__in=ended).order_by("number").values_list("game", "status"):
        statuses[game_id].append(SeatStatus(status))
    earned: dict[int, Tally] = {}
    for sitting in sittings:
        if (game := ended[UUID(str(sitting.game_id))]).cancel_reason not in _COUNT_FOR_NOBODY:
            idle = set(range(len(sitting.entries))) - moved[game.id]
            tallies = standings.of_game(statuses[game.id], idle, codec.RESULT.load(game.result))
            earned |= zip(sitting.entries, tallies, strict=False)  # A bot sits last, and has no entry.
    counted = list(season.entries.filter(number__in=earned))
    for entry in counted:
        vars(entry).update(entry.tally.plus(earned[entry.number])._asdict())
    sql.update(sql.database(), counted, Tally._fields)
    sittings.update(done=True)
    return True


def _make_up_round(seen: Season, now: datetime) -> bool:
    """Pair the present round, outside the lock. Return False if it has to wait for the end of a vacation."""
    entrants = list(selectors.entrants(seen.id))
    enough = len(entrants) >= MIN_SEATS
    tables = dealing.tables_for(seen, entrants, now=now) if enough else []
    with transaction.atomic():
        season = lock(seen.id)
        if not (season and season.running and season.round == seen.round) or _round(season).exists():
            return True
        returns = [each.player.vacation_until for each in entrants if dealing.is_away(each.player, now)]
        if tables:
            dealing.store(season, tables, now=now)
        elif enough and returns:
            season.due_at = min(filter(None, [*returns, now + LONGEST_WAIT]))
            season.save()
            news.changed(season.group_id, now=now)
            return False
        else:  # No table can be made any more, so the season ends with the rounds played so far.
            season.round = max(season.round - 1, 1)
            _finish(season, now)
            season.save()
            news.changed(season.group_id, now=now)
    return True


def _finish(season: Season, now: datetime) -> None:
    season.status, season.ended_at, season.round_ends_at = SeasonStatus.FINISHED.value, now, None
    followups.note(Fact.SEASON_FINISHED, season.id, now=now)
    events.finished(season, now=now)


def _round(season: Season) -> QuerySet[Sitting]:
    return Sitting.objects.filter(season=season, round=season.round)


def _games(season: Season) -> QuerySet[Game]:
    """Return the present round's games that have not been counted."""
    return Game.objects.filter(id__in=_round(season).filter(done=False).values("game_id"))


def unfinished_games(season: Season) -> QuerySet[Game]:
    return _games(season).filter(ended_at=None)


def _is_up(season: Season, now: datetime) -> bool:
    return season.round_ends_at is not None and season.round_ends_at <= now


def to_play_out(season: Season, now: datetime) -> QuerySet[Game]:
    """Return the unfinished games of a round whose time is up, unless bots are already playing them out."""
    running = unfinished_games(season).exclude(bots_finish=True)
    return running if _is_up(season, now) else running.none()
