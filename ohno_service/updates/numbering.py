"""Numbering a player's changes in one order, so that a cursor can be a number.

No counter is shared between games, and timestamps give no safe order: a slow transaction commits an early time late,
and clocks are set back. So whoever reads a player's updates first numbers the committed changes that have no number.

A move writes nothing to the feed. Its game and its inbox entries are found by comparing their rows with the feed's
items. Any other change writes a change record, which is an item with no number.
"""

from collections.abc import Sequence
from datetime import datetime, timedelta
from uuid import UUID, uuid4

from django.db import transaction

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

_CLAIM = "UPDATE notifications_feed SET last = %s, numbered_at = %s WHERE player_id = %s AND last = %s"


class Overtaken(Exception):
    """Raised when another reader has numbered the same changes first. The caller should roll back and look again."""


def of(player_id: UUID, *, now: datetime) -> Feed:
    if found := Feed.objects.filter(player_id=player_id).first():
        return found
    with transaction.atomic():
        locks.player(player_id)
        return change_records.start_feed(player_id, now=now)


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
    # Start no lower than the time in microseconds, so that numbers are not reused after a backup is restored.
    first = max(feed.last + 1, paging.microseconds(now))
    reached = min(max(until, feed.numbered_at), now) if more else now
    _store(feed, items, first, reached)
    return items, more


def _store(feed: Feed, items: list[FeedItem], first: int, numbered_at: datetime) -> None:
    """Number items from `first` and store them, each replacing any earlier item of its kind about the same row.

    Raise Overtaken if another reader has numbered items since `feed` was read.
    """
    db, last, me = sql.database(), first + len(items) - 1, feed.player_id.hex
    if not sql.change(db, _CLAIM, [last, sql.moment(db, numbered_at), me, feed.last]):
        raise Overtaken
    feed.last, feed.numbered_at = last, numbered_at
    # "All are read" goes first, or an app would take it to cover an entry that was committed after it.
    items.sort(key=lambda item: (item.kind != Kind.READ or item.read_ids is not None, item.at))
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
