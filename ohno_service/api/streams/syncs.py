"""Waiting for news: a `sync` that is held, and the subscription that is its twin.

A waiting app holds no thread and no database connection.
"""

import asyncio
import time
from collections.abc import AsyncGenerator, Awaitable, Callable
from contextlib import suppress
from dataclasses import replace
from datetime import datetime
from functools import partial

from django.http import HttpResponse
from django.utils import timezone

from ohno_service.api.http import connection_limits, failures
from ohno_service.api.streams.hub import hub
from ohno_service.base import errors
from ohno_service.base.jobs import wake
from ohno_service.updates import sync
from ohno_service.updates.sync import Asked, Sync
from players.accounts.selectors import actors
from players.accounts.selectors.actors import Actor


class HeldResponse(HttpResponse):
    """A response with no news, in whose place the gateway sends what `finish` gives."""

    finish: Callable[[float], Awaitable[HttpResponse]]
    """It takes the seconds for which the request has waited already."""


async def wait(actor: Actor, asked: Asked, last: Sync, *, read_at: datetime, seconds: float) -> Sync:
    """Return the next reply that has news, or one without any after `seconds`.

    `last` is the reply that was read at `read_at`.
    """
    ends_at = time.monotonic() + seconds
    with hub.watch(actor, wake.topic("player", actor.player_id), client=asked.client, since=read_at) as bell:
        while True:
            left = ends_at - time.monotonic()
            due = (last.refresh_at - timezone.now()).total_seconds() if last.refresh_at else left
            await _listen(bell, min(left, due))
            if hub.closed:
                raise errors.Unavailable("This server is stopping. Ask again.")
            if left <= due and not bell.is_set():
                return replace(last, server_time=timezone.now())
            bell.clear()
            last, has_news = await connection_limits.in_turn(partial(_read, actor, replace(asked, since=last.token)))
            if has_news or time.monotonic() >= ends_at:
                return last


async def follow(actor: Actor, asked: Asked) -> AsyncGenerator[Sync, None]:
    """Yield one reply at once, and then one whenever there is news."""
    try:
        with hub.watch(actor, wake.topic("player", actor.player_id)) as bell:
            while not hub.closed:
                bell.clear()
                reply, has_news = await connection_limits.in_turn(partial(_read, actor, asked))
                if has_news or not asked.waits:
                    yield reply
                asked, more, due_at = replace(asked, since=reply.token, waits=True), reply.more, reply.refresh_at
                del reply  # So that an idle subscription holds no copy.
                if not more:
                    await _listen(bell, (due_at - timezone.now()).total_seconds() if due_at else None)
    except Exception as error:
        raise failures.as_refusal(error) from None


async def _listen(bell: asyncio.Event, seconds: float | None) -> None:
    with suppress(TimeoutError):
        async with asyncio.timeout(seconds):
            await bell.wait()


def _read(actor: Actor, asked: Asked) -> tuple[Sync, bool]:
    if not actors.live_devices([actor.device_id]):
        raise actors.refusal_of_stream(actor.device_id)
    return sync.read(actor, asked, now=timezone.now())
