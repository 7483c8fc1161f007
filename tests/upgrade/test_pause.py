"""Whatever has a deadline gets the pause of an upgrade back, however short or long that is, and only once."""

import subprocess
from datetime import UTC, datetime, timedelta

import pytest

from tests.support.clock import when
from tests.support.services import Server, clean_environment, ohno_at, wait_for
from tests.upgrade import databases, story
from tests.upgrade.releases import PREVIOUS, RELEASES

pytestmark = pytest.mark.slow

FIELDS = ("deadline", "expires_at", "round_ends_at")


def last_sweep(settings):
    ((at,),) = databases.execute(settings, "SELECT at FROM base_heartbeat WHERE name = 'clocks'")
    return at if isinstance(at, datetime) else when(at).replace(tzinfo=UTC)


def time_given(told, server):
    """Return how far each deadline has moved, by its path and field. Quiet hours would blur Mum's, so it skips hers."""
    people, moved = story.cast(told, server), {}
    for name in told["answers"].keys() & {"gran", "pia", "teacher"}:
        for path, then in told["answers"][name].items():
            for field in (field for field in FIELDS if then.get(field) and not then.get("next_pause")):
                now = people[name].send("GET", f"/api/v1/{path}").json()
                moved[path, field] = when(now[field]) - when(then[field])
    return moved


@pytest.mark.parametrize("kind", databases.KINDS)
@pytest.mark.parametrize(
    ("release", "pause", "fields"),
    [
        (PREVIOUS, timedelta(seconds=40), FIELDS),
        pytest.param(RELEASES[0], timedelta(minutes=20), FIELDS[:2], marks=pytest.mark.full),
    ],
    ids=["a short pause", "a pause that is as long as an outage"],
)
def test_deadlines_get_the_time_from_the_last_sweep_until_the_start_once(release, pause, fields, kind, tmp_path):
    with databases.copy_of(release, kind, tmp_path) as (settings, told):
        stopped_at = last_sweep(settings)
        migrate = [*ohno_at(stopped_at + pause / 4), "migrate"]
        subprocess.run(migrate, env=clean_environment(**settings), check=True, capture_output=True)

        with Server(ohno=ohno_at(stopped_at + pause), **settings) as server:
            started_at = last_sweep(settings)
            wait_for(lambda: last_sweep(settings) > started_at)
            given = time_given(told, server)
        with Server(ohno=ohno_at(started_at + timedelta(minutes=1)), **settings) as server:
            after_a_restart = time_given(told, server)

    assert {field for _, field in given} == set(fields)
    (length,) = set(given.values())
    assert pause <= length <= started_at - stopped_at
    assert after_a_restart == given
