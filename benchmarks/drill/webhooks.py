"""A studio's server in the drill: its webhook's receiver, and the check on what that has heard."""

import asyncio
import subprocess
from collections import defaultdict
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager
from functools import partial
from typing import Any

import aiohttp
from aiohttp import web
from standardwebhooks import Webhook, WebhookVerificationError

from benchmarks import rig
from tests.support.services import Server, clean_environment, free_port

SETTINGS = {"OHNO_WEBHOOK_PRIVATE_HOSTS": "127.0.0.1"}
# Events are kept only from when a key and a webhook exist.
_ENDED = "SELECT id::text FROM games_game WHERE ended_at > (SELECT created_at + interval '1s' FROM studio_webhook)"
# The last game to end has now not ended, so the studio was told of something that is not so.
PLANT = "UPDATE games_game SET ended_at = NULL WHERE ended_at = (SELECT max(ended_at) FROM games_game)"
_EVER_ENDED = "SELECT id::text FROM games_game WHERE ended_at IS NOT NULL"


class Studio:
    """A fake studio server that receives webhooks.

    It stalls when the other fake servers do. While `flaky` is set, it also answers one post in five with a 500.
    """

    def __init__(self) -> None:
        self.flaky, self.posts, self.forged = True, 0, 0
        self.ids: dict[str, set[str]] = defaultdict(set)
        self.taken: set[str] = set()

    @asynccontextmanager
    async def running(self, at: Server, settings: dict[str, Any], answering: asyncio.Event) -> AsyncIterator[None]:
        """Make a key and a webhook with the release that this server runs, and receive its posts."""
        command, port = [*at.command[: at.command.index("serve")], "server_key", "drill"], free_port()
        make = partial(subprocess.run, env=clean_environment(**settings), check=True, capture_output=True, text=True)
        key = await asyncio.to_thread(make, command)
        wish = {"url": f"http://127.0.0.1:{port}/", "types": ["game.finished", "game.cancelled"]}
        async with aiohttp.ClientSession(headers={"Authorization": f"Bearer {key.stdout.strip()}"}) as http:
            made = await http.post(f"{at.url}/api/v1/server/webhooks", json=wish, raise_for_status=True)
            checker = Webhook((await made.json())["secret"])

        async def receive(request: web.BaseRequest) -> web.Response:
            try:
                game_id = checker.verify(await request.read(), dict(request.headers))["data"]["game_id"]
            except WebhookVerificationError:
                self.forged += 1
                return web.Response(status=400)
            self.ids[game_id].add(request.headers["webhook-id"])
            await answering.wait()
            self.posts += 1
            if self.flaky and self.posts % 5 == 0:
                return web.Response(status=500)
            self.taken.add(game_id)
            return web.Response(status=204)

        server = web.Server(receive, access_log=None)
        async with await asyncio.get_running_loop().create_server(server, "127.0.0.1", port):
            yield

    async def catch_up(self, database: str, seconds: int) -> None:
        """Wait until the webhook has received the end of every game that is over, or until the time runs out."""
        for _ in range(seconds * 2):
            if self.taken >= {game_id for (game_id,) in rig.query(database, _ENDED)}:
                return
            await asyncio.sleep(0.5)

    def complaints(self, database: str) -> Iterator[str]:
        ended = {game_id for (game_id,) in rig.query(database, _ENDED)}
        ever = {game_id for (game_id,) in rig.query(database, _EVER_ENDED)}
        yield from (f"The end of game {game} was never heard of" for game in ended - self.taken)
        yield from (f"Game {game} was heard of, and has not ended" for game in self.ids.keys() - ever)
        yield from (f"Game {game} came under {len(ids)} ids" for game, ids in self.ids.items() if len(ids) > 1)
        if self.forged:
            yield f"{self.forged} posts had a wrong signature"
