"""The live streams of a game's actions and of a player's updates.

Each stream subscribes to wake-ups before it first reads, so it cannot miss a change.
"""

import asyncio
from collections.abc import AsyncGenerator, Awaitable, Callable, Sequence
from typing import TypeVar
from uuid import UUID

from django.utils import timezone

from games.selectors import log, views
from games.selectors.log import Played
from ohno_service.api.http import connection_limits, failures
from ohno_service.api.streams.hub import hub
from ohno_service.base import errors, paging
from ohno_service.base.jobs import wake
from ohno_service.updates import feed
from ohno_service.updates.feed import Update
from players.accounts.selectors import actors
from players.accounts.selectors.actors import Actor

RETRY_SECONDS = 2

T = TypeVar("T")


def game_updates(actor: Actor, game_id: UUID, after: int) -> AsyncGenerator[Played, None]:
    def read() -> tuple[list[Played], bool]:
        nonlocal after
        game = views.game(actor, game_id, now=timezone.now())
        found = [Played(game, action) for action in log.actions(game, after)]
        after = max(after, game.version)
        return found, False

    return _follow(actor, wake.topic("game", game_id), read)


def my_updates(actor: Actor, cursor: str | None) -> AsyncGenerator[Update, None]:
    caught_up = False

    def read() -> tuple[Sequence[Update], bool]:
        nonlocal cursor, caught_up
        page = feed.page(actor, cursor, paging.MAX_LIMIT, now=timezone.now())
        cursor = page.cursor
        if page.next or caught_up:
            return page.items, page.next is not None
        caught_up = True
        return (*page.items, Update(cursor, caught_up=True)), False

    return _follow(actor, wake.topic("player", actor.player_id), read)


def _follow(actor: Actor, topic: str, read: Callable[[], tuple[Sequence[T], bool]]) -> AsyncGenerator[T, None]:
    """Follow a topic with a read of this stream's own, which runs on a thread once the token has been checked."""
    just_signed_in = True  # The request that opened the stream has just checked the token.

    def check_and_read() -> tuple[Sequence[T], bool]:
        nonlocal just_signed_in
        is_checked, just_signed_in = just_signed_in, False
        if not (is_checked or actors.live_devices([actor.device_id])):
            raise actors.refusal_of_stream(actor.device_id)
        return read()

    return follow(actor, [topic], lambda: connection_limits.in_turn(check_and_read))


async def follow(
    actor: Actor, topics: Sequence[str], read: Callable[[], Awaitable[tuple[Sequence[T], bool]]]
) -> AsyncGenerator[T, None]:
    """Yield what `read` finds, and read again whenever one of the topics may have changed.

    `read` checks the token, and returns what is new and whether there is more. The stream waits out a database that is
    down, and ends with any other refusal, as when the player leaves the seat or a watcher may no longer watch.
    """
    with hub.watch(actor, *topics) as bell:
        while not hub.closed:
            bell.clear()
            try:
                found, more = await read()
            except Exception as error:
                refusal = failures.as_refusal(error)
                if not isinstance(refusal, errors.Unavailable):
                    raise refusal from None
                await asyncio.sleep(RETRY_SECONDS)
                continue
            backlog = list(reversed(found))
            del found
            while backlog:  # Items are popped, so that an idle stream holds none in memory.
                yield backlog.pop()
            if not more:
                await bell.wait()
