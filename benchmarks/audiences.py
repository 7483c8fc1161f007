"""What it costs when a class follows its season, and when a crowd watches one game, through the client library."""

import json
import os
import signal
import subprocess
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from benchmarks import rig
from benchmarks.every_write import Writer
from benchmarks.meter import Meter
from benchmarks.rig import Rig
from tests.support.services import ROOT, Server, Worker, wait_for

# The larger class is 199 pupils and their teacher, which fills a group.
CLASSES = [int(each) for each in os.environ.get("PUPILS", "30 199").split()]
WATCHERS = 100
NODE = ["node", "--no-warnings", "--experimental-websocket", str(ROOT / "benchmarks/audiences.mjs")]
# Leaves out the control of transactions, and Postgres's own checks of foreign keys.
_STATEMENTS = (
    "SELECT coalesce(sum(calls), 0) FROM pg_stat_statements "
    r"WHERE query !~ '^(BEGIN|COMMIT|(RELEASE )?SAVEPOINT|SELECT \S+ FROM ONLY)'"
)

Plan = Callable[[Meter, str], dict[str, Any]]


def run(on: Rig) -> None:
    _count_statements(on)
    plans: dict[str, Plan] = {
        f"{size} pupils on the {screen}": partial(_class_of, size, screen)
        for size in CLASSES
        for screen in ("page", "board")
    }
    plans[f"{WATCHERS} watchers"] = lambda meter, database: {"watchers": WATCHERS}
    for title, plan in plans.items():
        head = ["Step", "CPU, s", "Statements", "Until the last app shows it, s", "Replies of 503"]
        rig.show(title, head, list(_steps(on, plan)))


def _count_statements(on: Rig) -> None:
    rig.query(on.postgres.url(), "ALTER SYSTEM SET shared_preload_libraries = pg_stat_statements")
    on.postgres.stop(signal.SIGINT)
    on.postgres.start().wait()
    rig.query(on.postgres.url(), "CREATE EXTENSION pg_stat_statements")


def _class_of(size: int, screen: str, meter: Meter, database: str) -> dict[str, Any]:
    teacher, player_id = Writer(meter, "none").guest()
    rig.query(database, "UPDATE players_player SET vouched = true WHERE id = %s", player_id)
    group = teacher("POST /groups", name="School")["id"]
    cards = teacher("POST /groups/{}/pupils", group, names=[f"Pupil {number}" for number in range(size)])["items"]
    season = teacher("POST /groups/{}/seasons", group, rounds=3, player_ids=[each["player"]["id"] for each in cards])
    wait_for(lambda: not rig.query(database, "SELECT 1 FROM seasons_sitting WHERE game_id IS NULL"))
    codes = [each["login_code"] for each in cards]
    return {"screen": screen, "groupId": group, "seasonId": season["id"], "codes": codes}


def _steps(on: Rig, plan: Plan) -> Iterator[list[object]]:
    """Run the apps against a new deployment, and yield a row for each step that they report."""
    settings = on.deployment()
    with Server("--no-background", **settings) as server, Worker(**settings) as worker:

        def spent() -> tuple[float, float]:
            cpu = sum(map(rig.cpu_seconds, (server, worker, on.postgres, on.redis)))
            return cpu, float(rig.query(on.postgres.url(), _STATEMENTS)[0][0])

        command = [*NODE, server.url, json.dumps(plan(Meter(on, server), settings["DATABASE_URL"]))]
        with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as apps:
            before = spent()
            for step in map(json.loads, apps.stdout or ()):
                now = spent()
                if step:
                    cpu, statements = ((late - early) / step["times"] for early, late in zip(before, now, strict=True))
                    delay = step["delay"] / 1000 if "delay" in step else ""
                    yield [step["name"], cpu, round(statements), delay, step["refused"]]
                before = now
                print(file=apps.stdin, flush=True)
        assert apps.returncode == 0
