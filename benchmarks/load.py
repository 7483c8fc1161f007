"""Generating load: whole games of legal moves from many clients at once, each move with an idempotency key."""

import asyncio
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Iterable
from contextlib import asynccontextmanager
from dataclasses import dataclass
from random import Random
from typing import Any, TypeVar
from uuid import uuid4

import aiohttp

from games.engine import deal, legality, rules, turns
from games.engine.moves import Move

CLIENTS = 16

T = TypeVar("T")
R = TypeVar("R")

# All that an app needs to draw the table and animate the move.
WHOLE_TABLE = """mutation Move($gameId: ID!, $move: MoveInput!, $version: Int!, $key: String) {
  makeMove(gameId: $gameId, move: $move, expectedVersion: $version, idempotencyKey: $key) {
    game {
      id status version inviteCode rules { anySetPlaysAgain hints } turnSeconds mySeat myTurn callerSeat
      deadline pausedUntil pileCount hand commitment legalMoves { ...Move } plan { ...Move } result { ...Result }
      seats { seat player { id displayName avatar } bot status handCount sets { card covered } points }
    }
    action {
      number seat by move { ...Move } createdAt
      events {
        __typename
        ... on Asked { seat targetSeat card } ... on HandedOver { fromSeat toSeat card count }
        ... on WentWild { seat drawn lucky } ... on Drew { seat drawn } ... on SetLaid { seat card }
        ... on SetCovered { seat targetSeat card } ... on TurnStarted { seat } ... on Finished { result { ...Result } }
      }
    }
  }
}
fragment Move on Move { type targetSeat card }
fragment Result on Result { winnerSeat scores endReason tieBreak { seat card } }"""


@dataclass(frozen=True)
class Script:
    """A dealt game, with every move of it worked out beforehand."""

    game_id: str
    version: int
    tokens: tuple[str, ...]
    moves: list[tuple[int, Move]]


class Client:
    def __init__(self, http: aiohttp.ClientSession, url: str) -> None:
        self.http, self.url = http, url
        self.seconds: list[float] = []

    async def send(self, method: str, path: str, token: str = "", body: object = None, key: str = "") -> Any:
        headers = {"Authorization": f"Bearer {token}", **({"Idempotency-Key": key} if key else {})}
        started = time.perf_counter()
        async with self.http.request(method, self.url + path, json=body, headers=headers) as reply:
            found = await reply.json(content_type=None)
        self.seconds.append(time.perf_counter() - started)
        assert reply.status == 200 and "errors" not in found, found
        return found

    async def guest(self) -> str:
        return str((await self.send("POST", "/api/v1/guests", body={"display_name": "Guest"}))["token"])

    async def deal(self, random: Random, tokens: tuple[str, ...] = (), **setup: object) -> Script:
        shuffle, (host, other) = deal.shuffle(random), tokens or (await self.guest(), await self.guest())
        game = await self.send("POST", "/api/v1/games", host, {"seats": 2, "deck": shuffle.deck, **setup})
        game = await self.send("POST", "/api/v1/games/join", other, {"invite_code": game["invite_code"]})
        return Script(game["id"], game["version"], (host, other), play_through(shuffle, random))

    async def move(self, script: Script, index: int, style: str = "rest") -> None:
        (seat, move), version, key = script.moves[index], script.version + index, uuid4().hex
        if style == "rest":
            body = {"type": move.type, "target_seat": move.target_seat, "card": move.card, "expected_version": version}
            await self.send("POST", f"/api/v1/games/{script.game_id}/moves", script.tokens[seat], body, key)
        else:
            asked = {"type": move.type, "targetSeat": move.target_seat, "card": move.card}
            variables = {"gameId": script.game_id, "move": asked, "version": version, "key": key}
            await self.send("POST", "/graphql", script.tokens[seat], {"query": WHOLE_TABLE, "variables": variables})

    async def play(self, script: Script, style: str = "rest") -> None:
        for index in range(len(script.moves)):
            await self.move(script, index, style)


@asynccontextmanager
async def client(url: str) -> AsyncIterator[Client]:
    async with aiohttp.ClientSession(connector=aiohttp.TCPConnector(limit=0)) as http:
        yield Client(http, url)


async def each(items: Iterable[T], work: Callable[[T], Awaitable[R]], clients: int = CLIENTS) -> list[R]:
    """Do the work for every item, with this many going on at a time."""
    waiting = iter(items)

    async def one_client() -> list[R]:
        return [await work(item) for item in waiting]

    return [result for some in await asyncio.gather(*(one_client() for _ in range(clients))) for result in some]


def play_through(shuffle: deal.Shuffle, random: Random) -> list[tuple[int, Move]]:
    state, moves = deal.deal(shuffle, 2, rules.Rules(), rules.newest_version()).state, []
    while (seat := state.caller) is not None:
        move = random.choice(legality.legal_moves(state, seat))
        moves.append((seat, move))
        state = turns.apply(state, seat, move).state
    return moves
