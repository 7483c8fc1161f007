"""Clients that behave as phones do: they retry with the same key until they get an answer, and keep a record."""

import asyncio
import json
import ssl
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import cycle
from random import Random
from typing import Any
from urllib.parse import urlsplit
from uuid import uuid4

import aiohttp

GRAPHQL_MOVE = """mutation($id: ID!, $move: MoveInput!, $version: Int!, $key: String) {
  makeMove(gameId: $id, move: $move, expectedVersion: $version, idempotencyKey: $key) { action { number } } }"""
SHORT_CLOCK = 2


@dataclass(frozen=True)
class Acknowledged:
    game_id: str
    number: int
    seat: int
    key: str
    move: dict[str, Any]


@dataclass
class Records:
    """The clients' own record of what happened, kept independently of the server."""

    moves: list[Acknowledged] = field(default_factory=list)
    games: list[str] = field(default_factory=list)
    # Turns that a client let run out on purpose: the game, its version then, and the deadline.
    left_to_the_clock: list[tuple[str, int, str]] = field(default_factory=list)
    # The numbers of the actions that a watcher's stream brought, by game.
    watched: dict[str, list[int]] = field(default_factory=dict)
    retries: Counter[str] = field(default_factory=Counter)
    surprises: list[str] = field(default_factory=list)
    kinds: Iterator[str] = field(default_factory=lambda: cycle(["short clock", "with a bot", *["people"] * 8]))


class Family:
    """Two people, who play one game after another."""

    def __init__(
        self, http: aiohttp.ClientSession, urls: list[str], trust: ssl.SSLContext, records: Records, random: Random
    ) -> None:
        self.http, self.urls, self.trust, self.records, self.random = http, urls, trust, records, random
        self.cut_share = 0.0
        self.tokens: list[str] = []

    async def sign_up(self, *, with_alerts: bool) -> None:
        for _ in range(2):
            token = (await self.call("POST", "/api/v1/guests", "", {"display_name": "Guest"}))["token"]
            address = {"channel": "EXPO", "token": f"ExponentPushToken[{uuid4().hex[:22]}]"}
            if with_alerts:
                assert (await self.call("PUT", "/api/v1/me/push-address", token, address))["deliverable"]
            self.tokens.append(token)

    async def play_one_game(self) -> None:
        kind = next(self.records.kinds)
        setup = {"seats": 3, "bots": ["NORMAL"]} if kind == "with a bot" else {"seats": 2}
        clock = {"turn_seconds": SHORT_CLOCK} if kind == "short clock" else {}
        game = await self.call("POST", "/api/v1/games", self.tokens[0], {**setup, **clock}, key=uuid4().hex)
        self.records.games.append(game["id"])
        if game["invite_code"]:
            game = await self.call("POST", "/api/v1/games/join", self.tokens[1], {"invite_code": game["invite_code"]})

        while game["status"] == "ACTIVE":
            if not game["my_turn"]:
                game = await self.look(game)
            elif kind == "short clock" and (self.random.random() < 0.04 or not self.records.left_to_the_clock):
                self.records.left_to_the_clock.append((game["id"], game["version"], game["deadline"]))
                seen = game["version"]
                while (game := await self.look(game))["version"] == seen:
                    await asyncio.sleep(0.3)
            else:
                game = await self.move(game)

    async def look(self, game: dict[str, Any]) -> Any:
        """Fetch the game again, as the Caller if the Caller is a person."""
        if game["my_seat"] == game["caller_seat"] or game["caller_seat"] >= len(self.tokens):
            await asyncio.sleep(0.05)
        return await self.call("GET", f"/api/v1/games/{game['id']}", self.tokens[game["caller_seat"] % 2])

    async def move(self, game: dict[str, Any]) -> Any:
        seat, move, key = game["my_seat"], self.random.choice(game["legal_moves"]), uuid4().hex
        if self.random.random() < 0.8:
            body = {**move, "expected_version": game["version"]}
            reply = await self.call("POST", f"/api/v1/games/{game['id']}/moves", self.tokens[seat], body, key=key)
        else:
            asked = {"type": move["type"], "targetSeat": move["target_seat"], "card": move["card"]}
            variables = {"id": game["id"], "move": asked, "version": game["version"], "key": key}
            found = await self.call(
                "POST", "/graphql", self.tokens[seat], {"query": GRAPHQL_MOVE, "variables": variables}
            )
            reply = found["errors"][0]["extensions"] if "errors" in found else found["data"]["makeMove"]

        if "action" in reply:
            self.records.moves.append(Acknowledged(game["id"], reply["action"]["number"], seat, key, move))
        elif game["turn_seconds"] != SHORT_CLOCK or reply["code"] not in ("STALE_VERSION", "GAME_NOT_ACTIVE"):
            self.records.surprises.append(f"A legal move in game {game['id']} got {reply['code']}")
        return reply.get("game") or await self.call("GET", f"/api/v1/games/{game['id']}", self.tokens[seat])

    async def call(self, method: str, path: str, token: str, body: object = None, key: str = "") -> Any:
        headers = {"Authorization": f"Bearer {token}", **({"Idempotency-Key": key} if key else {})}
        while True:
            url = self.random.choice(self.urls)
            try:
                if body and token and self.random.random() < self.cut_share:
                    await self.send_and_hang_up(url, f"{method} {path}", headers, body)
                async with self.http.request(method, url + path, json=body, headers=headers) as reply:
                    if reply.status < 500:
                        return await reply.json(content_type=None)
                    self.records.retries[str(reply.status)] += 1
                    # A 502 is the proxy's word for a process that was killed.
                    if reply.status != 502 and (reply.status != 503 or "Retry-After" not in reply.headers):
                        self.records.surprises.append(f"{method} {path} got {reply.status}")
            except (aiohttp.ClientError, OSError):
                self.records.retries["no answer"] += 1
            await asyncio.sleep(self.random.uniform(0.02, 0.2))

    async def send_and_hang_up(self, url: str, line: str, headers: dict[str, str], body: object) -> None:
        """Send a request and cut the connection before its reply. The retry follows at once, so the two may race."""
        content = json.dumps(body)
        head = {**headers, "Host": "localhost", "Content-Type": "application/json", "Content-Length": len(content)}
        _, writer = await asyncio.open_connection("127.0.0.1", urlsplit(url).port, ssl=self.trust)
        writer.write("\r\n".join([f"{line} HTTP/1.1", *(f"{k}: {v}" for k, v in head.items()), "", content]).encode())
        await writer.drain()
        await asyncio.sleep(self.random.uniform(0, 0.01))
        writer.transport.abort()
        self.records.retries["cut"] += 1
