"""The arithmetic of a clock that stands still."""

from datetime import UTC, datetime, time, timedelta

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ohno_service.base.pauses import Pauses
from tests.support.clock import when

pytestmark = pytest.mark.once


@pytest.mark.parametrize(
    ("start", "end"),
    [("2030-03-10T03:00Z", "2030-03-10T13:00Z"), ("2030-11-03T02:00Z", "2030-11-03T14:00Z")],
    ids=["a short night", "a long night"],
)
def test_an_hour_from_the_night_ends_at_nine_whichever_way_the_clocks_change(start, end):
    new_york = Pauses("America/New_York", time(21), time(8))

    assert new_york.after_running(when(start), timedelta(hours=1)) == when(end)


@settings(derandomize=True, max_examples=200, deadline=None)
@given(
    zone=st.sampled_from(["Europe/London", "America/New_York", "Australia/Lord_Howe", "Asia/Katmandu"]),
    quiet_from=st.integers(0, 24 * 60 - 1),
    quiet_for=st.integers(1, 14 * 60),
    start=st.datetimes(datetime(2030, 3, 1), datetime(2030, 11, 30), timezones=st.just(UTC)),  # noqa: DTZ001
    seconds=st.integers(1, 30 * 86400),
)
def test_running_time_adds_up_and_a_deadline_never_falls_inside_a_pause(zone, quiet_from, quiet_for, start, seconds):
    ends = [time(*divmod(minute % (24 * 60), 60)) for minute in (quiet_from, quiet_from + quiet_for)]
    pauses, duration = Pauses(zone, *ends), timedelta(seconds=seconds)

    deadline = pauses.after_running(start, duration)

    assert pauses.running_between(start, deadline) == duration
    assert pauses.until(deadline - timedelta(microseconds=1)) is None
    assert deadline <= start + duration * 2.4 + timedelta(days=1)
