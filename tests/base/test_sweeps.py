"""Every sweep puts a bad row off, goes on with the rest, shows the row to the operator, and tries it again."""

import threading
from datetime import timedelta

import pytest
from django.core import mail
from django.db.models.signals import pre_delete

from games.models import Game, Hand, Rating, Unrated
from games.play import autoplay
from ohno_service.base import redis_client
from ohno_service.base.jobs import sweeps
from ohno_service.base.models import Setback
from ohno_service.flows import consumers, departures, retention
from ohno_service.staff.models import Role
from ohno_service.worker import schedule
from players.accounts.models import Departure, Player
from players.notifications.delivery import dispatch
from players.notifications.models import Notification
from players.sign_in import apple
from players.sign_in import mail as code_mail
from players.sign_in.models import AppleGrant
from tests.dashboard.desk import Desk
from tests.support.clients import Person
from tests.support.tables import start


@pytest.fixture
def api(db):
    return Person("rest")


def drain(batch, clock):
    for _ in range(20):
        if not batch(now=clock.now):
            return
    pytest.fail("The sweep keeps taking the same row.")


def failing():
    return list(Setback.objects.values_list("sweep", flat=True))


def raising_for(monkeypatch, module, name, is_bad):
    real = getattr(module, name)
    monkeypatch.setattr(module, name, lambda *given, **named: 1 / 0 if is_bad(*given) else real(*given, **named))


def test_a_damaged_game_does_not_stop_ratings_and_is_on_the_dashboard_until_it_is_fixed(clock, ann, bob, settings):
    settings.REQUIRE_SECOND_FACTOR = False
    games = []
    for _ in range(2):
        ann.find_game(seats=2, rated=True)
        games.append(bob.resign(bob.find_game(seats=2, rated=True)))
        clock.jump(seconds=1)
    Hand.objects.filter(game_id=games[0]["id"]).update(cards=["DRAGON"])
    desk = Desk.of("vera", Role.VIEWER)

    drain(consumers.finish_due, clock)

    assert set(Rating.objects.values_list("games", flat=True)) == {1}
    assert "Failing rows ! 1" in desk.read("/admin/")
    assert f"Could not rate game {games[0]['id']} ValidationError" in desk.read("/admin/base/setback/")

    Hand.objects.filter(game_id=games[0]["id"]).update(cards=["FOX"])
    clock.jump(minutes=1)
    drain(consumers.finish_due, clock)

    assert (Unrated.objects.count(), failing()) == (0, [])


def test_a_row_that_cannot_be_deleted_does_not_stop_retention(clock, ann, bob):
    start(ann, bob)
    bad = Notification.objects.first()
    clock.jump(days=91)

    def refuse(instance, **_):
        assert instance.id != bad.id

    pre_delete.connect(refuse, Notification)
    try:
        drain(retention.sweep, clock)
    finally:
        pre_delete.disconnect(refuse, Notification)

    assert (list(Notification.objects.all()), failing()) == ([bad], ["remove old notification"])


def test_a_guest_who_cannot_be_erased_does_not_keep_the_others(clock, ann, bob, monkeypatch):
    raising_for(monkeypatch, retention.erase, "blank", lambda players: str(players[0].id) == ann.id)
    clock.jump(days=366)

    drain(retention.sweep, clock)

    assert ([str(each.id) for each in Player.objects.filter(deleted_at=None)], failing()) == (
        [ann.id],
        ["erase idle guest"],
    )


def test_a_damaged_game_does_not_keep_a_deleted_player_in_the_others(clock, ann, bob):
    damaged, sound = start(ann, bob), start(ann, bob)
    Hand.objects.filter(game_id=damaged["id"]).update(cards=["DRAGON"])

    ann.delete_me()
    clock.jump(minutes=1)
    drain(departures.settle_due, clock)

    assert (bob.get_game(sound)["status"], Departure.objects.count()) == ("FINISHED", 1)
    assert list(Setback.objects.values_list("sweep", "failures")) == [("take a departed player out of game", 2)]


def test_a_damaged_clock_does_not_stop_time_being_given_back_or_timeouts_being_played(clock, ann, bob):
    ann.update_me(quiet_hours={"start": "21:00", "end": "08:00"})
    damaged, sound = start(ann, bob, turn_seconds=600), start(ann, bob, turn_seconds=600)
    Game.objects.filter(id=damaged["id"]).update(pauses={"quiet_start": "dusk"})
    drain(autoplay.sweep_clocks, clock)
    deadline = Game.objects.get(id=sound["id"]).deadline

    clock.jump(minutes=6)
    drain(autoplay.sweep_clocks, clock)

    assert Game.objects.get(id=sound["id"]).deadline == deadline + timedelta(minutes=6)
    assert failing() == ["give time back to game"]


def test_a_notification_that_raises_does_not_stop_the_others_being_fanned_out(clock, ann, bob, monkeypatch):
    for person in (ann, bob):
        person.register_push_address(channel="EXPO", token=f"ExpoPushToken[{person.id}]")
    start(ann, bob)
    bad = Notification.objects.first()
    raising_for(monkeypatch, dispatch, "_delivery", lambda row_id, *_: row_id == bad.id)

    drain(dispatch.fan_out, clock)

    assert (list(Notification.objects.exclude(dispatch_at=None)), failing()) == ([bad], ["fan out notification"])


def test_a_code_that_raises_does_not_stop_the_others_being_mailed(clock, api, monkeypatch):
    for name in ("bad", "good"):
        api.start_email_login(email=f"{name}@example.com")
    raising_for(monkeypatch, code_mail, "_message", lambda row: row.email.startswith("bad"))

    drain(code_mail.send_due, clock)

    assert ([letter.to for letter in mail.outbox], failing()) == ([["good@example.com"]], ["mail code"])


def test_a_grant_that_raises_does_not_stop_the_other_calls_to_apple(db, clock, monkeypatch):
    bad, _ = (AppleGrant.objects.create(due_at=clock.now - timedelta(seconds=age)) for age in (2, 1))
    raising_for(monkeypatch, apple, "_step", lambda grant, now: grant.id == bad.id)

    assert apple.call_due(now=clock.now) == 2

    assert (set(AppleGrant.objects.values_list("tries", flat=True)), failing()) == ({1}, ["call Apple about grant"])


@pytest.mark.once
def test_each_task_drains_the_work_that_the_schedule_names(monkeypatch):
    drained = []
    monkeypatch.setattr(sweeps, "_run", drained.append)

    for job in schedule.JOBS.values():
        job.task()

    assert drained == [job.work for job in schedule.JOBS.values()]


@pytest.mark.once
def test_a_task_that_is_running_is_not_started_again_but_gets_one_more_round():
    rounds, started, go_on = [], threading.Event(), threading.Event()

    def batch(*, now):
        rounds.append(threading.current_thread())
        started.set()
        return not go_on.wait()

    (first := threading.Thread(target=sweeps.drain, args=[batch])).start()
    started.wait()
    sweeps.drain(batch)
    sweeps.drain(batch)
    go_on.set()
    first.join()

    assert rounds == [first, first]


@pytest.mark.once
def test_beat_keeps_time_when_the_wall_clock_is_set_back(clock):
    every_second = schedule.beat_schedule()["clocks"]["schedule"]
    before = every_second.now()

    clock.jump(hours=-1)

    assert every_second.now() >= before


@pytest.mark.once
def test_no_error_escapes_into_a_thread_that_uses_redis(settings, monkeypatch):
    settings.REDIS_URL = "redis://127.0.0.1:1/0"
    monkeypatch.setattr(redis_client, "_resting_until", 0)

    assert redis_client.attempt(lambda client: 1 / 0) is None
