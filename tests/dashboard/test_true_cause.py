"""For each fault, the red tiles, their advice and the doctor name its cause, and blame no healthy part."""

import signal

import pytest

from ohno_service.base import redis_client
from ohno_service.management import checkup
from ohno_service.worker.schedule import JOBS
from tests.dashboard.desk import text_of
from tests.notifications.conftest import certificate, expo, serve  # noqa: F401
from tests.support.clock import sweep
from tests.support.fakes import Reply
from tests.support.families import sign_in
from tests.support.services import Redis, free_port
from tests.support.studio import Studio
from tests.support.tables import start

BLAME = ("Start ohno worker", "Restart ohno serve", "Start `ohno", "add a worker", "takes the send queue")


def work_for(clock, minutes, jobs=lambda name: True):
    for _ in range(minutes):
        clock.jump(minutes=1)
        sweep()
        while sum(job.work(now=clock.now) for name, job in JOBS.items() if name.startswith("send") and jobs(name)):
            pass


def told(viewer, clock):
    """The red tiles' titles, all that they and their pages say, and what the doctor would fix."""
    context = viewer.get("/admin/").context
    red = [tile for tile in [*context["tiles"], *context["channels"]] if tile.bad]
    said = " ".join(f"{tile.note} {text_of(viewer.get(tile.url))}" for tile in red)
    said += viewer.read("/admin/notifications/delivery/", state="unsent")
    to_fix = [f"{each.topic}: {each.text}" for each in checkup.findings(now=clock.now) if each.verdict == "FIX"]
    return {tile.title for tile in red}, said, " ".join(to_fix)


def blames_a_worker(*texts):
    return [any(words in text for words in BLAME) for text in texts]


@pytest.fixture
def alerted(clock, ann, bob, expo):  # noqa: F811
    ann.register_push_address(channel="EXPO", token="ExponentPushToken[a]")
    start(ann, bob)


def test_a_push_service_that_fails(clock, viewer, alerted, expo, settings):  # noqa: F811
    settings.SANDBOX, expo.answer = False, lambda request: Reply(503)
    work_for(clock, 7)

    red, said, doctor = told(viewer, clock)

    assert red == {"Oldest unsent alert", "Expo"} and blames_a_worker(said, doctor) == [False, False]
    assert "Expo is failing" in said and "Expo is failing" in doctor


def test_a_mail_server_that_fails(clock, viewer, ann, bob, settings):
    sign_in(ann, "ann@example.com")
    settings.EMAIL_BACKEND, settings.SANDBOX = "django.core.mail.backends.smtp.EmailBackend", False
    settings.EMAIL_HOST, settings.EMAIL_PORT = "127.0.0.1", free_port()
    start(ann, bob)
    work_for(clock, 18)

    red, said, doctor = told(viewer, clock)

    assert red == {"Oldest unsent alert", "Mail"} and blames_a_worker(said, doctor) == [False, False]
    assert "Mail is failing" in said and "server of EMAIL_URL cannot be used" in doctor


def test_a_webhook_that_fails(clock, viewer, api, settings):
    settings.WEBHOOK_PRIVATE_HOSTS = ["127.0.0.1"]
    Studio.with_new_key().call("POST", "/webhooks", {"url": f"http://127.0.0.1:{free_port()}/"})
    api.guest("Ann")
    work_for(clock, 7)

    red, said, doctor = told(viewer, clock)

    assert red == {"A webhook"} and blames_a_worker(said, doctor) == [False, False]
    assert "127.0.0.1" in said and doctor.startswith("Webhooks: One has failed for")


@pytest.mark.parametrize("failing_before", [False, True])
def test_no_worker_on_the_send_queue(clock, viewer, alerted, expo, settings, failing_before):  # noqa: F811
    settings.SANDBOX, expo.answer = False, lambda request: Reply(503)
    work_for(clock, failing_before)
    work_for(clock, 7, jobs=lambda name: False)

    red, said, doctor = told(viewer, clock)

    assert red - {"Expo"} == {"Oldest unsent alert"} and blames_a_worker(said, doctor) == [True, True]
    assert "Expo is failing" not in said + doctor


def test_no_worker_at_all(clock, viewer, game):
    sweep()
    clock.jump(minutes=2)

    red, said, doctor = told(viewer, clock)

    assert red == {"Last sweep"} and blames_a_worker(said, doctor) == [True, True]


@pytest.mark.postgres
@pytest.mark.parametrize("fault", [signal.SIGKILL, signal.SIGSTOP], ids=["killed", "frozen"])
def test_redis_that_does_not_answer(clock, viewer, settings, monkeypatch, fault):
    with Redis() as redis:
        settings.REDIS_URL = redis.url
        monkeypatch.setattr(redis_client, "_resting_until", 0)
        sweep()
        assert told(viewer, clock)[0] == set()
        redis.signal_all(fault)

        red, said, doctor = told(viewer, clock)

    assert red == {"Redis"} and blames_a_worker(said, doctor) == [False, False]
    assert "check REDIS_URL" in said and doctor.startswith("Redis: No answer")
