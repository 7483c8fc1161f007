"""A class that plays one season after another, and the check that each round was dealt and counted once."""

import asyncio
import json
from collections.abc import Iterator
from contextlib import suppress
from typing import Any
from uuid import uuid4

import aiohttp

from benchmarks import rig
from benchmarks.drill.phones import Family

PUPILS, ROUNDS, MOVES_AT_A_TABLE = 5, 2, 6
PLANT = "UPDATE seasons_entry SET stars = stars + 3 WHERE id = (SELECT id FROM seasons_entry LIMIT 1)"
_WRONG = f"""SELECT e.season_id FROM seasons_entry e JOIN seasons_season n ON n.id = e.season_id,
    LATERAL (SELECT count(*) AS games,
            sum(CASE WHEN g.winner = s.number THEN 3 ELSE (s.status = 'PLAYING')::int END) AS stars
        FROM games_seat s JOIN games_game g ON g.id = s.game_id
        WHERE s.player_id = e.player_id AND g.season_id = e.season_id) played
    WHERE (n.status, e.games, played.games, e.stars) <> ('FINISHED', {ROUNDS}, {ROUNDS}, played.stars)"""


class League(Family):
    """A teacher and her pupils. They make a few moves at each table, she watches one, and she ends the round."""

    teacher, group = "", ""
    pupils: dict[str, str]

    async def found(self, database: str) -> None:
        made = await self.post("/guests", display_name="Teacher")
        self.teacher, self.pupils = made["token"], {}
        rig.query(database, "UPDATE players_player SET vouched = true WHERE id = %s", made["player"]["id"])
        self.group = (await self.post("/groups", name="Class"))["id"]
        for card in (await self.post(f"/groups/{self.group}/pupils", names=["Pupil"] * PUPILS))["items"]:
            self.pupils[card["player"]["id"]] = (await self.post("/auth/pair", code=card["login_code"]))["token"]

    async def play_one_game(self) -> None:
        """Play a whole season."""
        season = await self.post(f"/groups/{self.group}/seasons", rounds=ROUNDS, player_ids=list(self.pupils))
        path = f"/seasons/{season['id']}"
        for number in range(1, ROUNDS + 1):
            while len(tables := (await self.get(f"{path}/tables?round={number}"))["items"]) < PUPILS // 2:
                await asyncio.sleep(0.3)
            watching = asyncio.create_task(self._watch(tables[0]["id"]))
            for table in tables:
                await self._play_a_little(table)
            await self.post(f"{path}/end-round", round=number)
            await watching
        while (await self.get(path))["status"] == "RUNNING":
            await asyncio.sleep(0.3)

    async def _play_a_little(self, table: dict[str, Any]) -> None:
        self.records.games.append(table["id"])
        self.tokens = [self.pupils[seat["player"]["id"]] for seat in table["seats"]]
        movers: list[int] = []
        while len(movers) < MOVES_AT_A_TABLE or len(set(movers)) < len(self.tokens):  # Stars need a move.
            if (caller := (await self.get(f"/games/{table['id']}/watch"))["caller_seat"]) is None:
                return
            await self.move(await self.call("GET", f"/api/v1/games/{table['id']}", self.tokens[caller]))
            movers.append(caller)

    async def _watch(self, game_id: str) -> None:
        """Follow a game as a watcher, to its end, and resume whenever the stream breaks."""
        seen = self.records.watched[game_id] = []
        headers, timeout = {"Authorization": f"Bearer {self.teacher}"}, aiohttp.ClientTimeout(sock_read=30)
        while True:
            url = f"{self.urls[0]}/api/v1/games/{game_id}/watch/events?after={seen[-1] if seen else 0}"
            with suppress(aiohttp.ClientError, OSError):
                async with self.http.get(url, headers=headers, timeout=timeout) as reply:
                    async for line in reply.content:
                        if line.startswith(b'data: {"game"') and line.endswith(b"\n"):
                            told = json.loads(line.removeprefix(b"data: "))
                            seen.append(told["action"]["number"])
                            if told["game"]["status"] != "ACTIVE" and seen[-1] == told["game"]["version"]:
                                return
            await asyncio.sleep(0.3)

    async def get(self, path: str) -> Any:
        return await self.call("GET", f"/api/v1{path}", self.teacher)

    async def post(self, path: str, **body: object) -> Any:
        return await self.call("POST", f"/api/v1{path}", self.teacher, body, key=uuid4().hex)


def complaints(database: str) -> Iterator[str]:
    for (season_id,) in set(rig.query(database, _WRONG)):
        yield f"Season {season_id} is unfinished, or a round of it was not dealt or counted exactly once"
