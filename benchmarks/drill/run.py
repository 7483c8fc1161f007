"""One drill, from starting the processes to the verdict."""

import asyncio
import ssl
import time
from collections import Counter
from contextlib import AsyncExitStack, ExitStack
from dataclasses import dataclass, field
from itertools import cycle, islice
from random import Random
from typing import Any

import aiohttp

from benchmarks import rig
from benchmarks.drill import checks, webhooks
from benchmarks.drill.far_ends import FarEnds
from benchmarks.drill.faults import Faults
from benchmarks.drill.leagues import League
from benchmarks.drill.phones import Family, Records
from tests.support.services import Postgres, Server, Worker, as_the_units_run_it, free_port, ohno_of
from tests.system.proxies import Nginx

FAMILIES = 24
OLD_RELEASE = "f12994b"  # 1.3.0
# With no acknowledged move for this long, the service has not come back by itself.
STUCK_SECONDS = 180
GIVE_ADDRESSES = """UPDATE players_account SET email = id || '@example.com' WHERE id IN (SELECT account_id
    FROM players_player p JOIN players_device d ON d.player_id = p.id
    JOIN notifications_pushaddress ON device_id = d.id)"""
UNSENT = """SELECT (SELECT count(*) FROM notifications_notification WHERE dispatch_at IS NOT NULL)
    + (SELECT count(*) FROM games_game WHERE due_at < now())"""


@dataclass
class Outcome:
    records: Records = field(default_factory=Records)
    faults: Counter[str] = field(default_factory=Counter)
    complaints: dict[str, list[str]] = field(default_factory=dict)
    pause_seconds: float = 0
    moves_before_upgrade: int = 0
    missed_plants: list[str] = field(default_factory=list)
    far_ends: FarEnds = field(default_factory=FarEnds)
    studio: webhooks.Studio = field(default_factory=webhooks.Studio)


def drill(moves: int, faults: int, seed: int) -> Outcome:
    """Run one drill and return its outcome.

    The seed fixes the clients' choices and the faults, but not the deals or the timing.
    """
    outcome = Outcome()
    with rig.rig(tls=True) as own, ExitStack() as stack:
        settings = own.behind_a_proxy(
            port := free_port(), OHNO_SANDBOX=0, **outcome.far_ends.settings, **webhooks.SETTINGS
        )
        replica = stack.enter_context(Postgres("ssl=on", replica_of=own.postgres))
        settings["DATABASE_URL"] = settings["DATABASE_URL"].replace("@", f"@127.0.0.1:{replica.port},")
        (source := own.folder / "old").mkdir()
        old = as_the_units_run_it(own.folder, ohno_of(OLD_RELEASE, source))
        webs = [Server("--no-background", ohno=old, **settings) for _ in range(2)]
        workers = [Worker(old, **settings) for _ in range(2)]
        for process in (*webs, *workers):
            stack.callback(process.start().kill)
        for process in webs:
            process.wait()
        proxy = stack.enter_context(Nginx(own.folder, port, [web.port for web in webs]))
        urls, primary = [settings["OHNO_PUBLIC_URL"]], f"{settings['DATABASE_URL']}&target_session_attrs=read-write"
        breaker = Faults(own, list(webs), list(workers), [], outcome.far_ends, Random(seed), urls, replica, primary)
        asyncio.run(
            _play(breaker, outcome, settings, ssl.create_default_context(cafile=proxy.certificate), moves, faults)
        )

        outcome.records.surprises += [f"{p.command} died: {p.log[-2000:]}" for p in (*webs, *workers) if not p.running]
        for process in (*webs, *workers):
            process.kill()
        settings["DATABASE_URL"] = primary
        found = checks.complaints(settings, outcome.records, outcome.studio)
        outcome.complaints = {name: texts for name, texts in found.items() if texts}
        outcome.missed_plants = checks.missed_plants(settings, outcome.records, outcome.studio)
    return outcome


async def _play(
    breaker: Faults, outcome: Outcome, settings: dict[str, Any], trust: ssl.SSLContext, moves: int, faults: int
) -> None:
    records, urls, url, enough = outcome.records, breaker.urls, breaker.database, asyncio.Event()

    async def keep_playing(family: Family) -> None:
        while not enough.is_set():
            await family.play_one_game()

    async def until_moves(count: float) -> None:
        seen, since = len(records.moves), time.monotonic()
        while len(records.moves) < count:
            await asyncio.sleep(0.1)
            if len(records.moves) > seen:
                seen, since = len(records.moves), time.monotonic()
            assert time.monotonic() - since < STUCK_SECONDS, "The service did not come back by itself"

    async with AsyncExitStack() as stack:
        await stack.enter_async_context(outcome.far_ends.running())
        phones = aiohttp.ClientSession(timeout=aiohttp.ClientTimeout(10), connector=aiohttp.TCPConnector(ssl=trust))
        http = await stack.enter_async_context(phones)
        count = min(FAMILIES, max(moves // 100, 4))
        breaker.families += [Family(http, urls, trust, records, Random(breaker.random.random())) for _ in range(count)]
        await asyncio.gather(*(family.sign_up(with_alerts=n % 8 == 0) for n, family in enumerate(breaker.families)))
        rig.query(url, GIVE_ADDRESSES)
        await stack.enter_async_context(outcome.studio.running(breaker.webs[0], settings, outcome.far_ends.answering))
        breaker.families.append(league := League(http, urls, trust, records, Random(breaker.random.random())))
        await league.found(url)
        async with asyncio.TaskGroup() as playing:
            tasks = [playing.create_task(keep_playing(family)) for family in breaker.families]
            await until_moves(moves / 20)
            outcome.moves_before_upgrade = len(records.moves)
            outcome.pause_seconds = await breaker.upgrade()
            outcome.faults["upgrade"] += 1
            planned = [*islice(cycle(breaker.in_turn().items()), faults), ("Postgres failover", breaker.fail_over)]
            for number, (name, fault) in enumerate(planned, 1):
                await until_moves(max(moves * number / (len(planned) + 1), len(records.moves) + 20))
                print(f"{len(records.moves)} moves; fault {number}: {name}", flush=True)
                await fault()
                outcome.faults[name] += 1
            await until_moves(max(moves, len(records.moves) + 20))
            enough.set()
            outcome.studio.flaky = False
            # Every game is played to its end, which takes bots and timeouts, and so a worker that has recovered.
            assert not (await asyncio.wait(tasks, timeout=STUCK_SECONDS))[1], "A game is stuck"
        async with asyncio.timeout(STUCK_SECONDS * 5):
            while rig.query(url, UNSENT) != [(0,)]:
                await asyncio.sleep(0.5)
        await outcome.studio.catch_up(url, STUCK_SECONDS)
