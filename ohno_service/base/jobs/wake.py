"""Wake-ups: telling streams and periodic tasks, after a commit, that there is something to look at.

A wake-up only saves time: streams poll and tasks run on a schedule, so one that is lost costs nothing else.
With Redis, a thread relays them, so that a slow or dead Redis never slows a move.
"""

import os
import threading
import time
from collections.abc import Callable, Collection
from functools import cache, partial
from uuid import UUID

import redis
from celery import Celery, current_app
from django.conf import settings
from django.db import transaction

from ohno_service.base import redis_client

RELAY_PAUSE_SECONDS = 0.01
# No request is waiting for a worker's moves, so a worker sends fewer, larger batches.
_WORKERS_PAUSE_SECONDS = 0.05
QUEUES = ("play", "send")

_MOST_QUEUED = 100
_QUEUE_LIFE_SECONDS = 60

Listener = Callable[[Collection[str]], None]

# The stream hub listens here only when there is no Redis. A worker always listens, so it works while Redis is down.
topic_listeners: list[Listener] = []
job_listeners: list[Listener] = []


def topic(kind: str, row_id: UUID | str, unheard_by: str = "") -> str:
    """Return the wake-up topic of one row. `kind` is "game", "player", "device", "group" or "tables".

    "tables" takes a group's id, and stands for all of that group's games.

    `unheard_by` names a waiting client that is not to be woken, because the reply to its own request tells it.
    """
    return f"{kind}:{row_id}!{unheard_by}" if unheard_by else f"{kind}:{row_id}"


def channel() -> str:
    """Return this deployment's Redis channel.

    The name includes the database's number, because Redis shares channels between its databases.
    """
    return f"ohno:changes:{redis.connection.parse_url(settings.REDIS_URL).get('db', 0)}"


def queue_of(job: str) -> str:
    """Return a job's Celery queue. Sending has its own queue, so that an operator can give it separate workers."""
    return "send" if job.startswith("send") else "play"


def limit_queue(queue: str) -> None:
    """Trim one of our Celery queues, and make it expire.

    Celery drops an expired message only when a worker takes it, so with no worker the queue would grow for ever.
    """

    def trim(client: redis.Redis) -> None:
        both = client.pipeline()
        both.ltrim(queue, 0, _MOST_QUEUED - 1)
        both.expire(queue, _QUEUE_LIFE_SECONDS)
        both.execute()

    if queue in QUEUES:
        redis_client.attempt(trim)


def after_commit(*, topics: Collection[str] = (), jobs: Collection[str] = ()) -> None:
    transaction.on_commit(lambda: hint(topics=topics, jobs=jobs), robust=True)


def hint(*, topics: Collection[str] = (), jobs: Collection[str] = ()) -> None:
    if settings.REDIS_URL:
        _relay(os.getpid()).add(topics, jobs)
    for listener in topic_listeners:
        listener(topics)
    for listener in job_listeners:
        listener(jobs)


class _Relay:
    """A thread that sends wake-ups to Redis. Those that pile up during one batch go together in the next."""

    def __init__(self) -> None:
        self._changed = threading.Condition()
        self._topics: set[str] = set()
        self._jobs: set[str] = set()
        threading.Thread(target=self._run, name="wake", daemon=True).start()

    def add(self, topics: Collection[str], jobs: Collection[str]) -> None:
        with self._changed:
            self._topics.update(topics)
            self._jobs.update(jobs)
            self._changed.notify()

    def _run(self) -> None:
        while True:
            with self._changed:
                self._changed.wait_for(lambda: self._topics or self._jobs)
                topics, jobs, self._topics, self._jobs = self._topics, self._jobs, set(), set()
            redis_client.attempt(partial(_send, topics, jobs))
            time.sleep(_WORKERS_PAUSE_SECONDS if job_listeners else RELAY_PAUSE_SECONDS)


def _send(topics: set[str], jobs: set[str], client: redis.Redis) -> None:
    if topics:
        client.publish(channel(), " ".join(topics))
    for job in jobs:
        entry = current_app.conf.beat_schedule[job]
        _publisher(settings.REDIS_URL).send_task(entry["task"], ignore_result=True, **entry["options"])


@cache
def _relay(process_id: int) -> _Relay:
    """Return this process's relay. Each has its own, since a thread does not survive a fork."""
    return _Relay()


@cache
def _publisher(url: str) -> Celery:
    """Return a Celery app for publishing, with short timeouts. By default a frozen Redis would block it for ever."""
    app = Celery(broker=redis_client.broker_url(url), set_as_current=False, fixups=[])
    app.conf.task_publish_retry = False
    app.conf.broker_transport_options = {
        "socket_timeout": redis_client.TIMEOUT_SECONDS,
        "socket_connect_timeout": redis_client.TIMEOUT_SECONDS,
        "max_retries": 0,
    }
    return app
