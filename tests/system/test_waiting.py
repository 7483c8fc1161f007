"""A sync that waits, on a real server."""

import json
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from select import select
from socket import create_connection

import httpx
import pytest

from ohno_service.base import limits
from tests.support.clients import OverHttp, Person, refused
from tests.support.services import Server, wait_for
from tests.support.streams import PATIENCE, socket
from tests.support.tables import USUAL, ask, play, start

pytestmark = pytest.mark.once


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(OHNO_DATA_DIR=tmp_path_factory.mktemp("data"), OHNO_SANDBOX=1, OHNO_RATE_LIMITS="off") as running:
        yield running
        assert "Traceback" not in running.log


@pytest.fixture
def api(server):
    return Person("rest", OverHttp(server.url))


@contextmanager
def waiting(person, client=None, wait=25, **asked):
    """Start a waiting sync from the present, and give its future."""
    asked = {"since": person.sync(**asked)["token"], "wait": wait, **asked}
    path, headers = f"/api/v1/sync?{httpx.QueryParams(asked)}", {"Sync-Client": client} if client else {}
    with ThreadPoolExecutor() as threads:
        yield threads.submit(lambda: person.send("GET", path, headers=headers).json())


def test_a_wait_with_no_news_ends_empty_and_leaves_out_an_unchanged_table(ann, bob):
    with waiting(ann, wait=1, open=start(ann, bob)["id"]) as held:
        reply = held.result()

    assert (reply["games"], reply["table"], reply["reset"], reply["badge"]) == (
        [],
        None,
        False,
        ann.get_home()["badge"],
    )


def test_a_move_ends_the_other_players_wait_and_brings_its_action(ann, bob):
    game = start(ann, bob, deck=USUAL)
    with waiting(bob, "tablet", open=game["id"]) as held:
        move = ask(1, "fox") | {"expected_version": game["version"]}
        played = ann.send("POST", f"/api/v1/games/{game['id']}/moves", move, {"Sync-Client": "tablet"}).json()
        reply = held.result()

    assert reply["games"] == [reply["table"]["game"]] == [bob.get_game(game)]
    assert reply["table"]["recap"]["actions"][-1]["number"] == played["action"]["number"]


def test_a_change_just_before_a_wait_ends_it(ann, bob):
    token = ann.sync()["token"]
    game = start(ann, bob)

    assert [each["id"] for each in ann.sync(since=token, wait=5)["games"]] == [game["id"]]


def test_a_table_that_is_newly_open_comes_at_once_and_so_does_its_absence(ann, bob, cat):
    game = start(ann, bob)

    assert ann.sync(since=ann.sync()["token"], open=game["id"], wait=50)["table"]["game"] == ann.get_game(game)
    assert cat.sync(since=cat.sync()["token"], open=game["id"], wait=50)["table"] is None


def test_a_wait_ends_when_its_token_is_revoked(ann):
    with waiting(ann) as held:
        ann.sign_out()

        assert held.result()["reason"] == "SIGNED_OUT"


def test_a_wait_that_is_out_of_range_is_cut_down_or_refused(ann):
    assert ann.sync(wait=10**6)["reset"]
    for wait in (-1, "soon"):
        with refused("INVALID_INPUT", "wait"):
            ann.sync(wait=wait)


def test_waits_count_as_streams_until_their_apps_hang_up(ann, server):
    token, address = ann.sync()["token"], ("127.0.0.1", server.port)

    def answer():
        return ann.send("GET", f"/api/v1/sync?since={token}&wait=1").status_code

    request = f"GET /api/v1/sync?since={token}&wait=50 HTTP/1.1\r\nHost: 127.0.0.1\r\nAuthorization: Bearer {ann.token}"
    with ExitStack() as apps:
        lines = [apps.enter_context(create_connection(address)) for _ in range(limits.STREAMS_PER_PLAYER + 1)]
        for line in lines:
            line.sendall(f"{request}\r\n\r\n".encode())
        (answered,), _, _ = select(lines, [], [], PATIENCE)
        assert answered.recv(100).startswith(b"HTTP/1.1 429")
    wait_for(lambda: answer() == 200)


def test_the_subscription_gives_a_sync_at_once_and_one_for_each_change(ann, bob, server):
    game = start(ann, bob, deck=USUAL)
    query = "subscription($open: ID) { syncUpdates(open: $open) { reset games { version } table { game { id } } } }"
    with socket(server.url, bob.token) as opened:
        opened.send(
            json.dumps({"type": "subscribe", "id": "1", "payload": {"query": query, "variables": {"open": game["id"]}}})
        )
        first = json.loads(opened.recv(PATIENCE))["payload"]["data"]["syncUpdates"]
        play(ann, game, ask(1, "fox"))
        second = json.loads(opened.recv(PATIENCE))["payload"]["data"]["syncUpdates"]

    table = {"game": {"id": game["id"]}}
    assert first == {"reset": True, "games": [{"version": game["version"]}], "table": table}
    assert second == {"reset": False, "games": [{"version": game["version"] + 1}], "table": table}
