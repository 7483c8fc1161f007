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
    phone = app(bob).live()
    phone.until("ohno.profiles.current().described")
    return phone


def hang_up_at_a_move(proxy, ann, game):
    proxy.cut = lambda: not proxy.cuts
    play(ann, game, ask(1, "bear"))
    wait_for(lambda: proxy.cuts)


def test_an_app_catches_up_by_its_socket_alone(phone, proxy, ann, game):
    asked = len(proxy.arrivals)

    hang_up_at_a_move(proxy, ann, game)

    phone.until(MY_TURN)
    phone.live()
    assert proxy.arrivals[asked:] == []


def test_a_watcher_catches_up_by_its_socket_alone(crowd, app, proxy, ann, bob, cat, game):
    for person in (ann, bob):
        befriend(cat, person)
        person.update_me(friends_may_watch=True)
    phone = app(cat).live()
    phone.until("ohno.profiles.current().described")
    phone.do("globalThis.watch = ohno.watchGame(id)", id=game["id"])
    wait_for(lambda: len(proxy.subscriptions) == 2)
    asked = len(proxy.arrivals)

    hang_up_at_a_move(proxy, ann, game)

    phone.until(f"watch.get().game.version > {game['version']}")
    assert proxy.arrivals[asked:] == []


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


def test_an_app_asks_if_its_socket_no_longer_gets_through(phone, proxy, ann, game):
    proxy.takes_sockets = False

    hang_up_at_a_move(proxy, ann, game)

    phone.until(f"{MY_TURN} && ohno.status.get().connection === 'polling'")


def test_an_app_whose_socket_fails_asks_once_at_each_turn_until_it_blames_the_network(phone, proxy, ann, game):
    phone.do("Math.random = () => 1")
    proxy.takes_sockets, asked, tried = False, len(proxy.arrivals), proxy.refused_sockets

    hang_up_at_a_move(proxy, ann, game)

    wait_for(lambda: proxy.refused_sockets == tried + 2)
    assert len(proxy.arrivals) == asked + 1
    wait_for(lambda: len(proxy.arrivals) - asked > proxy.refused_sockets - tried)


@pytest.mark.parametrize(("delay", "seconds"), [("socket_delay", 1.3), ("acknowledgement_delay", 2.5)])
def test_an_app_in_line_waits_longer_to_be_let_in(crowd, app, proxy, ann, bob, game, delay, seconds):
    phone = app(bob, timeoutMs=1000).live()
    phone.until("ohno.profiles.current().described")
    setattr(proxy, delay, seconds)
    asked, opened = len(proxy.arrivals), proxy.sockets

    hang_up_at_a_move(proxy, ann, game)

    phone.until(MY_TURN)
    phone.live()
    assert (proxy.sockets, proxy.arrivals[asked:]) == (opened + 1, [])


def test_an_app_whose_own_line_falls_silent_asks_at_once(crowd, app, proxy, ann, bob, game):
    phone = app(bob, timeoutMs=1000).live()
    asked = len(proxy.arrivals)

    proxy.silence_sockets()
    play(ann, game, ask(1, "bear"))

    phone.until(MY_TURN)
    phone.live()
    assert any("updates" in request["query"] for *_, request in proxy.arrivals[asked:])
