"""The client library on a bad network: a move that is tapped is played once, and the screen is never stale."""

import itertools
import json

import pytest

from tests.clients import future
from tests.clients.apps import Thrown
from tests.clients.proxy import Fate
from tests.support.services import wait_for
from tests.support.tables import USUAL, actions, ask, play, start

FOX = {"type": "ASK", "targetSeat": 1, "card": "FOX"}
TAP = "table.play(move)"


@pytest.fixture
def game(ann, bob):
    return start(ann, bob, deck=USUAL)


def for_moves(*fates):
    waiting = iter(fates)
    return lambda request: next(waiting, Fate()) if request.is_a_move else Fate()


def moves_sent(proxy):
    return [(at, headers["idempotency-key"]) for at, headers, request in proxy.arrivals if request.is_a_move]


def refusal(status, code, headers=None):
    body = json.dumps({"code": code, "detail": code, "user_message": code})
    return Fate(sends=0, answer=(status, headers or {}, body))


def played(person, game):
    return [action["move"] for action in actions(person, game, after=game["version"])]


def test_a_move_is_played_once_whatever_befalls_it_and_however_often_it_is_tapped(app, proxy, ann, game):
    phone = app(ann).live().sit_at(game)
    page = Fate(sends=0, answer=(200, {}, "<h1>Log in to the hotel's Wi-Fi</h1>"))
    proxy.fate = for_moves(Fate(sends=0), page, Fate(sends=0, silent=True), Fate(sends=2, silent=True))

    assert phone.get(f"Promise.all([{TAP}, {TAP}])", move=FOX) == [True, False]

    phone.until("table.get().canPlay")
    assert played(ann, game) == [ask(1, "fox")]
    assert phone.noted("action") == [[game["id"], game["version"] + 1]]
    assert len({key for _, key in moves_sent(proxy)}) == 1


def test_a_silent_wait_is_noticed_and_another_is_started(app, proxy, ann, bob, game):
    phone = app(bob, timeoutMs=400).live()
    wait_for(lambda: proxy.waits)

    proxy.silence_sockets()
    play(ann, game, ask(1, "bear"))

    phone.until("ohno.home.get().games[0].myTurn")
    phone.live()


@pytest.mark.parametrize("fate", [Fate(sends=0), refusal(429, "RATE_LIMITED")], ids=["dropped", "refused"])
def test_where_no_wait_gets_through_it_asks(app, proxy, ann, bob, game, fate):
    proxy.fate = lambda request: fate if request.is_a_wait else Fate()
    phone = app(bob).sit_at(game)
    phone.do("ohno.status.subscribe(({ connection }) => note('connection', connection))")

    play(ann, game, ask(1, "bear"))

    phone.until("table.get().canPlay && ohno.home.get().badge === 1 && ohno.status.get().connection === 'polling'")
    assert ["offline"] not in phone.noted("connection")


@pytest.mark.parametrize("fate", [refusal(503, "UNAVAILABLE"), refusal(426, "APP_TOO_OLD")], ids=["outage", "old app"])
def test_a_game_whose_move_keeps_failing_holds_up_no_other_and_loses_nothing(app, proxy, ann, bob, game, fate):
    other = start(ann, bob, deck=USUAL)
    proxy.fate = lambda request: fate if request.is_a_move and game["id"] in request.path else Fate()
    phone = app(ann).sit_at(game)
    phone.do(TAP, move=FOX)
    wait_for(lambda: len(moves_sent(proxy)) > 3)

    assert phone.sit_at(other).get(TAP, move=FOX)

    assert phone.get("tables[id].get().delay.code", id=game["id"]) in fate.answer[2]
    proxy.fate = for_moves()
    phone.do("await ohno.refresh()")
    assert wait_for(lambda: played(ann, game)) == [ask(1, "fox")]


def test_a_move_that_always_gets_a_500_is_given_up_and_the_player_can_resign(app, proxy, ann, game):
    proxy.fate = lambda request: refusal(500, "INTERNAL") if request.is_a_move else Fate()
    phone = app(ann).live().sit_at(game)

    assert phone.get(TAP, move=FOX) is False

    assert phone.noted("refused") == [[game["id"], "INTERNAL", game["version"]]]
    phone.until("table.get().canPlay && !table.get().sending")
    assert phone.get("ohno.enqueue('resign', { gameId })", gameId=game["id"])["status"] == "FINISHED"


@pytest.mark.parametrize(
    "fate",
    [refusal(429, "RATE_LIMITED", {"Retry-After": "3"}), Fate(sends=0, answer=(503, {"Retry-After": "3"}, "Busy"))],
    ids=["the service's", "a proxy's"],
)
def test_retry_after_is_heeded_even_when_the_app_comes_back(app, proxy, ann, game, fate):
    phone = app(ann).sit_at(game)
    proxy.fate = for_moves(fate)

    phone.do(TAP, move=FOX)
    phone.until("table.get().delay")
    phone.do("ohno.setActive(false); ohno.setActive(true)")

    wait_for(lambda: played(ann, game))
    (first, _), (second, _) = moves_sent(proxy)
    assert second - first >= 3


def test_a_move_outlives_a_restart_and_goes_though_another_profile_is_in_use(app, proxy, ann, bob, game):
    proxy.fate = for_moves(*[Fate(sends=0)] * 99)
    phone = app(ann, bob).sit_at(game)
    phone.do(f"{TAP}; ohno.profiles.switchTo(id)", move=FOX, id=bob.id)
    wait_for(lambda: moves_sent(proxy))
    phone.kill()
    proxy.fate = for_moves()

    phone.start()

    assert wait_for(lambda: played(ann, game)) == [ask(1, "fox")]
    assert len({key for _, key in moves_sent(proxy)}) == 1


def test_a_games_writes_go_in_their_order(app, proxy, ann, game):
    phone = app(ann).sit_at(game)
    proxy.fate = for_moves(Fate(sends=0), Fate(delay=0.5))

    phone.get(f"Promise.all([{TAP}, ohno.enqueue('resign', {{ gameId }})])", move=FOX, gameId=game["id"])

    assert played(ann, game) == [ask(1, "fox"), None]


def test_offline_at_launch_it_shows_its_copy_and_takes_a_move_which_is_refused_if_stale(app, proxy, ann, game):
    phone = app(ann).live()
    before = phone.do("await ohno.refresh(); return ohno.home.get()")
    phone.kill()
    play(ann, game, ask(1, "owl"))
    proxy.fate = lambda request: Fate(sends=0)

    assert phone.start().home == before
    phone.do("globalThis.table = open(id)", id=game["id"])
    phone.until("table.get().canPlay && ohno.status.get().connection === 'offline'")
    phone.do(TAP, move=FOX)
    proxy.fate = for_moves()
    phone.do("await ohno.refresh()")

    assert wait_for(lambda: phone.noted("refused")) == [[game["id"], "STALE_VERSION", game["version"]]]
    phone.until("table.get().canPlay && table.get().game.version === version + 1", version=game["version"])


def test_any_other_write_is_repeated_with_its_key_and_then_says_so_in_the_apps_language(app, proxy, ann):
    phone, calls = app(ann, language="de-AT").live(), itertools.count()
    proxy.lose = lambda exchange: "createGame" in exchange.request["query"] and next(calls) < 2

    made = phone.get("ohno.api.createGame({ seats: 2 })")

    assert [each["id"] for each in ann.list_games()["items"]] == [made["id"]]
    proxy.fate = lambda request: Fate(sends=0)
    with pytest.raises(Thrown) as thrown:
        phone.get("ohno.api.createGame({ seats: 2 })")
    assert (thrown.value.error["code"], thrown.value.error["userMessage"][:9]) == ("OFFLINE", "Das Spiel")


def test_a_late_reply_turns_no_game_back_and_brings_none_back(app, proxy, ann, bob, game):
    lobby = ann.join_game(invite_code=bob.create_game(seats=3)["invite_code"])
    phone = app(ann, timeoutMs=20000).live()
    proxy.fate = lambda request: Fate(reply_delay=2 * request["query"].startswith("query game("))
    phone.do("globalThis.late = Promise.all(ids.map((id) => ohno.api.game({ id })))", ids=[game["id"], lobby["id"]])
    phone.do("await sleep(700)")

    ann.leave_game(lobby)
    revision = ann.set_muted(game, muted=True)["revision"]
    phone.until("ohno.home.get().games.length === 1 && ohno.home.get().games[0].muted")
    phone.get("late")

    assert [(each["id"], each["revision"]) for each in phone.home["games"]] == [(game["id"], revision)]


def test_it_goes_on_when_replies_come_from_a_later_server(app, proxy, ann):
    proxy.rewrite = future.from_the_future
    phone = app(ann).sit_at(ann.create_game(seats=2, bots=["EASY"]))

    phone.do("const go = ({ game }) => table.play(game.legalMoves[0] ?? {}); table.subscribe(go); go(table.get())")

    assert phone.until("table.get().game.result && table.get().game.seats[0].picture") == future.PICTURE
