"""The streams that many people follow at once: a watched game, and a season."""

from collections.abc import AsyncGenerator, Sequence
from contextlib import aclosing
from functools import partial
from uuid import UUID

from django.utils import timezone

from games.watching import following as game_following
from games.watching.selectors import WatchedAction
from ohno_service.api.http import connection_limits, failures
from ohno_service.api.streams import batches, feeds
from ohno_service.base.errors import Refusal
from ohno_service.base.jobs import wake
from ohno_service.seasons import following as season_following
from ohno_service.seasons import selectors as season_selectors
from ohno_service.seasons.following import SeasonUpdate, Sight
from players.accounts.selectors.actors import Actor

_SECONDS_TO_SEND = 0.001
_SHORTEST_REST_SECONDS = 0.5
_REST_SECONDS_FOR_EACH_STREAM = 0.01
# Keeps a season's reads to a fifth of one thread, even if many of its followers each need a read of their own.
_REST_FOR_EACH_SECOND_READ = 4


def watch_updates(actor: Actor, game_id: UUID, after: int) -> AsyncGenerator[WatchedAction, None]:
    topic = wake.topic("game", game_id)

    async def read() -> tuple[Sequence[WatchedAction], bool]:
        nonlocal after
        found, after = await batches.ask(topic, (actor, after), partial(_read_game, game_id), _rest_of_game)
        return found, False

    return feeds.follow(actor, [topic], read)


async def season_updates(actor: Actor, season_id: str | UUID, with_tables: bool) -> AsyncGenerator[SeasonUpdate, None]:
    """Yield a season whole, and then its changes. Those that come close together are sent as one."""
    try:
        season, _ = await connection_limits.in_turn(partial(season_selectors.find, actor, season_id))
    except Exception as error:
        raise failures.as_refusal(error) from None
    sight: Sight | None = None

    async def read() -> tuple[Sequence[SeasonUpdate], bool]:
        nonlocal sight
        # Newcomers have a batch of their own, so that they do not wait out the others' rest.
        key, rest = (season.id, with_tables, sight is None), _rest_of_season if sight else None
        found, sight = await batches.ask(key, (actor, sight), partial(_read_season, season.id, with_tables), rest)
        return found, False

    topics = [wake.topic(kind, season.group_id) for kind in (["group", "tables"] if with_tables else ["group"])]
    async with aclosing(feeds.follow(actor, topics, read)) as updates:
        async for update in updates:
            yield update


def _rest_of_game(streams: int, seconds_read: float) -> float:
    """Return about the time that it takes to send a move to these streams, so that all are back for the next read."""
    return min((streams - 1) * _SECONDS_TO_SEND, _SHORTEST_REST_SECONDS)


def _rest_of_season(streams: int, seconds_read: float) -> float:
    """Return the wait between two reads of a season. It grows with the audience, so the cost of a minute does not."""
    for_streams = _SHORTEST_REST_SECONDS + streams * _REST_SECONDS_FOR_EACH_STREAM
    return max(for_streams, min(seconds_read * _REST_FOR_EACH_SECOND_READ, 10))


def _read_game(game_id: UUID, asked: Sequence[tuple[Actor, int]]) -> list[game_following.Progress | Refusal]:
    return game_following.read(game_id, asked, now=timezone.now())


def _read_season(
    season_id: UUID, with_tables: bool, asked: Sequence[tuple[Actor, Sight | None]]
) -> list[season_following.Progress | Refusal]:
    return season_following.read(season_id, asked, with_tables=with_tables, now=timezone.now())
