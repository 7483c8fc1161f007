"""Two releases never serve one database: the newer does not migrate under the older, and the older does not start."""

import subprocess
import sys
from contextlib import ExitStack

import pytest

from tests.support.clients import OverHttp, Person
from tests.support.services import (
    OHNO,
    PgBouncer,
    Postgres,
    Process,
    Redis,
    Server,
    Worker,
    clean_environment,
    free_port,
    migrate,
    ohno_of,
    wait_for,
)
from tests.support.streams import follow
from tests.upgrade import databases
from tests.upgrade.releases import PREVIOUS

pytestmark = pytest.mark.slow

COMMITS = {"1.2.0": "171be86", "1.3.0": "f12994b"}
STILL_RUNNING = "an older process seems to be using it"
FROM_A_LATER_RELEASE = "INSERT INTO django_migrations (app, name, applied) VALUES ('games', '9999_later', '2030-01-01')"


@pytest.fixture(params=databases.KINDS)
def empty(request, tmp_path):
    """The settings of a database that has no tables yet."""
    with ExitStack() as stack:
        settings = {"OHNO_DATA_DIR": tmp_path}
        if request.param == "postgres":
            settings["DATABASE_URL"] = stack.enter_context(Postgres("fsync=off")).create_database("ohno")
        yield settings


def refusal(command, settings):
    """Run a command that must fail, and return what it wrote."""
    done = subprocess.run(command, env=clean_environment(**settings), capture_output=True, text=True, timeout=120)
    assert done.returncode
    return done.stdout + done.stderr


def serve(ohno=OHNO):
    return [*ohno, "serve", "--port", str(free_port())]


def plain_asgi(port):
    return [sys.executable, "-m", "uvicorn", "ohno_service.asgi:application", "--port", str(port)]


def plain_celery():
    return [sys.executable, "-m", "celery", "-A", "ohno_service", "worker"]


def applied(settings):
    return databases.execute(settings, "SELECT app, name FROM django_migrations ORDER BY id")


@pytest.mark.git
@pytest.mark.parametrize(
    ("version", "upgrade"), [("1.2.0", "serve"), pytest.param("1.3.0", "migrate", marks=pytest.mark.full)]
)
def test_an_old_process_cannot_serve_a_newer_database(empty, tmp_path_factory, version, upgrade):
    old = ohno_of(COMMITS[version], tmp_path_factory.mktemp("old"))
    # With no background work and no requests, its connection is all that shows it.
    with Server("--no-background", ohno=old, from_nothing=True, **empty) as server:
        ann, before = Person("rest", OverHttp(server.url)).guest("Ann"), applied(empty)

        assert STILL_RUNNING in refusal(serve() if upgrade == "serve" else [*OHNO, upgrade], empty)

        assert (applied(empty), ann.get_me()["id"]) == (before, ann.id)
        assert server.stop() == 0

    with Server(**empty) as server:
        assert ann.using(transport=OverHttp(server.url)).get_me()["display_name"] == "Ann"
    for command in (serve(old), [*old, "worker"]):
        assert "secret_key_digest" in refusal(command, empty)
    # Celery's own worker and another ASGI server skip those commands, and call the services as this does.
    deletion = f"from ohno_service.flows import erase; erase.delete_player('{ann.id}', now=None)"
    said = subprocess.run([*old, "shell", "--command", deletion], env=clean_environment(**empty), capture_output=True)
    assert (said.returncode, b"vacation_year" in said.stderr) == (1, True)


@pytest.mark.git
@pytest.mark.postgres
@pytest.mark.full
def test_an_old_worker_is_seen_by_its_heartbeat_whatever_its_connections_are_called(tmp_path):
    old = ohno_of(COMMITS["1.3.0"], tmp_path)
    with Postgres("fsync=off") as postgres:
        settings = {"OHNO_DATA_DIR": tmp_path, "DATABASE_URL": postgres.create_database("ohno")}
        with Worker(old, **settings, PGAPPNAME="background"):
            check, environment = [*old, "worker", "--check"], clean_environment(**settings)
            wait_for(lambda: not subprocess.run(check, env=environment, capture_output=True).returncode)

            assert "a worker is still sweeping the clocks" in refusal([*OHNO, "worker"], settings)


@pytest.mark.git
@pytest.mark.postgres
@pytest.mark.pgbouncer
def test_behind_a_pooler_an_old_process_is_seen_and_the_connections_that_it_leaves_are_not(tmp_path):
    old = ohno_of(COMMITS["1.3.0"], tmp_path)
    with Postgres("fsync=off") as postgres, PgBouncer(postgres) as pooler:
        postgres.create_database("ohno")
        settings = {"OHNO_DATA_DIR": tmp_path, "DATABASE_URL": pooler.url("ohno"), "OHNO_PREPARED_STATEMENTS": "off"}
        with (
            Server("--no-background", ohno=old, **settings) as server,
            follow(Person("rest", OverHttp(server.url)).guest("Ann")) as updates,
        ):
            next(updates)
            before = applied(settings)
            assert STILL_RUNNING in refusal([*OHNO, "migrate"], settings)

        migrate(**settings)

        assert len(applied(settings)) > len(before)


def test_no_process_takes_a_database_that_a_later_release_has_migrated(empty):
    migrate(**empty)
    databases.execute(empty, FROM_A_LATER_RELEASE)

    for command in (serve(), [*OHNO, "worker"], [*OHNO, "migrate"], [*OHNO, "doctor"], plain_asgi(free_port())):
        said = refusal(command, empty)
        assert "The database is newer than this release" in said, command
        assert ("games.9999_later" in said, "Traceback" in said) == (True, False), said


@pytest.mark.postgres
@pytest.mark.full
def test_celerys_own_worker_refuses_a_database_that_a_later_release_has_migrated(tmp_path):
    with Postgres("fsync=off") as postgres, Redis() as redis:
        settings = {"OHNO_DATA_DIR": tmp_path, "DATABASE_URL": postgres.create_database("ohno"), "REDIS_URL": redis.url}
        migrate(**settings)
        databases.execute(settings, FROM_A_LATER_RELEASE)

        assert "ohno: The database is newer than this release" in refusal(plain_celery(), settings)


@pytest.mark.parametrize("kind", databases.KINDS)
@pytest.mark.full
def test_new_processes_that_start_at_once_on_an_old_database_all_come_up_and_can_then_be_restarted(kind, tmp_path):
    with databases.copy_of(PREVIOUS, kind, tmp_path) as (settings, told), ExitStack() as stack:
        webs = [Server("--no-background", **settings) for _ in range(3)]
        webs[0].command = plain_asgi(webs[0].port)  # It does not migrate, so it has to wait for another.
        migrating = Process([*OHNO, "migrate"], env=clean_environment(**settings))
        for process in (*webs, migrating):
            stack.callback(process.start().kill)

        for web in webs:
            web.wait()
        assert migrating.process.wait(60) == 0, migrating.log

        assert webs[1].stop() == 0
        webs[1].start().wait()
        gran = told["people"]["gran"]
        assert {Person("rest", OverHttp(web.url), gran["token"]).get_me()["id"] for web in webs} == {gran["id"]}
