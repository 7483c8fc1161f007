"""The service under the conditions that our systemd units give it."""

import json
import socket
from contextlib import ExitStack

import psutil
import psycopg
import pytest
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from tests.support import streams
from tests.support.clients import OverHttp, Person
from tests.support.services import Server, as_the_units_run_it, wait_for
from tests.support.tables import USUAL, ask, play, start

pytestmark = [pytest.mark.full, pytest.mark.postgres]
FILES, MAX_CONNECTIONS = 160, 120
OUR_CONNECTIONS = """SELECT DISTINCT ssl FROM pg_stat_ssl JOIN pg_stat_activity USING (pid)
    WHERE datname = current_database() AND pid <> pg_backend_pid() AND backend_type = 'client backend'"""


def test_with_an_unreadable_home_it_speaks_tls_and_takes_the_hard_limit_on_files(deployment, tmp_path):
    with Server("--no-background", ohno=as_the_units_run_it(tmp_path, hard_files=4096), **deployment) as server:
        assert server.family()[0].rlimit(psutil.RLIMIT_NOFILE) == (4096, 4096)
        with psycopg.connect(deployment["DATABASE_URL"]) as database:
            assert database.execute(OUR_CONNECTIONS).fetchall() == [(True,)]


def test_at_its_limit_it_turns_sockets_and_streams_away_says_so_and_goes_on_serving(deployment, tmp_path):
    deployment["DATABASE_URL"] += "?sslmode=require"
    with Server("--no-background", ohno=as_the_units_run_it(tmp_path, hard_files=FILES), **deployment) as server:
        ann, bob = (Person("rest", OverHttp(server.url)).guest(name) for name in ("Ann", "Bob"))
        game, answers = start(ann, bob, deck=USUAL), []

        def stream(held):
            line = held.enter_context(socket.create_connection(("127.0.0.1", server.port)))
            line.sendall(
                f"GET /api/v1/me/events HTTP/1.1\r\nHost: a\r\nAuthorization: Bearer {ann.token}\r\n\r\n".encode()
            )
            return int(line.recv(12)[-3:])

        with ExitStack() as held:
            for _ in range(FILES + 20):
                try:
                    held.enter_context(
                        connect(f"ws{server.url[4:]}/graphql", subprotocols=["graphql-transport-ws"], proxy=None)
                    )
                except InvalidStatus as refusal:
                    answers.append((refusal.response.status_code, refusal.response.headers["Retry-After"]))

            assert answers == [(503, "30")] * (FILES + 20 - MAX_CONNECTIONS)
            assert {stream(held) for _ in range(FILES - MAX_CONNECTIONS)} == {503}
            assert server.is_ready() and play(ann, game, ask(1, "fox"))["action"]
            assert server.log.count("Turning sockets and streams away") == 1
        with ExitStack() as held:
            wait_for(lambda: stream(held) == 200)


def test_streams_that_all_read_at_once_leave_most_threads_to_requests(deployment):
    waiting = "SELECT count(*) FROM pg_locks WHERE NOT granted AND relation = 'games_action'::regclass"
    with Server("--no-background", **deployment) as server, ExitStack() as held:
        ann, bob = (Person("rest", OverHttp(server.url)).guest(name) for name in ("Ann", "Bob"))
        game = start(ann, bob, deck=USUAL)
        query = f'subscription {{ gameUpdates(gameId: "{game["id"]}") {{ action {{ number }} }} }}'
        sockets = [held.enter_context(streams.socket(server.url, ann.token)) for _ in range(12)]

        with psycopg.connect(deployment["DATABASE_URL"]) as database:
            database.execute("LOCK games_action")
            for line in sockets:
                line.send(json.dumps({"type": "subscribe", "id": "1", "payload": {"query": query}}))
            wait_for(lambda: database.execute(waiting).fetchone()[0] >= 2)
            assert bob.guest("Cy").token
            assert database.execute(waiting).fetchone()[0] <= 2

        assert all(json.loads(line.recv(30))["payload"]["data"] for line in sockets)


def test_sockets_are_let_in_one_at_a_time_and_hear_nothing_before_the_acknowledgement(deployment):
    waiting = "SELECT count(*) FROM pg_locks WHERE NOT granted AND relation = 'players_device'::regclass"
    with Server("--no-background", **deployment) as server, ExitStack() as held:
        ann = Person("rest", OverHttp(server.url)).guest("Ann")
        address, protocols = f"ws{server.url[4:]}/graphql", ["graphql-transport-ws"]
        lines = [held.enter_context(connect(address, subprotocols=protocols, proxy=None)) for _ in range(5)]

        with psycopg.connect(deployment["DATABASE_URL"]) as database:
            database.execute("LOCK players_device")
            for line in lines:
                line.send(json.dumps({"type": "connection_init", "payload": {"authorization": f"Bearer {ann.token}"}}))
            with pytest.raises(TimeoutError):
                lines[0].recv(4)
            assert database.execute(waiting).fetchone() == (1,)

        assert [json.loads(line.recv(30)) for line in lines] == [{"type": "connection_ack"}] * 5
