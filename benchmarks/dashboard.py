"""What each dashboard page costs with many games, against 1,000. Run: python -m benchmarks.dashboard"""

import argparse
import secrets
import sys
import tempfile
import time
from contextlib import ExitStack
from statistics import median

import httpx
import psycopg

from benchmarks import filling
from tests.support.services import Postgres, Server

FEW = 1000
MOST_RATIO = 3
ACTIONS_PER_GAME = 50
COUNT_THE_MONTH = """
from datetime import timedelta
from django.utils import timezone
from ohno_service.flows import figures
figures.count_days(timezone.now().date() - timedelta(days=31), now=timezone.now())
"""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=100_000)
    parser.add_argument("--rounds", type=int, default=11)
    options, password = parser.parse_args(), secrets.token_urlsafe()
    with ExitStack() as stack:
        postgres = stack.enter_context(Postgres("fsync=off", "full_page_writes=off", "max_wal_size=2GB"))
        folder = stack.enter_context(tempfile.TemporaryDirectory())
        seed = postgres.create_database("seed")
        filling.ohno(seed, folder, "demo")
        urls = [_filled(postgres, folder, games) for games in (FEW, options.games)]
        for url in urls:
            filling.ohno(url, folder, "staff", "admin", "--role", "admin", typed=password)
        settings = {"OHNO_DATA_DIR": folder, "OHNO_REQUIRE_SECOND_FACTOR": "off"}
        servers = [stack.enter_context(Server("--no-background", DATABASE_URL=url, **settings)) for url in urls]
        worst = _compare([_log_in(server.url, password) for server in servers], _pages(seed), options.rounds)
    sys.exit(f"A page costs over {MOST_RATIO} times as much." if worst > MOST_RATIO else 0)


def _filled(postgres: Postgres, folder: str, games: int) -> str:
    with psycopg.connect(postgres.url(), autocommit=True) as db:
        db.execute(f"CREATE DATABASE games_{games} TEMPLATE seed")
    url: str = postgres.url(f"games_{games}")
    if games > FEW:
        rows = filling.multiply(url, games, actions=games * ACTIONS_PER_GAME, alerts_every=5)
    else:
        rows = filling.multiply(url, games)
    filling.ohno(url, folder, "shell", "--verbosity=0", "--command", COUNT_THE_MONTH)
    print(", ".join(f"{count:,} {table.partition('_')[2]}" for table, count in rows.items()), flush=True)
    return url


def _pages(seed: str) -> dict[str, str]:
    """Return the name and path of each page to time.

    The ids come from the seed database, whose rows both of the timed databases still hold.
    """
    with psycopg.connect(seed) as db:
        longest = """SELECT id, host_id, invite_code FROM games_game WHERE status = %s AND host_id IS NOT NULL
            ORDER BY version DESC LIMIT 1"""
        (live, _, code), (over, player, _) = (db.execute(longest, [of]).fetchall()[0] for of in ("ACTIVE", "FINISHED"))
    games, deliveries = "/admin/games/game/", "/admin/notifications/delivery/"
    return {
        "front page": "/admin/",
        "front page, a year": "/admin/?days=365",
        "games": games,
        **{f"games, {of}": f"{games}?status={of}" for of in ("waiting", "active", "finished", "cancelled")},
        **{f"games, {of}": f"{games}?trouble={of}" for of in ("overdue", "stuck")},
        "games of a player": f"{games}?player={player}",
        "a live game": f"{games}{live}/",
        "a finished game, stepping": f"{games}{over}/?step=9",
        "players": "/admin/players/player/",
        **{f"players, {of}": f"/admin/players/player/?standing={of}" for of in ("suspended", "children")},
        "a player": f"/admin/players/player/{player}/",
        "search": f"/admin/find/?q={code}",
        "deliveries": deliveries,
        **{f"deliveries, {of}": f"{deliveries}?state={of}" for of in ("unsent", "failing", "failed")},
        "deliveries by an unused channel": f"{deliveries}?by=expo",
        "reports": "/admin/players/report/",
        "audit log": "/admin/dashboard/auditentry/",
        "staff": "/admin/players/account/",
        "metrics": "/metrics",
    }


def _log_in(url: str, password: str) -> httpx.Client:
    client = httpx.Client(base_url=url, trust_env=False, follow_redirects=True, timeout=120)
    client.get("/admin/login/")
    form = {"username": "admin", "password": password, "csrfmiddlewaretoken": client.cookies["csrftoken"]}
    client.post("/admin/login/?next=/admin/", data=form).raise_for_status()
    return client


def _seconds(client: httpx.Client, path: str) -> float:
    started = time.perf_counter()
    reply = client.get(path).raise_for_status()
    assert "login" not in reply.url.path
    return time.perf_counter() - started


def _compare(clients: list[httpx.Client], pages: dict[str, str], rounds: int) -> float:
    """Time each page on both servers, print the medians, and return the highest ratio.

    The servers take turns, so that other load on the machine affects both.
    """
    print(f"{'Median of ' + str(rounds):34}{'few, ms':>9}{'many, ms':>10}{'ratio':>7}")
    ratios: list[float] = []
    for name, path in pages.items():
        _, *timed = [[_seconds(client, path) for client in clients] for _ in range(rounds + 1)]
        few, many = map(median, zip(*timed, strict=True))
        ratios.append(many / few)
        print(f"{name:34}{few * 1000:9.0f}{many * 1000:10.0f}{many / few:7.2f}", flush=True)
    return max(ratios)


if __name__ == "__main__":
    main()
