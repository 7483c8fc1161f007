"""The two streams. Each starts to watch first and reads second, so nothing can fall in between."""

import asyncio
from collections.abc import AsyncGenerator, Callable, Sequence
from typing import TypeVar
from uuid import UUID

from django.utils import timezone

from games.selectors import log, views
from games.selectors.log import Played
from ohno_service.api import db, failures
from ohno_service.api.streams.hub import hub
from ohno_service.base import errors, wake
from ohno_service.flows import updates
from ohno_service.flows.updates import Update
from players.selectors import actors
from players.selectors.actors import Actor

RETRY_SECONDS = 2

T = TypeVar("T")


def game_updates(actor: Actor, game_id: UUID, after: int) -> AsyncGenerator[Played, None]:
    def read() -> list[Played]:
        nonlocal after
        game = views.game(actor, game_id, now=timezone.now())
        found = [Played(game, action) for action in log.actions(game, after)]
        after = max(after, game.version)
        return found

    return _follow(actor, wake.topic("game", game_id), read)


def my_updates(actor: Actor, cursor: str | None) -> AsyncGenerator[Update, None]:
    def read() -> list[Update]:
        nonlocal cursor
        now = timezone.now()
        found = updates.after(actor.player_id, cursor, now=now) if cursor else [updates.start(actor.player_id, now=now)]
        cursor = found[-1].cursor if found else cursor
        return found

    return _follow(actor, wake.topic("player", actor.player_id), read)


async def _follow(actor: Actor, topic: str, read: Callable[[], Sequence[T]]) -> AsyncGenerator[T, None]:
    """Ends with a refusal when the token dies or the seat is left. Waits out a database that is down."""

    def check_and_read() -> list[T]:
        if not actors.live_devices([actor.device_id]):
            raise errors.Unauthenticated("This token has been revoked, or its player suspended.")
        return list(reversed(read()))

    with hub.watch(actor, topic) as bell:
        while not hub.closed:
            bell.clear()
            try:
                backlog = await db.run(check_and_read)
            except Exception as error:
                refusal = failures.as_refusal(error)
                if not isinstance(refusal, errors.Unavailable):
                    raise refusal from None
                await asyncio.sleep(RETRY_SECONDS)
                continue
            while backlog:  # Popped, so that an idle stream keeps none of it.
                yield backlog.pop()
            await bell.wait()
