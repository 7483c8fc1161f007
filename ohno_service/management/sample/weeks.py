"""Filling the database with a month of made-up activity."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta
from random import Random

from django.db import connection

from ohno_service.flows import figures
from ohno_service.management.sample import families
from ohno_service.management.sample.families import Family
from ohno_service.management.sample.story import Plot, Story
from players.accounts.services import suspensions
from players.social.models import ReportReason
from players.social.services import reports

DAYS = 30
GAMES_PER_FAMILY = 5
PLOTS = [Plot.ALL_VANISH, Plot.ONE_VANISHES, Plot.ONE_RESIGNS, Plot.HOST_LEAVES, Plot.NOBODY_JOINS, *[Plot.USUAL] * 14]
# So that even a small demo has a lobby and a game in play.
LAST_PLOTS = [(Plot.NOBODY_JOINS, timedelta(hours=2)), (Plot.USUAL, timedelta(hours=1))]


def fill(games: int, random: Random, *, now: datetime) -> Iterator[None]:
    """Add made-up families and games over the last month, and yield after each game."""
    known: list[Family] = []
    counted = now - timedelta(days=DAYS)
    for number, (plot, at) in enumerate(_schedule(games, random, now)):
        counted = _live_until(at, counted, known, random)
        with all_at_once():
            if number % GAMES_PER_FAMILY == 0:
                known.append(families.found(random, now=at))
            Story(random.choice(known[-12:]), plot, random, at, now).tell()
        yield
    _live_until(now, counted, known, random)
    with all_at_once():
        _quarrel(known, random, now)
        _count_day(known, random, now)


def _schedule(games: int, random: Random, now: datetime) -> list[tuple[Plot, datetime]]:
    """Return each game's plot and start time. Recent days have more games, as in a service that is growing."""
    ages = sorted((timedelta(days=random.triangular(0.1, DAYS, 0.1)) for _ in range(games)), reverse=True)
    planned = [(PLOTS[number % len(PLOTS)], age) for number, age in enumerate(ages[len(LAST_PLOTS) :])]
    return [(plot, now - age) for plot, age in [*planned, *LAST_PLOTS][-games:]]


def _live_until(at: datetime, counted: datetime, known: list[Family], random: Random) -> datetime:
    while counted.date() < at.date():
        with all_at_once():
            _count_day(known, random, counted.replace(hour=23, minute=59, second=59, microsecond=999999))
        counted += timedelta(days=1)
    return counted


def _count_day(known: list[Family], random: Random, end: datetime) -> None:
    for family in known:
        for member in family.members:
            if random.random() < 0.7:
                families.visit(member, now=end)
    figures.count_days(end.date(), now=end)


def _quarrel(known: list[Family], random: Random, now: datetime) -> None:
    for family in known[-2:]:
        one, other = family.members[:2]
        reason = random.choice(list(ReportReason))
        reports.report(one.player_id, other.player_id, reason, None, now=now - timedelta(minutes=20))
    suspensions.suspend(known[0].members[-1].player_id, now=now)


@contextmanager
def all_at_once() -> Iterator[None]:
    """Run the block in one transaction, so that a running worker cannot see a deadline of weeks ago and play the turn.

    The transaction is opened by hand, because a move refuses to run inside `atomic`. Work that is registered with
    `transaction.on_commit` waits until the block ends.
    """
    connection.set_autocommit(False, force_begin_transaction_with_broken_autocommit=True)
    try:
        yield
        connection.commit()
    except BaseException:
        connection.rollback()
        raise
    finally:
        connection.set_autocommit(True)
    time.sleep(0.01)  # SQLite has one writer and no queue, so a running server needs a gap.
