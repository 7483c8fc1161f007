"""When a crowded server hangs up, its apps come back in turn."""

import json
from contextlib import ExitStack

import pytest
from websockets.sync.client import connect

from tests.clients.proxy import Fate
from tests.support.people import befriend
from tests.support.services import wait_for
from tests.support.tables import USUAL, ask, play, start

pytestmark = pytest.mark.full

# It makes the spread a second.
CROWD = 200
MY_TURN = "ohno.home.get().games[0].myTurn"


@pytest.fixture
def crowd(server, ann):
    hello = json.dumps({"type": "connection_init", "payload": {"authorization": f"Bearer {ann.token}"}})
    with ExitStack() as held:
        for _ in range(CROWD):
            socket = connect(f"ws{server.url[4:]}/graphql", subprotocols=["graphql-transport-ws"], proxy=None)
            held.enter_context(socket).send(hello)
            assert "connection_ack" in socket.recv()
        yield


@pytest.fixture
def game(ann, bob):
    return start(ann, bob, deck=USUAL)


@pytest.fixture
def phone(crowd, app, bob, game):
    phone = app(bob, timeoutMs=10000).live()
    phone.until("ohno.profiles.current().described")
    phone.do("await sleep(1000)")  # So that its wait counts as one that was held.
    return phone


def hang_up_at_a_move(proxy, ann, game):
    proxy.cut = lambda: not proxy.cuts
    play(ann, game, ask(1, "bear"))
    wait_for(lambda: proxy.cuts)


def test_an_app_catches_up_with_one_sync_that_gives_way_to_others(phone, proxy, ann, game):
    asked = len(proxy.arrivals)

    hang_up_at_a_move(proxy, ann, game)

    phone.until(MY_TURN)
    phone.live()
    assert [each["wait"] for *_, each in proxy.arrivals[asked:] if not each.is_a_wait] == ["0"]


def test_a_watcher_catches_up_by_its_socket_alone(crowd, app, proxy, ann, bob, cat, game):
    for person in (ann, bob):
        befriend(cat, person)
        person.update_me(friends_may_watch=True)
    phone = app(cat).live()
    phone.until("ohno.profiles.current().described")
    phone.do("globalThis.watch = ohno.watchGame(id)", id=game["id"])
    wait_for(lambda: proxy.subscriptions)
    asked = len(proxy.arrivals)

    hang_up_at_a_move(proxy, ann, game)

    phone.until(f"watch.get().game.version > {game['version']}")
    assert [each for *_, each in proxy.arrivals[asked:] if not each.is_a_wait] == []


@pytest.mark.parametrize("deed", ["ohno.refresh()", "ohno.api.markNotificationsRead({})"])
def test_an_app_that_is_picked_up_does_not_wait_for_its_turn(phone, proxy, ann, game, deed):
    phone.do("globalThis.chance = Math.random; Math.random = () => 1000")
    hang_up_at_a_move(proxy, ann, game)
    phone.until("ohno.status.get().connection === 'connecting'")
    assert not phone.get(MY_TURN)

    phone.do(f"Math.random = chance; await {deed}")

    phone.until(MY_TURN)
    phone.live()


def test_an_app_says_that_it_is_offline_and_comes_back_after_a_long_outage(phone, proxy, ann, game):
    proxy.fate, proxy.takes_sockets = (lambda request: Fate(sends=0)), False
    hang_up_at_a_move(proxy, ann, game)
    phone.until("ohno.status.get().connection === 'offline'")

    proxy.fate, proxy.takes_sockets = (lambda request: Fate()), True

    phone.until(MY_TURN)
    phone.live()


def test_an_app_whose_own_line_falls_silent_asks_at_once(crowd, app, proxy, ann, bob, game):
    phone = app(bob, timeoutMs=400).live()
    phone.do("Math.random = () => 1000")
    wait_for(lambda: proxy.waits)

    proxy.silence_sockets()
    play(ann, game, ask(1, "bear"))

    phone.until(MY_TURN)
    phone.live()
