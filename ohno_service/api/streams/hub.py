"""Waking this process's streams when their data may have changed.

Wake-ups arrive quickly but can be lost, so the database is polled too.
"""

import asyncio
import logging
from collections import Counter, defaultdict, deque
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta
from functools import partial
from itertools import takewhile
from uuid import UUID

import redis.asyncio
from django.conf import settings
from django.utils import timezone

from ohno_service.api.http import failures, threads
from ohno_service.base import counters, errors, limits
from ohno_service.base.jobs import wake
from ohno_service.updates import discovery, feed
from players.accounts.selectors import actors
from players.accounts.selectors.actors import Actor

logger = logging.getLogger(__name__)

POLL_SECONDS = 10
POLL_CHUNK = 500
# A held sync reads first and listens afterwards, so it asks what has rung in between. The poll covers any more.
_RECENT_RINGS = 5000
# A change carries a time from before its commit, so each poll overlaps the one before.
POLL_OVERLAP = timedelta(seconds=15)


class Hub:
    """Wakes this process's streams. It runs on the event loop.

    One poll covers all streams, so an idle stream makes no query of its own.
    """

    def __init__(self) -> None:
        self.closed = False
        self._bells: dict[str, dict[asyncio.Event, str]] = defaultdict(dict)
        self._recent: deque[tuple[datetime, str, str]] = deque(maxlen=_RECENT_RINGS)
        self._open: Counter[UUID] = Counter()
        self._tasks: list[asyncio.Task[None]] = []

    def start(self) -> None:
        loop = asyncio.get_running_loop()
        self._tasks = [loop.create_task(self._poll())]
        if settings.REDIS_URL:
            self._tasks.append(loop.create_task(self._listen()))
        else:

            def from_any_thread(topics: Collection[str]) -> None:
                if not self.closed:
                    loop.call_soon_threadsafe(self.ring, topics)

            wake.topic_listeners.append(from_any_thread)

    @property
    def is_listening(self) -> bool:
        return bool(self._tasks)

    def close(self) -> None:
        """End every stream, so that the server can stop. Clients reconnect to another."""
        self.closed = True
        self.ring(list(self._bells))
        for task in self._tasks:
            task.cancel()

    def ring(self, topics: Collection[str]) -> None:
        now = timezone.now()
        for topic, _, unheard_by in (each.partition("!") for each in topics):
            self._recent.append((now, topic, unheard_by))
            for bell, client in self._bells.get(topic, {}).items():
                if not client or client != unheard_by:
                    bell.set()

    def check_stream_limit(self, actor: Actor) -> None:
        if self._open[actor.player_id] >= limits.STREAMS_PER_PLAYER:
            raise errors.RateLimited(f"A player may have {limits.STREAMS_PER_PLAYER} streams open.", retry_after=30)

    @contextmanager
    def watch(
        self, actor: Actor, *topics: str, client: str = "", since: datetime | None = None
    ) -> Iterator[asyncio.Event]:
        """Yield an event that is set when a topic may have changed, or the actor's token may have stopped working.

        It is set from the start if that has happened after `since`.
        """
        self.check_stream_limit(actor)
        bell, topics = asyncio.Event(), (*topics, wake.topic("device", actor.device_id))
        self._open[actor.player_id] += 1
        counters.shift("streams", by=1)
        for each in topics:
            self._bells[each][bell] = client
        missed = takewhile(lambda ring: since and ring[0] >= since, reversed(self._recent))
        if self.closed or any(rung in topics and (not client or client != unheard) for _, rung, unheard in missed):
            bell.set()
        try:
            yield bell
        finally:
            counters.shift("streams", by=-1)
            self._open[actor.player_id] -= 1
            if not self._open[actor.player_id]:
                del self._open[actor.player_id]
            for each in topics:
                del self._bells[each][bell]
                if not self._bells[each]:
                    del self._bells[each]

    async def _poll(self) -> None:
        since, notice = timezone.now(), ""
        while True:
            await asyncio.sleep(POLL_SECONDS)
            started, topics = timezone.now(), sorted(self._bells)
            since = min(since, started - timedelta(seconds=POLL_SECONDS))  # The clock may have been set back.
            try:
                if topics and notice != (notice := await threads.run(feed.current_notice)):
                    self.ring([topic for topic in topics if topic.startswith("player:")])
                for first in range(0, len(topics), POLL_CHUNK):
                    self.ring(
                        await threads.run(partial(_changed, topics[first : first + POLL_CHUNK], since - POLL_OVERLAP))
                    )
                since = started
            except Exception as error:
                failures.as_refusal(error)  # This logs the error. The next poll covers this period too.

    async def _listen(self) -> None:
        while True:
            try:
                client = redis.asyncio.from_url(settings.REDIS_URL, socket_connect_timeout=2, socket_keepalive=True)
                async with client, client.pubsub(ignore_subscribe_messages=True) as channel:
                    await channel.subscribe(wake.channel())
                    while True:
                        if message := await channel.get_message(timeout=POLL_SECONDS):
                            self.ring(message["data"].decode().split())
            except Exception as error:
                if not isinstance(error, redis.RedisError | OSError):
                    logger.exception("Could not listen to Redis")
                await asyncio.sleep(1)


def _changed(topics: list[str], since: datetime) -> list[str]:
    watched: dict[str, list[UUID]] = defaultdict(list)
    for kind, row_id in (topic.split(":") for topic in topics):
        watched[kind].append(UUID(row_id))
    changed = {
        "game": feed.changed_games(watched["game"], since),
        "player": discovery.changed_players(watched["player"], since),
        # No row says when a group last changed. This costs one read for each season, however many follow it.
        "group": set(watched["group"]),
        "device": set(watched["device"]) - actors.live_devices(watched["device"]),
    }
    return [wake.topic(kind, row_id) for kind, row_ids in changed.items() for row_id in row_ids]


hub = Hub()
