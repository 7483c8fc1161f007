"""Which entries are unread is written both as a queryset and in SQL. This test compares the two forms."""

from datetime import timedelta
from itertools import product

import pytest

from ohno_service.base.db import sql
from ohno_service.updates import change_records
from ohno_service.updates.models import Feed
from players.notifications import inbox, unread
from players.notifications.kinds import NotificationKind
from tests.support import rows


@pytest.mark.django_db
def test_the_queryset_and_the_sql_find_the_same_unread_entries(clock):
    no_feed, no_mark, marked = everyone = [rows.player(name) for name in ("No feed", "No mark", "Marked")]
    for player in (no_mark, marked):
        change_records.start_feed(player.id, now=clock.now)
    Feed.objects.filter(player=marked).update(read_until=clock.now)
    times = [clock.now + timedelta(microseconds=step) for step in (-1, 0, 1)]
    inbox.write(
        [
            inbox.entry(player.id, NotificationKind.SEASON_OVER, read=read, now=at)
            for player, read, at in product(everyone, (False, True), times)
        ]
    )

    for player, count in ((no_feed, 3), (no_mark, 3), (marked, 1)):
        found = sql.run(sql.database(), f"SELECT n.id FROM {unread.source('%s')}", [player.id.hex] * 2)
        assert {sql.read_id(row[0]) for row in found} == {entry.id for entry in inbox.unread(player.id)}
        assert len(found) == count
