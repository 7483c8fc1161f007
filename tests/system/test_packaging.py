"""The service as it is shipped: a wheel, a git URL, and docker-compose.yml."""

import subprocess
import sys
from contextlib import ExitStack

import pytest
import yaml

from tests.support.clients import OverHttp, Person
from tests.support.installing import a_git_url, a_wheel, install, run
from tests.support.services import OHNO, ROOT, Process, Server, clean_environment, free_port, wait_for
from tests.support.tables import play_out, play_turn, start


@pytest.mark.once
@pytest.mark.slow
@pytest.mark.parametrize("source", [a_wheel, pytest.param(a_git_url, marks=[pytest.mark.git, pytest.mark.full])])
def test_installed_outside_the_checkout_it_plays_a_game_and_serves_its_pages(tmp_path, source):
    ohno, empty = install(source, tmp_path), tmp_path / "empty"

    with Server(ohno=ohno, cwd=empty, from_nothing=True, OHNO_DATA_DIR=tmp_path / "data") as server:
        api = Person("graphql", OverHttp(server.url))
        ann, bob = api.guest("Ann"), api.guest("Bob").using("rest")
        assert play_out([ann, bob], start(ann, bob))["status"] == "FINISHED"
        app = ("/", "/app/any/main.js", "/app/any/sdk/index.js", "/app/any/sdk/generated/operations.js")
        for path in (*app, "/graphql", "/static/api/graphiql.js", "/api/v1/docs", "/admin/login/"):
            assert api.send("GET", path, headers={"Accept": "text/html"}).status_code == 200
    assert list(empty.iterdir()) == []


@pytest.mark.postgres
def test_the_commands_of_docker_compose_run_natively(deployment, own_postgres, own_redis):
    services = yaml.safe_load((ROOT / "docker-compose.yml").read_text())["services"]
    assert (
        set(services["web"]["environment"]) == set(services["worker"]["environment"]) == {"DATABASE_URL", "REDIS_URL"}
    )
    port = free_port()
    here = {"8000": port, "5432": own_postgres.port, "6379": own_redis.port, "0.0.0.0": "127.0.0.1"}

    def native(command):
        """Only addresses change."""
        for theirs, ours in here.items():
            command = [
                word.replace(theirs, str(ours)) if word == theirs or ":8000" in word else word for word in command
            ]
        return [*{"ohno": OHNO, "python": [sys.executable]}.get(command[0], command[:1]), *command[1:]]

    def healthy(service):
        check = native(service["healthcheck"]["test"][1:])
        return subprocess.run(check, env=clean_environment(**deployment), capture_output=True).returncode == 0

    with ExitStack() as stack:
        running = [
            stack.enter_context(Process(native(services[name]["command"]), env=clean_environment(**deployment)))
            for name in ("web", "worker")
        ]
        for name, service in services.items():
            wait_for(lambda service=service: healthy(service), 120, what=name)

        ann = Person("rest", OverHttp(f"http://127.0.0.1:{port}")).guest()
        game = play_turn(ann, start(ann, bots=["EASY"]))
        wait_for(lambda: (now := ann.get_game(game))["my_turn"] or now["result"], what="the bot")
        assert [process.stop() for process in running] == [0, 0]


@pytest.mark.once
@pytest.mark.compose
def test_docker_compose_accepts_the_file():
    services = run("docker-compose", "config", "--services", cwd=ROOT)

    assert set(services.split()) == {"web", "worker", "postgres", "redis"}
