"""The worker's poll starts the tasks that have work and no others, in one statement."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.play import outages
from ohno_service.base.jobs import wake
from ohno_service.worker import schedule
from players.notifications.delivery import dispatch
from players.notifications.models import Delivery, Notification
from tests.support.clients import Person
from tests.support.tables import USUAL, ask, play, start

pytestmark = pytest.mark.both_databases


@pytest.fixture
def api(db):
    return Person("rest")


@pytest.fixture
def woken(clock, monkeypatch):
    """A function that polls, and returns the tasks that were woken."""

    def poll():
        names = set()
        with monkeypatch.context() as patch:
            patch.setattr(wake, "job_listeners", [names.update])
            schedule.poll(now=clock.now)
        return names

    return poll


def work_as_polled(woken, clock):
    """Run only what the poll asks for until it asks for nothing, and return all the tasks that ran."""
    ran = set()
    for _ in range(200):
        if not (names := woken()):
            return ran
        ran |= names
        for name in names:
            schedule.JOBS[name].work(now=clock.now)
    pytest.fail(f"The poll keeps waking {names}.")


def test_a_poll_with_nothing_due_takes_one_statement_and_wakes_nothing(ann, bob, woken, clock):
    start(ann, bob, turn_seconds=3600)
    work_as_polled(woken, clock)

    with CaptureQueriesContext(connection) as statements:
        assert woken() == set()

    assert len(statements) == 1


def test_the_poll_alone_gets_a_timeout_played_and_its_alert_sent(ann, bob, woken, clock, settings):
    settings.SANDBOX = True
    ann.register_push_address(channel="EXPO", token="ExpoPushToken[ann]")
    game = start(ann, bob, turn_seconds=120)
    work_as_polled(woken, clock)

    clock.jump(seconds=120)

    assert work_as_polled(woken, clock) >= {"clocks", "send_fan_out", "send_expo"}
    assert "TIMEOUT" in {each["by"] for each in ann.list_actions(game)["items"]}


def test_the_poll_alone_gets_a_bot_to_move_and_an_end_followed_up(ann, woken, clock, settings):
    settings.SANDBOX = True
    game = start(ann, bots=["EASY"], deck=USUAL)
    play(ann, game, ask(1, "bear"))
    assert "bots" in work_as_polled(woken, clock)

    ann.resign(game)

    assert "followups" in work_as_polled(woken, clock)


def test_no_task_is_scheduled_more_often_than_the_heartbeat_but_the_poll():
    often = [name for name, job in schedule.JOBS.items() if job.every_seconds < outages.BEAT_SECONDS]

    assert often == [schedule.POLL_JOB]


def test_entries_for_players_who_cannot_be_reached_are_finished_in_one_write(ann, bob, clock):
    for _ in range(3):
        start(ann, bob)
    waiting = Notification.objects.count()

    with CaptureQueriesContext(connection) as statements:
        assert dispatch.fan_out(now=clock.now) == waiting > 0

    assert [each["sql"].split()[0] for each in statements] == ["UPDATE", "SELECT"]
    found = set(Notification.objects.values_list("dispatch_at", "had_push_address", "had_email"))
    assert (found, Delivery.objects.count()) == ({(None, False, False)}, 0)
