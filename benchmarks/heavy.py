"""What the dearest requests cost, in moves, for a player with a long history. And how much memory each adds."""

import asyncio
import json
import re
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from pathlib import Path
from random import Random
from typing import Any

import httpx

from benchmarks import dear_queries, load, rig, veteran
from benchmarks.rig import Rig
from benchmarks.veteran import Veteran
from tests.support.services import ROOT, Server

SHOWN = 14
MAY_TAKE_LONGER = ("export", "merge", "deletion")


@dataclass(frozen=True)
class Cost:
    cpu: float
    megabytes: float
    status: int


class Meter:
    """Sends one request at a time, and keeps the highest cost under each name."""

    def __init__(self, on: Rig, server: Server) -> None:
        self.on, self.server, self.costs = on, server, dict[str, Cost]()
        self.http = httpx.Client(base_url=server.url, timeout=600, trust_env=False)

    def cpu(self) -> float:
        return rig.cpu_seconds(self.server) + rig.cpu_seconds(self.on.postgres)

    def send(self, name: str, token: str, method: str, path: str, body: object = None) -> Any:
        process = Path(f"/proc/{self.server.family()[0].pid}")
        (process / "clear_refs").write_text("5")  # Starts the peak of memory afresh.
        memory, cpu = _peak(process), self.cpu()
        reply = self.http.request(method, path, json=body, headers={"Authorization": f"Bearer {token}"})
        assert reply.status_code < 500 and b'"code":"MALFORMED"' not in reply.content, (name, reply.text[:500])
        cost, worst = Cost(self.cpu() - cpu, _peak(process) - memory, reply.status_code), self.costs.get(name)
        dearer = max(cost, worst or cost, key=lambda each: each.cpu)
        self.costs[name] = Cost(dearer.cpu, max(cost.megabytes, (worst or cost).megabytes), dearer.status)
        return reply.json() if reply.content else None


def run(on: Rig) -> None:
    settings = on.deployment()
    with Server("--no-background", **settings) as server:
        meter = Meter(on, server)
        me, move = asyncio.run(_prepare(meter, settings["DATABASE_URL"]))
        values = _as_a_parent(meter, me)
        for name, path in _read_routes(values):
            meter.send(f"GET {name}", me.token, "GET", path)
        meter.send("export, in GraphQL", me.token, "POST", "/graphql", {"query": "{ me { export } }"})
        for name, query in dear_queries.of_every_field(values):
            meter.send(f"query {name}", me.token, "POST", "/graphql", {"query": query})
        for name, method, path, body in _writes(me, values):
            meter.send(name, me.token, method, f"/api/v1{path}", body)
        heir = meter.send("sign-up", me.partner, "POST", "/api/v1/guests", {"display_name": "Heir"})["token"]
        _sign_in(meter, "sign-in", heir, "heir@example.com")
        guest = "UPDATE players_account SET email = NULL WHERE email = 'me@example.com'"
        rig.query(settings["DATABASE_URL"], guest)
        _sign_in(meter, "merge", me.token, "heir@example.com")
        meter.send("deletion", heir, "DELETE", "/api/v1/me")

    ranked = sorted(meter.costs.items(), key=lambda each: -each[1].cpu)
    long = [each for each in ranked if any(word in each[0] for word in MAY_TAKE_LONGER)]
    rest = [each for each in ranked if each not in long]
    shown = dict([*long, *rest[:SHOWN], max(rest, key=lambda each: each[1].megabytes)])
    rows = [[name, round(cost.cpu / move), round(cost.megabytes), cost.status] for name, cost in shown.items()]
    rig.show(
        f"The dearest of {len(ranked)} kinds of request. A move is {1000 * move:.1f} ms",
        ["", "Moves", "MB", "Status"],
        rows,
    )


def _peak(process: Path) -> float:
    return int(re.findall(r"VmHWM:\s+(\d+)", (process / "status").read_text())[0]) / 1000


async def _prepare(meter: Meter, database: str) -> tuple[Veteran, float]:
    """With the CPU time of a move, sent alone as the other requests are."""
    async with load.client(meter.server.url) as client:
        me = await veteran.make(client, database)
        games = [await client.deal(Random(seed)) for seed in range(6)]
        before = meter.cpu()
        await load.each(games, client.play, clients=1)
        return me, (meter.cpu() - before) / sum(len(game.moves) for game in games)


def _sign_in(meter: Meter, name: str, token: str, email: str) -> None:
    meter.send("asking for a code", token, "POST", "/api/v1/auth/email/start", {"email": email})
    code = meter.send("reading the code", token, "GET", f"/api/v1/sandbox/email-code?email={email}")["code"]
    assert meter.send(name, token, "POST", "/api/v1/auth/email/confirm", {"email": email, "code": code})["token"]


def _as_a_parent(meter: Meter, me: Veteran) -> dict[str, str]:
    """A value for each argument. Every open game has changed since the cursor."""
    _sign_in(meter, "sign-in", me.token, "me@example.com")
    child = meter.send("adding a child", me.token, "POST", "/api/v1/me/children", {"display_name": "Kit"})
    cursor = meter.send("a first cursor", me.token, "GET", "/api/v1/me/updates")["cursor"]
    meter.send("rename", me.partner, "PATCH", "/api/v1/me", {"display_name": "Partner"})
    game, kit = me.running.game_id, child["player"]["id"]
    return {
        "id": game,
        "gameId": game,
        "game_id": game,
        "childId": kit,
        "child_id": kit,
        "email": "me@example.com",
        "updates": cursor,
    }


def _read_routes(values: dict[str, str]) -> Iterator[tuple[str, str]]:
    for path, operations in json.loads((ROOT / "docs/openapi.json").read_text())["paths"].items():
        if "get" in operations and not path.endswith("/events"):
            taken = {each["name"] for each in operations["get"]["parameters"]}
            most = {"limit": "200", "length": "20", "email": values["email"]}
            most |= {"after": values["updates"]} if path.endswith("/updates") else {}
            query = httpx.QueryParams({name: value for name, value in most.items() if name in taken})
            yield path.removeprefix("/api/v1"), f"{path.format_map(values)}?{query}"


def _writes(me: Veteran, values: dict[str, str]) -> list[tuple[str, str, str, object]]:
    """Those whose work can grow with a player's games, friends or inbox."""
    until, friend, game = (datetime.now(UTC) + timedelta(days=3)).isoformat(), me.friend_ids, me.running.game_id
    return [
        ("no change of settings", "PATCH", "/me", {}),
        ("rename", "PATCH", "/me", {"display_name": "Veteran"}),
        ("quiet hours", "PATCH", "/me", {"quiet_hours": {"start": "21:00", "end": "07:00"}}),
        ("birth year", "PATCH", "/me", {"birth_year": 1980}),
        ("vacation", "PUT", "/me/vacation", {"until": until}),
        ("end of vacation", "DELETE", "/me/vacation", None),
        ("block", "POST", "/blocks", {"player_id": friend[0]}),
        ("removing a friend", "DELETE", f"/friends/{friend[1]}", None),
        ("resigning", "POST", f"/games/{game}/resign", None),
        ("new game", "POST", "/games", {"seats": 5, "invite": friend[2:6]}),
        ("matchmaking", "POST", "/matchmaking", {"seats": 2}),
        ("rematch", "POST", f"/games/{me.finished.game_id}/rematch", None),
        ("marking all read", "POST", "/notifications/read", {}),
        ("a child's deletion", "DELETE", f"/me/children/{values['child_id']}", None),
    ]
