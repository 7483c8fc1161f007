"""The TypeScript data layer, on a bad network."""

import itertools
import json
import subprocess

import pytest

from players.notifications import catalog
from tests.clients import future
from tests.clients.programs import player_behind, run, story
from tests.support.services import clean_environment, wait_for
from tests.support.tables import start


@pytest.fixture
def command(typescript, tmp_path):
    return ["node", typescript / "dist/phone/main.js", tmp_path]


@pytest.fixture
def phone(command, proxy):
    return lambda *words: run(*command, *words, OHNO_URL=proxy.url)


def every(count):
    calls = itertools.count(1)
    return lambda *_: next(calls) % count == 0


def named(proxy, operation):
    return [each for each in proxy.exchanges if each.request["operationName"] == operation]


def test_it_shows_each_action_once_though_replies_are_lost_and_sockets_cut(phone, proxy):
    answered = set()

    def first_answer_to_a_write(exchange):
        key = exchange.headers.get("idempotency-key")
        if key is None or key in answered or not exchange.reply.get("data"):
            return False
        answered.add(key)
        return True

    proxy.lose, proxy.cut = first_answer_to_a_write, every(4)

    assert phone("play") == story(proxy)

    lost = {each.request["operationName"] for each in proxy.exchanges if each.lost}
    assert lost == {"SignUp", "PlayABot", "SendMove"}
    assert proxy.cuts > 0


def test_a_move_with_no_answer_outlives_a_restart(command, phone, proxy, tmp_path):
    proxy.lose = lambda exchange: "makeMove" in (exchange.reply.get("data") or {})
    environment = clean_environment(OHNO_URL=proxy.url)
    with subprocess.Popen([*command, "play"], env=environment, stdout=subprocess.DEVNULL) as first_run:
        try:
            unanswered = wait_for(lambda: [each for each in proxy.exchanges if each.lost])[0]
            wait_for(lambda: list(tmp_path.glob("shown*[!w]")), what="an action to be shown")
        finally:
            first_run.kill()
    (shown,) = (json.loads(file.read_text()) for file in tmp_path.glob("shown*[!w]"))
    proxy.lose = lambda exchange: False

    printed = phone("play")

    whole = story(proxy)
    resumed_at = next(index for index, line in enumerate(whole) if line.startswith(f"Action {shown + 1} "))
    assert printed == whole[resumed_at:]
    answered = next(each for each in named(proxy, "SendMove") if each.reply.get("data") and not each.lost)
    assert answered.request["variables"] == unanswered.request["variables"]
    assert json.loads((tmp_path / "moves").read_text()) == []


def test_a_queued_move_that_is_refused_is_reported_and_dropped(phone, proxy, tmp_path):
    phone("games")
    game = player_behind(proxy).create_game(seats=2, bots=["EASY"])
    stale = {"gameId": game["id"], "version": 1, "move": {"type": "DRAW"}, "key": "made-while-offline"}
    (tmp_path / "moves").write_text(json.dumps([stale]))

    assert phone("play") == ["Refused: STALE_VERSION", *story(proxy)]


def test_it_starts_a_game_over_when_the_server_is_behind_it(phone, proxy, tmp_path):
    phone("games")
    game = player_behind(proxy).create_game(seats=2, bots=["EASY"])
    (tmp_path / f"shown%3A{game['id']}").write_text("9999")

    assert phone("play") == story(proxy)


def test_it_stops_reconnecting_once_its_token_is_gone(command, phone, proxy):
    phone("games")
    me = player_behind(proxy)
    start(me.guest("Bob"), me)
    proxy.cut = lambda: me.sign_out() or True

    ended = subprocess.run(
        [*command, "play"], env=clean_environment(OHNO_URL=proxy.url), capture_output=True, text=True, timeout=60
    )

    assert ended.returncode == 1
    assert "4403" in ended.stderr
    assert phone("games")[0] == f"UNAUTHENTICATED: {me.send('GET', '/api/v1/me').json()['user_message']}"


def test_it_goes_on_when_replies_come_from_a_later_server(phone, proxy):
    proxy.rewrite = future.from_the_future

    assert phone("play") == story(proxy, bot=future.PLAYED_BY, picture=future.PICTURE)


def test_it_catches_up_without_fetching_everything_and_shows_that_offline(phone, proxy):
    assert phone("games") == []
    me = player_behind(proxy)
    friend = me.guest("Bob")
    lobby = me.join_game(invite_code=friend.create_game(seats=3)["invite_code"])
    assert phone("games") == [f"{lobby['id']} WAITING {lobby['version']}"]
    me.leave_game(lobby)
    game = start(me, friend)
    proxy.exchanges.clear()

    assert phone("games") == [f"{game['id']} ACTIVE {game['version']}"]
    assert named(proxy, "GamePage") == []

    proxy.lose = lambda exchange: True
    assert phone("games") == ["Offline", f"{game['id']} ACTIVE {game['version']}"]


def test_it_fetches_everything_again_when_its_cursor_is_refused(phone, proxy, tmp_path):
    phone("games")
    game = player_behind(proxy).create_game(seats=2)
    (tmp_path / "snapshot").write_text(json.dumps({"cursor": "no longer good", "games": []}))

    assert phone("games") == [f"{game['id']} WAITING {game['version']}"]


def test_each_kind_of_push_opens_the_screen_that_its_link_does(phone):
    ids = {"game_id": "G", "invitation_id": "I", "child_id": "C"}
    screens = {"games": "game", "invitations": "invitation"}
    paths = {kind.name: about.path.format(**ids) for kind, about in catalog.KINDS.items()} | {"SPARKLED": "/inbox"}
    pushes = [json.dumps({"kind": kind, "player_id": "P", "notification_id": "N", **ids}) for kind in paths]

    for path, line in zip(paths.values(), phone("push", *pushes), strict=True):
        _, place, *which = path.split("/")
        expected = {"screen": screens.get(place, place), "playerId": "P", "notificationId": "N"}
        assert json.loads(line) == expected | ({"id": which[0]} if which else {})


def test_a_push_fetches_its_game_and_bears_with_one_that_is_gone(phone, proxy):
    phone("games")
    me = player_behind(proxy)
    gone = me.join_game(invite_code=me.guest("Bob").create_game(seats=3)["invite_code"])
    phone("games")
    me.leave_game(gone)
    game = start(me, me.guest("Cat"))

    printed = phone("push", *(json.dumps({"kind": "YOUR_TURN", "game_id": each["id"]}) for each in (game, gone)))

    assert [json.loads(line).get("version") for line in printed] == [game["version"], None]
