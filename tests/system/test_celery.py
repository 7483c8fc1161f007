"""The background work under Celery's own commands, and under `ohno worker` when Redis fails."""

import signal
import subprocess
import sys
from contextlib import ExitStack

import pytest
import redis

from ohno_service.studio.services import sending
from ohno_service.worker.schedule import JOBS
from tests.support.clients import OverHttp, Person
from tests.support.services import OHNO, ROOT, Process, Server, Worker, clean_environment, wait_for
from tests.support.studio import Receiver, Studio
from tests.support.tables import USUAL, actions, ask, play, start

pytestmark = pytest.mark.postgres

CELERY = [sys.executable, "-m", "celery", "-A", "ohno_service"]


def celery(settings, *arguments):
    done = subprocess.run([*CELERY, *arguments], env=clean_environment(**settings), cwd=ROOT, capture_output=True)
    return (done.stdout + done.stderr).decode()


def plays_a_timeout_a_bot_and_an_alert(server):
    api = Person("rest", OverHttp(server.url))
    ann, bob = api.guest("Ann"), api.guest("Bob")
    bob.register_push_address(channel="EXPO", token=f"ExpoPushToken[{bob.id}]")
    timed, with_bot = start(ann, bob, deck=USUAL, turn_seconds=2), start(ann, bots=["EASY"], deck=USUAL)
    play(ann, with_bot, ask(1, "bear"))

    wait_for(lambda: any(each["by"] == "BOT" for each in actions(ann, with_bot)), what="the bot")
    wait_for(lambda: any(each["by"] == "TIMEOUT" for each in actions(ann, timed)), what="the timeout")
    wait_for(lambda: bob.list_sandbox_outbox()["items"], what="the alert")


def test_a_stock_worker_and_two_stock_beats_run_the_service(deployment):
    with ExitStack() as stack:
        server = stack.enter_context(Server("--no-background", **deployment))
        worker, *beats = (
            stack.enter_context(Process([*CELERY, command], env=clean_environment(**deployment), cwd=ROOT))
            for command in ("worker", "beat", "beat")
        )

        plays_a_timeout_a_bot_and_an_alert(server)

        wait_for(lambda: "pong" in celery(deployment, "inspect", "ping"))
        registered = wait_for(lambda: "OK" in (said := celery(deployment, "inspect", "registered")) and said)
        assert [job.task.name for job in JOBS.values() if job.task.name not in registered] == []
        assert [each.stop() for each in (worker, *beats)] == [0, 0, 0]
        assert "Traceback" not in worker.log


@pytest.mark.full
def test_a_webhook_that_hangs_delays_no_timeout_bot_or_alert(deployment):
    with Server(**deployment, OHNO_WEBHOOK_PRIVATE_HOSTS="127.0.0.1") as server, Receiver() as hanging:
        hanging.replies += [lambda reply: hanging.released.wait(60)] * 99
        studio = Studio.at(server)
        studio.hook(hanging)
        for number in range(10):
            studio.put(f"u{number}")
        wait_for(lambda: len(hanging.got) == sending.SLOTS_EACH)

        plays_a_timeout_a_bot_and_an_alert(server)

        assert len(hanging.got) == sending.SLOTS_EACH  # The first tries still hang.


@pytest.mark.full
def test_call_and_delay_reach_a_worker_that_has_no_beat(deployment):
    def swept():
        return subprocess.run([*OHNO, "worker", "--check"], env=environment, capture_output=True).returncode == 0

    environment = clean_environment(**deployment)
    with Server("--no-background", **deployment) as server, Process([*CELERY, "worker"], env=environment, cwd=ROOT):
        wait_for(lambda: "pong" in celery(deployment, "inspect", "ping"))
        assert not swept()

        celery(deployment, "call", "games.play_timeouts")
        wait_for(swept)

        ann = Person("rest", OverHttp(server.url)).guest()
        ann.register_push_address(channel="EXPO", token="ExpoPushToken[ann]")
        start(ann, bots=["EASY"])
        delay = "from players.notifications.tasks import fan_out; fan_out.delay()"
        subprocess.run([*OHNO, "shell", "--command", delay], env=environment, check=True, capture_output=True)
        wait_for(lambda: ann.list_sandbox_outbox()["items"])


@pytest.mark.parametrize("fault", [signal.SIGKILL, signal.SIGSTOP], ids=["down", "frozen"])
@pytest.mark.full
def test_ohno_worker_goes_on_without_redis(deployment, own_redis, fault):
    with Server("--no-background", **deployment) as server, Worker(**deployment) as worker:
        wait_for(lambda: "pong" in celery(deployment, "inspect", "ping"))

        own_redis.signal_all(fault)

        plays_a_timeout_a_bot_and_an_alert(server)
        assert worker.stop() == 0


@pytest.mark.full
def test_messages_that_no_worker_takes_are_few_and_expire(deployment, own_redis):
    script = """
import time
from ohno_service.base.jobs import wake
for _ in range(300):
    wake.hint(jobs=["bots"])
    time.sleep(0.015)
"""
    subprocess.run([*OHNO, "shell", "--command", script], env=clean_environment(**deployment), check=True)

    broker = redis.from_url(own_redis.url)
    assert 0 < broker.llen("play") <= 101
    assert 0 < broker.ttl("play") <= 60
    assert b'"expires": "2' in broker.lindex("play", 0)


def test_celery_says_that_it_needs_redis(tmp_path):
    assert "Celery needs REDIS_URL" in celery({"OHNO_DATA_DIR": tmp_path}, "worker")
