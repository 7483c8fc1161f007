"""Putting a player's changes in one order, so that a cursor can be a number.

No counter runs across games, and a clock is no order: a slow transaction commits an early time late, and clocks are
set back. So whoever reads a player's updates first numbers the changes that have been committed and have no number
yet. A move writes nothing here. Its game and its entries are found by comparing their rows with the items.
"""

from collections.abc import Callable, Collection, Sequence
from datetime import datetime, timedelta
from enum import StrEnum
from uuid import UUID, uuid4

from django.db import transaction
from django.db.models import Min

from ohno_service.base import paging, wake
from players.notifications.models import Feed, FeedItem
from players.services import locks

KEPT = timedelta(days=90)
# How far back a row's own time may lie when it is committed. It is this long for the sake of a clock that is set back.
_WINDOW = timedelta(days=1)
# How many changes one request numbers, so that a long absence is paid for page by page.
AT_ONCE = 500

# Gives the rows that are newer than a time and have no item, or no current one. The oldest AT_ONCE + 1 will do.
Discover = Callable[[UUID, datetime], list[FeedItem]]


class Kind(StrEnum):
    GAME = "GAME"
    NOTIFICATION = "NOTIFICATION"
    REACTION = "REACTION"
    INVITATION = "INVITATION"
    READ = "READ"


def note(kind: Kind, row_id: UUID, player_ids: Collection[UUID], *, now: datetime) -> None:
    """Record a change that leaves no row to be found, such as a seat that is gone."""
    FeedItem.objects.bulk_create(
        FeedItem(player_id=each, kind=kind.value, row_id=row_id, at=now) for each in player_ids
    )
    wake.after_commit(topics=[wake.topic("player", each) for each in player_ids])


def note_read(player_id: UUID, entry_ids: Sequence[UUID] | None, *, now: datetime) -> None:
    if Feed.objects.filter(player_id=player_id).exists():
        read_ids = None if entry_ids is None else [str(each) for each in entry_ids]
        FeedItem.objects.create(player_id=player_id, kind=Kind.READ.value, row_id=uuid4(), read_ids=read_ids, at=now)
        wake.after_commit(topics=[wake.topic("player", player_id)])


def of(player_id: UUID, *, now: datetime) -> Feed:
    if found := Feed.objects.filter(player_id=player_id).first():
        return found
    with transaction.atomic():
        locks.player(player_id)
        start = {"last": 0, "since": now - _WINDOW, "numbered_at": now}
        return Feed.objects.get_or_create(player_id=player_id, defaults=start)[0]


def number_changes(feed: Feed, discover: Discover, *, now: datetime) -> Feed:
    """All of them, however many."""
    more = True
    while more:
        feed, more = number_some(feed, discover, now=now)
    return feed


def number_some(feed: Feed, discover: Discover, *, now: datetime) -> tuple[Feed, bool]:
    """Give the oldest new changes the next numbers, and say whether there are more.

    When two readers do so at once, one wins and the other looks again.
    """
    while True:
        noted = list(FeedItem.objects.filter(player_id=feed.player_id, number=None).order_by("at")[: AT_ONCE + 1])
        found = discover(feed.player_id, max(min(feed.numbered_at, now) - _WINDOW, feed.since))
        times = sorted(item.at for item in (*noted, *found))
        if not times:
            return feed, False
        more, until = len(times) > AT_ONCE, times[:AT_ONCE][-1]
        items = list({(item.kind, item.row_id): item for item in (*noted, *found) if item.at <= until}.values())
        # No lower than the time, so that a restored backup does not give out the lost numbers again.
        first = max(feed.last + 1, paging.microseconds(now))
        reached = min(max(until, feed.numbered_at), now) if more else now
        if _store(feed, items, first, last=first + len(items) - 1, numbered_at=reached):
            return feed, more
        feed = of(feed.player_id, now=now)


def reach_back(feed: Feed, since: datetime, discover: Discover, *, now: datetime) -> Feed:
    """List older rows too, with numbers below zero, which no cursor that was given out earlier will reach."""
    while since < feed.since:
        items = [item for item in discover(feed.player_id, since) if item.at <= feed.since]
        lowest = FeedItem.objects.filter(player_id=feed.player_id).aggregate(number=Min("number"))["number"]
        if not _store(feed, items, min(lowest or 0, 0) - len(items), since=since):
            feed = of(feed.player_id, now=now)
    return feed


@transaction.atomic
def _store(feed: Feed, items: list[FeedItem], first: int, **changes: object) -> bool:
    """An item takes the place of any earlier one about the same row."""
    if not Feed.objects.filter(player_id=feed.player_id, last=feed.last, since=feed.since).update(**changes):
        return False
    vars(feed).update(changes)
    for number, item in enumerate(sorted(items, key=lambda item: item.at), first):
        item.number = number
    for start in range(0, len(items), AT_ONCE):
        some = items[start : start + AT_ONCE]
        FeedItem.objects.filter(player_id=feed.player_id, row_id__in=[item.row_id for item in some]).delete()
        FeedItem.objects.bulk_create(some)
    return True
