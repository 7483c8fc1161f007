"""What a move costs, over REST and GraphQL, against a bare Django view and against pgbench."""

import asyncio
import time
from collections.abc import Awaitable
from random import Random

from benchmarks import floor, load, rig
from benchmarks.rig import Rig
from tests.support.services import ROOT, Process, Server

ROUNDS = 5
GAMES_PER_ROUND = 48
STOCK, GATEWAY = "Bare view, Django's handler", "Bare view, our gateway"
REST, GRAPHQL = "Move over REST", "Move over GraphQL"
BASELINE_TABLES = """
CREATE TABLE baseline_counter (id bigint PRIMARY KEY, version integer NOT NULL);
CREATE TABLE baseline_entry (id bigserial PRIMARY KEY, counter_id bigint NOT NULL, number integer NOT NULL);
INSERT INTO baseline_counter SELECT generate_series(0, 999), 0"""


def run(on: Rig) -> None:
    settings = on.deployment()
    bare_settings = {**settings, "DJANGO_SETTINGS_MODULE": "benchmarks.baseline.settings", "PYTHONPATH": ROOT}
    with Server("--no-background", **settings) as ours, Server("--no-background", **bare_settings) as bare:
        rig.query(settings["DATABASE_URL"], BASELINE_TABLES)
        asyncio.run(_round(on, ours, bare, seed=0))  # Warms caches and prepares statements.
        rig.query(settings["DATABASE_URL"], "ANALYZE")
        scripts = floor.scripts(on, settings)
        rounds = [
            {**asyncio.run(_round(on, ours, bare, seed)), "pgbench": floor.measure(on, settings, scripts, seed)}
            for seed in range(1, ROUNDS + 1)
        ]
        _show_disk(settings["DATABASE_URL"])

    found = {name: rig.medians([each[name] for each in rounds]) for name in rounds[0]}
    columns = ["Per second", "p50 ms", "p99 ms", "Server CPU ms", "Postgres CPU ms"]
    rows = [[name, *(figures.get(column, "") for column in columns)] for name, figures in found.items()]
    rig.show("A move", ["", *columns], rows)

    def cpu(figures: dict[str, float]) -> float:
        return figures.get("Server CPU ms", 0) + figures["Postgres CPU ms"]

    pairs = [(REST, STOCK), (REST, GATEWAY), (GRAPHQL, REST), (REST, "pgbench")]
    ratios = rig.medians([{f"{a} / {b}": cpu(each[a]) / cpu(each[b]) for a, b in pairs} for each in rounds])
    share = rig.medians([{"": each[REST]["Per second"] / each["pgbench"]["Per second"]} for each in rounds])[""]
    rig.show(
        "CPU time, server and Postgres together", ["", "Ratio"], [*ratios.items(), ["Share of pgbench's rate", share]]
    )


async def _round(on: Rig, ours: Server, bare: Server, seed: int) -> dict[str, dict[str, float]]:
    random, found = Random(seed), {}
    async with load.client(ours.url) as player, load.client(bare.url) as visitor:
        for name, style in ((REST, "rest"), (GRAPHQL, "graphql")):
            games = await load.each(range(GAMES_PER_ROUND), lambda _: player.deal(random))
            playing = load.each(games, lambda script, style=style: player.play(script, style))  # type: ignore[misc]
            found[name] = await _measure(on, ours, player, playing)
            path, count = "/bare" if style == "rest" else "/api/bare", len(player.seconds)
            visiting = load.each(range(count), lambda n, path=path: visitor.send("POST", f"{path}/{n % 1000}"))  # type: ignore[misc]
            found[STOCK if style == "rest" else GATEWAY] = await _measure(on, bare, visitor, visiting)
    return found


async def _measure(on: Rig, server: Process, client: load.Client, work: Awaitable[object]) -> dict[str, float]:
    client.seconds.clear()
    before = time.perf_counter(), rig.cpu_seconds(server), rig.cpu_seconds(on.postgres)
    await work
    count = len(client.seconds)
    return {
        "Per second": count / (time.perf_counter() - before[0]),
        "p50 ms": 1000 * rig.percentile(client.seconds, 0.5),
        "p99 ms": 1000 * rig.percentile(client.seconds, 0.99),
        "Server CPU ms": 1000 * (rig.cpu_seconds(server) - before[1]) / count,
        "Postgres CPU ms": 1000 * (rig.cpu_seconds(on.postgres) - before[2]) / count,
    }


def _show_disk(url: str) -> None:
    """Print the disk space that a finished game takes, indexes included, after deleting the rows that pgbench wrote."""
    rig.query(url, "DELETE FROM games_action WHERE number > 1000")
    rig.query(url, "DELETE FROM notifications_notification WHERE turn > 1000")
    rig.query(url, "VACUUM FULL")
    ((games, moves),) = rig.query(url, "SELECT count(*), avg(moves) FROM games_game WHERE status = 'FINISHED'")
    size = "SELECT sum(pg_total_relation_size(oid)) FROM pg_class WHERE relkind = 'r' AND relname LIKE %s"
    sizes = [float(rig.query(url, size, f"{app}%")[0][0]) / games / 1000 for app in ("games_", "notifications_")]
    rig.show("A finished game of two", ["Moves", "KB of game and log", "KB of inbox"], [[float(moves), *sizes]])
