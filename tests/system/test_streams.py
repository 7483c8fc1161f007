"""Live updates from a real server on the embedded default."""

import hashlib
import json
import re
from contextlib import ExitStack, suppress
from itertools import islice

import psutil
import pytest
from websockets.exceptions import ConnectionClosed

from ohno_service.base import limits
from tests.support import streams
from tests.support.clients import OverHttp, Person, Refused, refused
from tests.support.families import child_of
from tests.support.people import befriend
from tests.support.services import Server, wait_for
from tests.support.streams import follow, socket
from tests.support.tables import USUAL, actions, ask, play, play_out, start

pytestmark = pytest.mark.once


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(OHNO_DATA_DIR=tmp_path_factory.mktemp("data"), OHNO_SANDBOX=1, OHNO_RATE_LIMITS="off") as running:
        yield running
        assert "Traceback" not in running.log


@pytest.fixture(params=["rest", "graphql"])
def api(request, server):
    return Person(request.param, OverHttp(server.url))


def test_what_happened_between_fetching_and_subscribing_comes_first(ann, bob):
    game = start(ann, bob, deck=USUAL)
    play(ann, game, ask(1, "fox"))
    play(ann, game, ask(1, "owl"))

    with follow(bob, game, after=game["version"]) as updates:
        backlog = list(islice(updates, 2))
        over = play_out([ann, bob], game)
        live = list(islice(updates, over["version"] - game["version"] - 2))

    assert [update["action"] for update in backlog + live] == actions(bob, game, after=game["version"])
    assert live[-1]["game"] == bob.get_game(game)


@pytest.mark.parametrize("who_ends_it", ["a player", "the watcher"])
def test_a_watchers_stream_has_each_action_and_ends_when_the_right_does(ann, bob, cat, who_ends_it):
    game = start(ann, bob, deck=USUAL)
    for person in (ann, bob):
        befriend(cat, person)
        person.update_me(friends_may_watch=True)

    with refused("NOT_FOUND"), streams.watch(cat, game, after=game["version"]) as updates:
        play(ann, game, ask(1, "bear"))
        (action,) = cat.list_watched_actions(game, after=game["version"])["items"]
        assert next(updates) == {"game": cat.get_watched_game(game), "action": action}
        bob.update_me(friends_may_watch=False) if who_ends_it == "a player" else cat.block_player(player_id=ann.id)
        next(updates)


def test_a_stream_is_refused_for_another_table_and_ends_when_the_seat_is_left(ann, bob, cat):
    game = ann.create_game(seats=3)
    bob.join_game(invite_code=game["invite_code"])

    with refused("NOT_FOUND"), follow(cat, game) as updates:
        next(updates)
    with refused("NOT_FOUND"), follow(bob, game, after=1) as updates:
        assert next(updates)["action"]["number"] == 2
        bob.leave_game(game)
        next(updates)


def test_my_updates_bring_clocks_reactions_and_the_inbox_but_never_an_opponents_plan(ann, bob):
    game = start(ann, bob, deck=USUAL)

    with follow(ann) as updates:
        first = next(updates)
        assert (first["game"], first["notification"]) == (None, None)
        bob.set_plan(game, moves=[ask(0, "zebra")])
        longer = bob.give_time(game, seconds=60)
        changed = next(updates)["game"]
        assert (changed["deadline"], changed["version"]) == (longer["deadline"], game["version"])

        said = bob.react(game, emote="GOOD_GAME")
        assert next(updates)["reaction"]["emote"] == said["emote"]

        bob.resign(game)
        ended = list(islice(updates, 2))
        assert {(update["game"] or update["notification"]).get("kind") for update in ended} == {None, "GAME_OVER"}


def test_my_updates_resume_with_nothing_missed_and_nothing_repeated(ann, bob):
    with follow(bob) as updates:
        cursor = next(updates)["cursor"]
    games = [start(ann, bob) for _ in range(3)]

    got = []
    for _ in range(6):  # Three games and three notifications, with a reconnect after each.
        with follow(bob, after=cursor) as updates:
            update = next(updates)
        cursor = update["cursor"]
        got.append((update["game"] or update["notification"])["id"])

    assert sorted(got) == sorted(each["id"] for each in games + bob.list_notifications()["items"])
    with follow(bob, after=cursor) as updates:
        assert next(updates)["caught_up"]
        lobby = bob.create_game(seats=2)
        assert next(updates)["game"]["id"] == lobby["id"]
    with refused("INVALID_INPUT"), follow(bob, after="junk") as updates:
        next(updates)


def test_streams_are_capped_per_player_and_take_no_thread(ann, server):
    with ExitStack() as stack:
        for _ in range(limits.STREAMS_PER_PLAYER):
            next(updates := stack.enter_context(follow(ann)))
            stack.callback(updates.close)
        with refused("RATE_LIMITED"), follow(ann) as one_more:
            next(one_more)
        before = psutil.Process(server.process.pid).num_threads()
        for _ in range(limits.STREAMS_PER_PLAYER):
            next(updates := stack.enter_context(follow(ann.guest())))
            stack.callback(updates.close)
        assert psutil.Process(server.process.pid).num_threads() - before < limits.STREAMS_PER_PLAYER / 2


@pytest.mark.parametrize("how", ["sign_out", "delete_me"])
def test_an_open_stream_ends_when_its_token_dies(ann, how):
    with follow(ann) as updates:
        next(updates)
        getattr(ann, how)()
        with pytest.raises((Refused, ConnectionClosed)) as ended:
            next(updates)
    assert "UNAUTHENTICATED" in str(ended.value) or "4403" in str(ended.value)


def test_a_code_is_printed_and_a_parent_can_follow_no_game_of_their_child(ann, bob, server):
    email = f"{ann.id}@example.com"
    ann.start_email_login(email=email)
    (code,) = wait_for(lambda: re.findall(rf"To: {email}.*?^(\d{{8}})$", server.log, re.DOTALL | re.MULTILINE))
    ann.confirm_email_login(email=email, code=code)
    child = child_of(ann)

    for outsider, game in [(ann, start(child, bob)), (child, start(ann, bob))]:
        with refused("NOT_FOUND"), follow(outsider, game) as updates:
            next(updates)


def test_a_socket_with_a_bad_token_is_closed(server):
    with pytest.raises(ConnectionClosed) as closed, streams.socket(server.url, "junk"):
        pass
    assert closed.value.rcvd.code == 4403


@pytest.mark.parametrize("message", ["null", "[", '{"type": "subscribe", "id": [], "payload": 1}', '{"type": "x"}'])
def test_a_broken_message_closes_the_socket_with_4400(server, message):
    with streams.socket(server.url, Person("rest", OverHttp(server.url)).guest().token) as opened:
        opened.send(message)
        with pytest.raises(ConnectionClosed) as closed:
            opened.recv(streams.PATIENCE)
    assert closed.value.rcvd.code == 4400


def test_queries_and_mutations_work_over_the_socket_with_the_same_limits(server):
    def send(opened, number, query):
        opened.send(json.dumps({"type": "subscribe", "id": str(number), "payload": {"query": query}}))
        return json.loads(opened.recv(streams.PATIENCE))["payload"]

    with streams.socket(server.url, Person("rest", OverHttp(server.url)).guest().token) as opened:
        too_wide = "{" + " ".join(f"a{n}: me {{ id }}" for n in range(40)) + "}"
        assert send(opened, 1, too_wide)[0]["extensions"]["code"] == "TOO_LARGE"
        made = send(opened, 2, "mutation { createGame(seats: 2) { status actions { number } } }")
        assert made == {"data": {"createGame": {"status": "WAITING", "actions": [{"number": 1}]}}}


def test_the_gateway_refuses_big_bodies_and_unknown_routes_in_each_apis_own_way(server):
    http = OverHttp(server.url)

    assert http.request("POST", "/api/v1/guests", content=b" " * 70_000).json()["code"] == "TOO_LARGE"
    too_large = http.request("POST", "/graphql", content=b" " * 70_000)
    assert (too_large.status_code, too_large.json()["errors"][0]["extensions"]["code"]) == (413, "TOO_LARGE")
    assert http.request("GET", "/api/v2/me").json()["code"] == "NOT_FOUND"
    assert http.request("GET", "/healthz").status_code == 200


def test_a_subscription_can_be_sent_by_its_hash_alone(ann, server):
    query = f"subscription By{ann.id[:8]} {{ myUpdates {{ caughtUp }} }}"
    extensions = {"persistedQuery": {"version": 1, "sha256Hash": hashlib.sha256(query.encode()).hexdigest()}}
    answers = []
    with socket(server.url, ann.token) as opened:
        for number, text in enumerate([{}, {"query": query}, {}]):
            opened.send(
                json.dumps({"type": "subscribe", "id": str(number), "payload": {**text, "extensions": extensions}})
            )
            answers.append(json.loads(opened.recv(30))["payload"])

    assert answers[0][0]["message"] == "PersistedQueryNotFound"
    assert answers[1:] == [{"data": {"myUpdates": {"caughtUp": True}}}] * 2


def closing_code(opened):
    with pytest.raises(ConnectionClosed) as closed:
        while True:
            opened.recv(streams.PATIENCE)
    return closed.value.rcvd.code, closed.value.rcvd.reason


def subscribe(opened, name, query):
    opened.send(json.dumps({"type": "subscribe", "id": name, "payload": {"query": query}}))


def test_a_socket_with_too_many_operations_at_once_is_closed(server):
    ann = Person("rest", OverHttp(server.url)).guest()
    with socket(server.url, ann.token) as opened:
        with suppress(ConnectionClosed):
            for number in range(500):
                subscribe(opened, str(number), "{ __schema { types { fields { name } } } }")

        assert closing_code(opened) == (4429, "More than 100 operations at once")


def test_a_socket_that_is_never_read_is_closed_before_it_fills_memory(server):
    ann, process = Person("rest", OverHttp(server.url)).guest(), server.family()[0]
    before = process.memory_info().rss
    with socket(server.url, ann.token) as opened:
        with suppress(ConnectionClosed):
            for number in range(2500):
                subscribe(opened, f"{number:060000}", "{ __typename }")
        grown = process.memory_info().rss - before

        assert (closing_code(opened)[0], grown < 40_000_000) == (4429, True)
    assert ann.get_me()


@pytest.mark.parametrize("how", ["pings", "empty fragments"])
def test_a_socket_that_sends_frames_without_end_is_closed(server, how):
    ann = Person("rest", OverHttp(server.url)).guest()
    with socket(server.url, ann.token) as opened:
        # Written raw, and enough for two minutes' allowance, since a new minute may begin meanwhile.
        first, following = (b"\x89", b"\x89") if how == "pings" else (b"\x01", b"\x00")
        opened.socket.sendall(b"".join(head + b"\x80mask" for head in [first, *[following] * 12_500]))

        assert closing_code(opened) == (4429, "More than 6000 frames in a minute")
    assert ann.get_me()
    assert "Traceback" not in server.log


def test_an_export_comes_over_a_socket_too(server):
    ann = Person("rest", OverHttp(server.url)).guest("Ann")
    with socket(server.url, ann.token) as opened:
        subscribe(opened, "1", "{ me { export } }")

        assert (
            json.loads(opened.recv(streams.PATIENCE))["payload"]["data"]["me"]["export"]["player"]["display_name"]
            == "Ann"
        )
