"""What the operating page promises, with real processes."""

import json
import os
import re
import signal
import subprocess
from pathlib import Path

import httpx
import pytest
from prometheus_client.parser import text_string_to_metric_families

from tests.dashboard.desk import PASSWORD
from tests.support.clients import OverHttp, Person
from tests.support.services import OHNO, ROOT, Postgres, Redis, Server, clean_environment, postgres_tool, wait_for
from tests.support.tables import actions, kinds, play_out, play_turn, start

TOKEN = "a-token-for-the-metrics"
PACK_NEXT_WEEK = """from datetime import UTC, datetime, timedelta
from games.history import archiving
print("Packed", archiving.pack_due(now=datetime.now(UTC) + timedelta(days=7)))"""


def ohno(*arguments, typed="", **settings):
    result = subprocess.run(
        [*OHNO, *arguments], env=clean_environment(**settings), input=typed, capture_output=True, text=True
    )
    return result.stdout + result.stderr


def as_documented(program, folder, url):
    """Runs the line of the operating page that starts with this program."""
    (line,) = re.findall(rf"^{program} .*", (ROOT / "docs/operating.md").read_text(), re.MULTILINE)
    path = f"{Path(postgres_tool(program)).parent}{os.pathsep}{os.environ['PATH']}"
    subprocess.run(line, shell=True, cwd=folder, env=clean_environment(DATABASE_URL=url, PATH=path), check=True)


def scrape(url):
    reply = httpx.get(f"{url}/metrics", headers={"Authorization": f"Bearer {TOKEN}"}, trust_env=False)
    samples = (sample for family in text_string_to_metric_families(reply.text) for sample in family.samples)
    return {(sample.name, *sample.labels.values()): sample.value for sample in samples}


class Family:
    """Two players in the middle of a game, who expect to find it as they left it."""

    def __init__(self, server):
        api = Person("rest", OverHttp(server.url))
        self.people = [api.guest("Zoë 🦊"), api.guest("Bob")]
        self.game = play_turn(self.people[0], start(*self.people))
        self.over = self.people[0].resign(start(*self.people))
        self.before = self.sees()

    def sees(self):
        clocks = dict.fromkeys(["deadline", "revision", "updated_at"])  # A restore gives the lost time back.
        return [
            (each.get_game(self.game) | clocks, actions(each, self.game), actions(each, self.over), kinds(each))
            for each in self.people
        ]

    def plays_on(self, server):
        self.people = [each.using(transport=OverHttp(server.url)) for each in self.people]
        assert self.sees() == self.before
        assert play_out(self.people, self.game)["status"] == "FINISHED"


@pytest.mark.once
def test_an_embedded_backup_taken_while_serving_is_restored_and_requests_are_counted_and_logged(tmp_path):
    live, backup = tmp_path / "live", tmp_path / "backup"
    with Server(OHNO_DATA_DIR=live, OHNO_METRICS_TOKEN=TOKEN, OHNO_LOG_REQUESTS="on") as server:
        family = Family(server)
        assert "Backed up" in ohno("backup", backup, OHNO_DATA_DIR=live)

        request_id = family.people[0].send("GET", "/join/ABCD2345").headers["X-Request-Id"]
        (line,) = [json.loads(line) for line in server.log.splitlines() if request_id in line]
        assert (line["request_id"], line["route"]) == (request_id, "/join/<str:typed>")
        assert not [each for each in (family.people[0].token, "Bob", "ABCD2345", "FOX") if each in server.log]
        assert scrape(server.url)["ohno_unfinished_games", "active"] == 1
        assert scrape(server.url)["ohno_requests_total", "rest", "200"] > 5
        assert family.people[0].send("GET", "/metrics").status_code == 401

    assert (backup / "secret_key").read_text() == (live / "secret_key").read_text()
    with Server(OHNO_DATA_DIR=backup) as server:
        family.plays_on(server)


@pytest.mark.postgres
@pytest.mark.full
def test_a_service_moves_to_postgres_is_backed_up_and_restored_and_counts_across_processes(tmp_path):
    here = {"OHNO_DATA_DIR": tmp_path, "OHNO_METRICS_TOKEN": TOKEN}
    with Postgres("fsync=off") as postgres, Redis() as redis:
        moved, restored = postgres.create_database("moved"), postgres.create_database("restored")
        with Server(**here) as server:
            family = Family(server)
            assert "Packed 1" in ohno("shell", "-c", PACK_NEXT_WEEK, OHNO_ARCHIVE_AFTER_DAYS=1, **here)
            ohno("staff", "ada", "--role", "admin", typed=PASSWORD, **here)
            assert "still running" in ohno("move_to_postgres", DATABASE_URL=moved, **here)
        assert "Copied" in ohno("move_to_postgres", DATABASE_URL=moved, **here)
        assert "already" in ohno("move_to_postgres", DATABASE_URL=moved, **here)

        as_documented("pg_dump", tmp_path, moved)
        as_documented("pg_restore", tmp_path, restored)
        there = {**here, "DATABASE_URL": restored, "REDIS_URL": redis.url}
        with Server("--no-background", **there) as one, Server("--no-background", **there) as other:
            family.plays_on(one)
            for server in (one, other, other):
                httpx.get(f"{server.url}/api/v1/nothing", trust_env=False)
            for server in (one, other):
                wait_for(lambda url=server.url: scrape(url).get(("ohno_requests_total", "rest", "404")) == 3)

            with httpx.Client(base_url=one.url, trust_env=False, follow_redirects=True) as browser:
                browser.get("/admin/")
                form = {"username": "ada", "password": PASSWORD, "csrfmiddlewaretoken": browser.cookies["csrftoken"]}
                assert "Set up your second factor" in browser.post("/admin/login/?next=/admin/", data=form).text

            redis.kill()
            assert scrape(one.url)[("ohno_redis_up",)] == 0
            postgres.stop(signal.SIGINT)
            assert scrape(one.url)[("ohno_database_up",)] == 0
        said = ohno("doctor", **there)
        assert ("FIX   Database    Check DATABASE_URL" in said, "FIX   Redis" in said) == (True, True)
