"""The Swift and Kotlin examples, which follow the guide's list of what a client must do."""

import itertools
import json
import re
import subprocess
from datetime import datetime

import pytest

from tests.clients.future import from_the_future
from tests.clients.natives import NativeApp
from tests.clients.programs import player_behind, run, story
from tests.clients.proxy import Fate
from tests.support.people import befriend
from tests.support.services import OHNO, ROOT, Server, clean_environment
from tests.support.sync_app import LISTS, SyncApp
from tests.support.tables import USUAL, actions, ask, play, start

pytestmark = [pytest.mark.full, pytest.mark.timeout(1200)]  # The first test of each language builds it.

DROPPED = Fate(sends=0)
LOGIN_PAGE = Fate(sends=0, answer=(200, {"content-type": "text/html"}, "<h1>Log in to the hotel's Wi-Fi</h1>"))
PROXYS_REFUSAL = Fate(sends=0, answer=(404, {"content-type": "text/plain"}, "No such site."))


@pytest.fixture
def server(tmp_path):
    with Server(OHNO_DATA_DIR=tmp_path / "data", OHNO_SANDBOX=1, OHNO_RATE_LIMITS="off") as running:
        yield running
        assert "Traceback" not in running.log


@pytest.fixture
def phone(native, proxy, tmp_path):
    app = NativeApp(native["play"], proxy.url, tmp_path)
    yield app
    app.kill()


def refusal(status, code, headers=None, **more):
    problem = {"type": "about:blank", "title": "", "detail": "", "user_message": "", "params": {}, "reason": code}
    body = json.dumps(problem | {"status": status, "code": code} | more)
    return Fate(sends=0, answer=(status, {"content-type": "application/problem+json", **(headers or {})}, body))


def for_moves(fate):
    return lambda request: fate if request.is_a_move else Fate()


def moves_sent(proxy):
    return [(headers["idempotency-key"], request) for _, headers, request in proxy.arrivals if request.is_a_move]


def keys_answered(proxy):
    return {each.headers["idempotency-key"] for each in proxy.exchanges if each.request.is_a_move}


def restart_on(server, folder):
    server.kill()
    server.set(OHNO_DATA_DIR=str(folder))
    server.start().wait()


def comparable(value):
    """Generated code leaves out null fields, and has its own way to write a time."""
    if isinstance(value, dict):
        return {name: comparable(each) for name, each in value.items() if each is not None}
    if isinstance(value, list):
        return [comparable(each) for each in value]
    if isinstance(value, str) and re.match(r"\d{4}-\d\d-\d\dT", value):
        return datetime.fromisoformat(value).isoformat(timespec="milliseconds")
    return value


def fresh_and_stored(person, phone):
    fresh = SyncApp(person)
    fresh.sync()
    true = comparable({name: fresh.held(name) for name in LISTS} | fresh.facts)
    stored = {name: each for name, each in comparable(phone.stored("copy") or {}).items() if name in true}
    for copy in (true, stored):
        copy.get("meta", {}).pop("server_time", None)
    return true, stored


def has_a_true_copy(person, phone):
    true, stored = fresh_and_stored(person, phone)
    return stored == true


def test_a_whole_game_is_played_through_faults_and_restarts_and_each_move_once(phone, proxy, server):
    busy, fine = refusal(503, "UNAVAILABLE", {"retry-after": "1"}), [Fate()] * 6
    faults = (DROPPED, Fate(sends=2), LOGIN_PAGE, Fate(sends=2), PROXYS_REFUSAL, busy)
    fates = itertools.cycle([each for fault in faults for each in (fault, *fine)])
    losses = itertools.cycle([True, *[False] * 10])
    for_next_moves = [Fate(silent=True), Fate(), Fate(sends=2), Fate()]

    def faulty(request):
        return for_next_moves.pop(0) if for_next_moves and request.is_a_move else next(fates)

    def kill_both(*, after_the_move_is_played):
        """Leave the next move unanswered at every try. Kill the app while it holds that move, and the service too."""
        latest = moves_sent(proxy)[-1][1]["expected_version"]

        def is_next(request):
            return request.get("expected_version", 0) > latest

        proxy.lose = lambda exchange: is_next(exchange.request)
        proxy.fate = lambda request: DROPPED if is_next(request) and not after_the_move_is_played else Fate()
        key = phone.until(lambda: [key for key, request in moves_sent(proxy) if is_next(request)][1:])[0]
        phone.kill()
        server.kill()
        assert [each["key"] for each in phone.stored("unsent")] == [key]
        assert (key in keys_answered(proxy)) == after_the_move_is_played

        proxy.fate, proxy.lose = faulty, lambda exchange: next(losses)
        phone.start()
        server.start().wait()
        phone.until(lambda: key not in [each["key"] for each in phone.stored("unsent")])

    proxy.fate, proxy.lose = faulty, lambda exchange: next(losses)
    phone.start().until(lambda: len(keys_answered(proxy)) >= 2)
    kill_both(after_the_move_is_played=False)
    kill_both(after_the_move_is_played=True)

    printed, player = phone.lines_at_exit(), player_behind(proxy)
    (game,) = player.list_games()["items"]
    mine = [each for each in actions(player, game) if each["move"] and each["by"] == "PLAYER"]
    assert [comparable(each["move"]) | {"expected_version": each["number"] - 1} for each in mine] == list(
        dict(moves_sent(proxy)).values()
    )
    assert printed[-1] == story(proxy)[-1]
    assert [line for line in printed if line.startswith("Not played")] == []
    assert [each for each in proxy.exchanges if "since" in each.request and each.reply.get("reset")] == []
    true, stored = fresh_and_stored(player, phone)
    assert (stored, phone.stored("unsent")) == (true, [])


def test_it_shows_each_action_once_when_replies_come_from_a_later_service(phone, proxy):
    proxy.rewrite = from_the_future

    printed = phone.start().lines_at_exit()

    told = story(proxy, bot="unknown_default_open_api", picture="unknown_default_open_api")
    assert printed == told[told.index(printed[0]) :]
    assert sum(" asks " in line for line in printed) == sum(" asks " in line for line in told)


def test_it_waits_for_news_and_keeps_every_list_true(phone, proxy, api, ann, bob):
    gran = api.guest("Gran")
    for person in (ann, bob):
        befriend(gran, person)
        person.update_me(friends_may_watch=True)
    game = start(ann, bob, deck=USUAL)
    phone.signed_in_as(bob).start().until(lambda: has_a_true_copy(bob, phone))
    phone.until(lambda: proxy.waits)
    assert [request["wait"] for _, _, request in proxy.arrivals if "wait" in request] == ["0", "25"]

    play(ann, game, ask(1, "fox"))
    ann.react(game, emote="WOW")
    gran.cheer(game, emote="WOW")
    gran.create_game(seats=2, invite=[bob.id])
    bob.update_me(display_name="Bobby")
    phone.until(lambda: all(phone.stored("copy")[name] for name in LISTS) and has_a_true_copy(bob, phone))

    bob.decline_invitation(invitation_id=bob.list_invitations()["items"][0]["id"])
    bob.mark_seen(game)
    phone.until(lambda: has_a_true_copy(bob, phone))
    assert [name for name in LISTS if phone.stored("copy")[name]] == ["games", "notifications"]


def test_it_forgets_a_token_only_when_the_service_that_gave_it_revokes_it(phone, proxy, server, tmp_path, ann, bob):
    start(ann, bob, deck=USUAL)
    proxy.fate = for_moves(DROPPED)
    (unsent,) = phone.signed_in_as(ann).start().until(lambda: phone.stored("unsent"))
    session, elsewhere = phone.stored("session"), {"service_id": "00000000-0000-4000-8000-000000000000"}

    def is_kept_after_a_refusal():
        phone.kill()
        before = len(proxy.arrivals)
        phone.start().until(lambda: len(proxy.arrivals) > before + 2)
        return (phone.stored("session"), phone.stored("unsent")) == (session, [unsent])

    restart_on(server, tmp_path / "empty")
    proxy.fate = lambda request: Fate()
    assert is_kept_after_a_refusal()
    assert proxy.exchanges[-1].reply["reason"] == "UNKNOWN_TOKEN"
    for fate in (refusal(401, "UNAUTHENTICATED", reason="SIGNED_OUT", **elsewhere), refusal(426, "APP_TOO_OLD")):
        proxy.fate = lambda request, fate=fate: fate
        assert is_kept_after_a_refusal()

    restart_on(server, tmp_path / "data")
    proxy.fate = lambda request: Fate()
    phone.until(lambda: any("action" in each.reply for each in proxy.exchanges))
    assert next(each for each in proxy.exchanges if "action" in each.reply).headers["idempotency-key"] == unsent["key"]

    ann.sign_out()
    assert phone.lines_at_exit()[-1] == "Signed out"
    assert list(phone.folder.iterdir()) == []


def test_after_a_restore_its_move_does_not_meet_another_position(phone, proxy, server, tmp_path, ann, bob):
    def ohno(command):
        environment = clean_environment(OHNO_DATA_DIR=tmp_path / "data")
        subprocess.run([*OHNO, command, tmp_path / "backup"], env=environment, check=True, capture_output=True)

    game = start(ann, bob, deck=USUAL)
    ohno("backup")
    play(ann, game, ask(1, "fox"))
    proxy.fate = for_moves(DROPPED)
    (unsent,) = phone.signed_in_as(ann).start().until(lambda: phone.stored("unsent"))
    phone.kill()
    server.kill()
    ohno("restore")
    server.start().wait()
    now = play(ann, game, ask(1, "owl"))["game"]
    assert (now["version"], now["my_turn"]) == (unsent["move"]["expected_version"], True)
    proxy.fate = lambda request: Fate()

    phone.start().until(lambda: not ann.get_game(game)["my_turn"] and has_a_true_copy(ann, phone))

    assert "Not played: the position has gone" in phone.log
    assert unsent["key"] not in keys_answered(proxy)


def test_a_move_that_is_refused_or_keeps_failing_is_given_up_and_the_player_is_told(phone, proxy, ann, bob):
    game = start(ann, bob, deck=USUAL)
    fates = iter([refusal(409, "STALE_VERSION"), *[refusal(500, "INTERNAL")] * 5])
    proxy.fate = lambda request: next(fates, Fate()) if request.is_a_move else Fate()

    phone.signed_in_as(ann).start().until(lambda: ann.get_game(game)["version"] > game["version"])

    assert re.findall("Not played: (.*)", phone.log) == ["STALE_VERSION", "INTERNAL"]
    tries = [len(list(same)) for _, same in itertools.groupby(key for key, _ in moves_sent(proxy))]
    assert tries[:2] == [1, 5]


@pytest.mark.parametrize(("old", "new"), [("}", ""), ('"1.0.0"', '"0.9.0"')], ids=["damaged", "older"])
def test_a_copy_that_is_damaged_or_of_an_older_app_is_fetched_again(phone, proxy, ann, bob, old, new):
    start(ann, bob, deck=USUAL)
    phone.signed_in_as(bob).start().until(lambda: phone.stored("copy"))
    phone.kill()
    (file := phone.folder / "copy.json").write_text(damaged := file.read_text().replace(old, new))

    phone.start().until(lambda: file.read_text() != damaged and has_a_true_copy(bob, phone))

    assert sum(each.reply.get("reset", False) for each in proxy.exchanges) == 2


@pytest.mark.parametrize("sources", ["swift/Sources/Play", "kotlin/rest/src/main/kotlin"])
def test_each_is_small(sources):
    assert sum(file.read_text().count("\n") for file in (ROOT / "examples" / sources).iterdir()) < 420


def test_swift_format_finds_nothing(examples):
    run("swift", "format", "lint", "--strict", "--recursive", "Sources/Play", cwd=examples / "swift")
