"""Numbering a player's changes in one order, so that a cursor can be a number.

No counter is shared between games, and timestamps give no safe order: a slow transaction commits an early time late,
and clocks are set back. So whoever reads a player's updates first numbers the committed changes that have no number.

A move writes nothing to the feed. Its game and its inbox entries are found by comparing their rows with the feed's
items. Any other change writes a change record, which is an item with no number.

A database can go back in time, by a restore or a failover. Numbers follow the clock, so those that were given out in
the lost time fall into the gap before the next batch. Each batch starts with a marker of that gap, so that a cursor
from the lost time is known whenever it comes.
"""

from collections.abc import Sequence
from datetime import datetime, timedelta
from uuid import UUID, uuid4

from django.db import transaction
from django.db.models import BigIntegerField, F, Value
from django.db.models.functions import Greatest

from ohno_service.base import paging
from ohno_service.base.db import sql
from ohno_service.updates import change_records
from ohno_service.updates.change_records import Kind
from ohno_service.updates.models import Feed, FeedItem
from players.accounts.services import locks

KEPT = timedelta(days=90)
# How many changes one request numbers, so that the work after a long absence is spread over several pages.
AT_ONCE = 500
_STORED_AT_ONCE = 100
# The kind of a batch's marker. Its `row_id` is the last number before the batch, as a UUID.
MARKER = "BATCH"

_CLAIM = "UPDATE notifications_feed SET last = %s, numbered_at = %s WHERE player_id = %s AND last = %s"
_NEXT = "SELECT kind, row_id FROM notifications_feeditem WHERE player_id = %s AND number > %s ORDER BY number LIMIT 1"


class Overtaken(Exception):
    """Raised when another reader has numbered the same changes first. The caller should roll back and look again."""


def of(player_id: UUID, *, now: datetime) -> Feed:
    if found := Feed.objects.filter(player_id=player_id).first():
        return found
    with transaction.atomic():
        locks.player(player_id)
        return change_records.start_feed(player_id, now=now)


def was_given_out(feed: Feed, number: int) -> bool:
    """Return False for a cursor's number if it is from a time that the database has lost, or from before a restore."""
    if not feed.first <= number < feed.last:
        return number == feed.last
    following = sql.run(sql.database(), _NEXT, [feed.player_id.hex, number])
    return not any(kind == MARKER and sql.read_id(row_id).int < number for kind, row_id in following)


def end_every_cursor(*, now: datetime) -> None:
    """Make every app read everything again. Even an old cursor's app may hold the reply to a move that is undone."""
    start = Greatest(F("last") + 1, Value(paging.microseconds(now), output_field=BigIntegerField()))
    Feed.objects.update(first=start, last=start)


def number(feed: Feed, news: Sequence[FeedItem], *, now: datetime) -> tuple[list[FeedItem], bool]:
    """Give the next numbers to the oldest of these items. Call it in a transaction.

    Return the numbered items, and whether more are left.
    """
    times = sorted(item.at for item in news)
    if not times:
        return [], False
    more, until = len(times) > AT_ONCE, times[:AT_ONCE][-1]
    ordered = sorted(news, key=lambda item: (item.revision or 0, item.at))
    items = list({(item.kind, item.row_id): item for item in ordered if item.at <= until}.values())
    first = max(feed.last + 1, paging.microseconds(now))
    reached = min(max(until, feed.numbered_at), now) if more else now
    _store(feed, items, first, reached)
    return items, more


def _store(feed: Feed, items: list[FeedItem], first: int, numbered_at: datetime) -> None:
    """Number a marker and these items from `first`, and store them. Each replaces any earlier one about its row.

    Raise Overtaken if another reader has numbered items since `feed` was read.
    """
    db, last, me = sql.database(), first + len(items), feed.player_id.hex
    if not sql.change(db, _CLAIM, [last, sql.moment(db, numbered_at), me, feed.last]):
        raise Overtaken
    marker = FeedItem(player_id=feed.player_id, kind=MARKER, row_id=UUID(int=feed.last), at=max(i.at for i in items))
    feed.last, feed.numbered_at = last, numbered_at
    # "All are read" goes first, or an app would take it to cover an entry that was committed after it.
    items.sort(key=lambda item: (item.kind != Kind.READ or item.read_ids is not None, item.at))
    items = [marker, *items]
    for place, item in enumerate(items, first):
        item.number, item.id = place, uuid4()
    for start in range(0, len(items), _STORED_AT_ONCE):
        some = items[start : start + _STORED_AT_ONCE]
        replaced = f"""DELETE FROM notifications_feeditem WHERE player_id = %s AND row_id IN ({sql.marks(len(some))})
            AND (kind, row_id) IN ({", ".join(["(%s, %s)"] * len(some))})"""
        pairs = [value for item in some for value in (item.kind, item.row_id.hex)]
        with sql.together():
            sql.write(db, replaced, [me, *pairs[1::2], *pairs])
            change_records.insert(some)
