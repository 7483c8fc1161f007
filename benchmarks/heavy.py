"""The CPU time, counted in moves, and the memory that the costliest requests take for a player with a long history."""

import asyncio
import json
import re
import subprocess
import time
from collections.abc import Callable, Iterator
from functools import partial
from random import Random

import httpx
from websockets import Subprotocol
from websockets.sync.client import connect

from benchmarks import bystanders, every_write, expensive_queries, load, rig, seeding, veteran
from benchmarks.meter import Meter
from benchmarks.rig import Rig
from benchmarks.veteran import Veteran
from ohno_service.base import ids
from tests.support.services import OHNO, ROOT, Server, clean_environment

SHOWN = 14
_PATHS, _SERVER_PATHS = (
    json.loads((ROOT / f"docs/{name}.json").read_text())["paths"] for name in ("openapi", "openapi-server")
)
MAY_TAKE_LONGER = ("export", "merge", "deletion")
AWAY_FOR_MONTHS = """DELETE FROM notifications_feeditem;
    UPDATE notifications_feed SET since = now() - interval '90 days', numbered_at = now() - interval '89 days'"""
A_GUEST_AGAIN = """DELETE FROM players_identity WHERE subject = 'veteran';
    UPDATE players_account SET email = NULL WHERE email IN ('me@example.com', 'new@example.com')"""
# A whole worker would also change the veteran's games.
DEAL_THE_REST = """from django.utils import timezone
from ohno_service.seasons import rounds
rounds.advance_due(now=timezone.now())"""
RESUMED = (2000, 8000, 32_000)
AS_THE_STUDIOS_USER = """INSERT INTO players_identity (id, account_id, provider, subject, created_at)
    SELECT gen_random_uuid(), p.account_id, 'STUDIO', 'veteran', now()
    FROM players_player p JOIN players_device d ON d.player_id = p.id WHERE d.token_hash = %s"""


def run(on: Rig) -> None:
    settings = on.deployment(OHNO_EXPO=1, OHNO_WEBHOOK_PRIVATE_HOSTS="127.0.0.1")
    with Server("--no-background", **settings) as server:
        meter = Meter(on, server)
        key = subprocess.check_output([*OHNO, "server_key", "bench"], env=clean_environment(**settings), text=True)
        me, move = asyncio.run(_prepare(meter, settings["DATABASE_URL"]))
        values = _as_a_parent(meter, me)
    subprocess.run([*OHNO, "shell", "-v0", "-c", DEAL_THE_REST], env=clean_environment(**settings), check=True)
    # Done now, or Postgres would do them in the middle of some request, which would be charged for it.
    rig.query(settings["DATABASE_URL"], "VACUUM ANALYZE")
    untouched = on.deployment(seeding.name_of(settings))
    rig.query(settings["DATABASE_URL"], "CHECKPOINT")

    with Server("--no-background", **settings) as server:
        meter, before = Meter(on, server), meter
        meter.answered = before.answered
        _ask_everything(meter, me, values)
        rig.query(settings["DATABASE_URL"], AWAY_FOR_MONTHS)
        resumed = _resume(meter, me, values["updates"], move)
        every_write.make(meter, me, values)
        rig.query(settings["DATABASE_URL"], AS_THE_STUDIOS_USER, ids.digest(me.token))
        every_write.as_a_studio(every_write.Writer(meter, key.strip()))
        for work in _long_work(meter, me, settings["DATABASE_URL"]).values():
            work()
    _show(meter, move)
    rig.show("Resuming a stream after months away", ["Updates", "Moves of CPU for each 1,000"], resumed)

    with Server("--no-background", **untouched) as server:
        works: dict[str, Callable[[], object]] = {"Nothing": partial(time.sleep, 5)}
        works |= _long_work(Meter(on, server), me, untouched["DATABASE_URL"])
        rows = [[name, *asyncio.run(bystanders.meanwhile(server.url, me, work))] for name, work in works.items()]
    rig.show("Meanwhile", ["During", "Seconds", "Another family's slowest move, ms", "The opponent's"], rows)


def _ask_everything(meter: Meter, me: Veteran, values: dict[str, str]) -> None:
    for name, path in _read_routes(values):
        meter.send(f"GET {name}", me.token, "GET", path)
    meter.send("GET /games/{game_id}/record", me.token, "GET", f"/api/v1/games/{me.finished.game_id}/record")
    for action, asked in _previews(me, values):
        meter.send(f"GET /consequences {action}", me.token, "GET", f"/api/v1/consequences?{asked}")
    meter.send("export, in GraphQL", me.token, "POST", "/graphql", {"query": "{ me { export } }"})
    for name, query in expensive_queries.of_every_field(values):
        # Each is new to the cache of documents. A full collection of garbage falls on one of them at most.
        twice = [{"query": query}, {"query": f"{query} # again"}]
        meter.send_cheapest(f"query {name}", me.token, "POST", "/graphql", twice)


def _resume(meter: Meter, me: Veteran, cursor: str, move: float) -> list[list[object]]:
    """Measure resuming the updates after three months away, and return rows of the subscription's cost.

    No reader has numbered the changes of those months yet.
    """
    meter.send("a first cursor after months away", me.token, "GET", "/api/v1/me/updates")
    meter.send("a page of updates after months away", me.token, "GET", f"/api/v1/me/updates?limit=200&after={cursor}")
    rows: list[list[object]] = []
    query = f'subscription {{ myUpdates(after: "{cursor}") {{ cursor game {{ id }} notification {{ id kind }} }} }}'
    with connect(
        f"ws{meter.server.url[4:]}/graphql", subprotocols=[Subprotocol("graphql-transport-ws")], proxy=None
    ) as socket:
        socket.send(json.dumps({"type": "connection_init", "payload": {"authorization": f"Bearer {me.token}"}}))
        socket.recv()
        before = meter.cpu()
        socket.send(json.dumps({"type": "subscribe", "id": "1", "payload": {"query": query}}))
        for count in range(1, RESUMED[-1] + 1):
            assert json.loads(socket.recv(60))["payload"]["data"]
            if count in RESUMED:
                rows.append([count, (meter.cpu() - before) / move / count * 1000])
    return rows


def _long_work(meter: Meter, me: Veteran, database: str) -> dict[str, Callable[[], object]]:
    heir = meter.send("sign-up", me.partner, "POST", "/api/v1/guests", {"display_name": "Heir"})["token"]
    _sign_in(meter, "sign-in", heir, "heir@example.com")
    for child in meter.send("GET /me/children", me.token, "GET", "/api/v1/me/children")["items"]:  # A guest has none.
        meter.send("DELETE /me/children/{}", me.token, "DELETE", f"/api/v1/me/children/{child['player']['id']}")
    rig.query(database, A_GUEST_AGAIN)
    return {
        "An export": partial(meter.send, "export", me.token, "GET", "/api/v1/me/export"),
        "A merge": partial(_sign_in, meter, "merge", me.token, "heir@example.com"),
        "A deletion": partial(meter.send, "deletion", heir, "DELETE", "/api/v1/me"),
    }


def _show(meter: Meter, move: float) -> None:
    ranked = sorted(meter.costs.items(), key=lambda each: -each[1].cpu)
    long = [each for each in ranked if any(word in each[0] for word in MAY_TAKE_LONGER)]
    rest = [each for each in ranked if each not in long]
    shown = dict([*long, *rest[:SHOWN], max(rest, key=lambda each: each[1].megabytes)])
    rows = [[name, round(cost.cpu / move), round(cost.megabytes), cost.status] for name, cost in shown.items()]
    title = f"The most expensive of {len(ranked)} kinds of request. A move is {1000 * move:.1f} ms"
    rig.show(title, ["", "Moves", "MB", "Status"], rows)
    paths = _PATHS | _SERVER_PATHS
    unanswered = [
        route
        for route in (f"{method.upper()} {path}" for path, methods in paths.items() for method in methods)
        if not any(re.fullmatch(re.sub("{.*?}", "[^/]+", route), each) for each in meter.answered)
    ]
    print("\nNot called, or only refused:", ", ".join(unanswered))


async def _prepare(meter: Meter, database: str) -> tuple[Veteran, float]:
    """Create the veteran, and return them with the CPU time of one move, sent alone as the other requests are."""
    async with load.client(meter.server.url) as client:
        me = await veteran.make(client, database)
        rounds = []
        for random in map(Random, range(4)):
            games = [await client.deal(random) for _ in range(5)]
            before = meter.cpu()
            await load.each(games, client.play, clients=1)
            rounds.append((meter.cpu() - before) / sum(len(game.moves) for game in games))
        return me, min(rounds)  # The strictest measure: noise only makes a move look more expensive.


def _sign_in(meter: Meter, name: str, token: str, email: str) -> None:
    meter.send("asking for a code", token, "POST", "/api/v1/auth/email/start", {"email": email})
    code = meter.send("reading the code", token, "GET", f"/api/v1/sandbox/email-code?email={email}")["code"]
    assert meter.send(name, token, "POST", "/api/v1/auth/email/confirm", {"email": email, "code": code})["token"]


def _as_a_parent(meter: Meter, me: Veteran) -> dict[str, str]:
    """Make the veteran a parent, and return a value for each argument that the reads need.

    Every open game has changed since the cursor that is returned under "updates".
    """
    _sign_in(meter, "sign-in", me.token, "me@example.com")
    child = meter.send("adding a child", me.token, "POST", "/api/v1/me/children", {"display_name": "Kit"})
    teacher = every_write.Writer(meter, me.token)
    group = teacher("POST /groups", name="School")
    cards = teacher("POST /groups/{}/pupils", group["id"], names=["Pupil"] * 199)["items"]
    pupils = [each["player"]["id"] for each in cards]
    for number in range(10):  # A full page of seasons.
        season = teacher(
            "POST /groups/{}/seasons", group["id"], rounds=2, table_size=2 if number == 9 else 5, player_ids=pupils
        )
        if number < 9:
            teacher("DELETE /seasons/{}", season["id"])
    cursor = following = meter.send("a first cursor", me.token, "GET", "/api/v1/me/updates")["cursor"]
    while following:
        page = meter.send("catching up", me.token, "GET", f"/api/v1/me/updates?after={following}")
        cursor, following = page["cursor"], page["next"]
    meter.send("rename", me.partner, "PATCH", "/api/v1/me", {"display_name": "Partner", "friends_may_watch": True})
    game, kit = me.running.game_id, child["player"]["id"]
    return {
        "id": game,
        "gameId": game,
        "game_id": game,
        "childId": kit,
        "child_id": kit,
        **dict.fromkeys(["groupId", "group_id"], group["id"]),
        **dict.fromkeys(["seasonId", "season_id"], season["id"]),
        "players": " ".join(pupils),
        "code": group["join_code"],
        "text": "Mia Bell",
        "email": "me@example.com",
        "updates": cursor,
        "action": "DELETE_ME",
    }


def _previews(me: Veteran, values: dict[str, str]) -> Iterator[tuple[str, httpx.QueryParams]]:
    """Yield each destructive action that the veteran can take, with the query that asks what it would do."""
    child, group, season = ({name: values[name]} for name in ("child_id", "group_id", "season_id"))
    pupil, friend = group | {"player_id": values["players"].split()[0]}, {"player_id": me.friend_ids[0]}
    targets = {"DELETE_CHILD": child, "WITHDRAW_PLAY": child, "REMOVE_MEMBER": pupil, "NEW_LOGIN_CODE": pupil}
    targets |= {"DELETE_GROUP": group, "END_ROUND": season, "CANCEL_SEASON": season}
    targets |= {"REMOVE_FRIEND": friend, "BLOCK_PLAYER": friend, "DELETE_ME": {}}
    for action, target in targets.items():
        yield action, httpx.QueryParams(action=action, **target)


def _read_routes(values: dict[str, str]) -> Iterator[tuple[str, str]]:
    for path, operations in _PATHS.items():
        if "get" in operations and not path.endswith("/events"):
            taken = {each["name"] for each in operations["get"]["parameters"]}
            most = {"limit": "200", "length": "20", "email": values["email"], "action": values["action"]}
            most |= {"open": values["game_id"]}
            most |= {"after": values["updates"]} if path.endswith("/updates") else {}
            query = httpx.QueryParams({name: value for name, value in most.items() if name in taken})
            yield path.removeprefix("/api/v1"), f"{path.format_map(values)}?{query}"
