"""The client library when its service goes back to a backup, or starts on another database."""

import subprocess

import pytest

from tests.clients.proxy import Fate
from tests.support.people import befriend
from tests.support.services import OHNO, Server, clean_environment, wait_for
from tests.support.tables import USUAL, actions, ask, play, start

BEAR = {"type": "ASK", "targetSeat": 1, "card": "BEAR"}
COPY = """(({ me, games, inbox }) => ({
  name: me.displayName,
  games: games.map(({ id, revision, hand }) => [id, revision, hand]),
  inbox: inbox.map(({ id }) => id)
}))(ohno.home.get())"""


@pytest.fixture
def server(tmp_path):
    with Server(OHNO_DATA_DIR=tmp_path / "data", OHNO_SANDBOX=1, OHNO_RATE_LIMITS="off") as running:
        yield running


def ohno(tmp_path, *words):
    environment = clean_environment(OHNO_DATA_DIR=tmp_path / "data")
    subprocess.run([*OHNO, *words], env=environment, check=True, capture_output=True)


def restart_on(server, folder):
    server.kill()
    server.set(OHNO_DATA_DIR=str(folder))
    server.start().wait()


def truth(person):
    games = [[each["id"], each["revision"], each["hand"]] for each in person.get_home()["games"]]
    inbox = [each["id"] for each in person.list_notifications()["items"]]
    return {"name": person.get_me()["display_name"], "games": games, "inbox": inbox}


def go_offline(proxy, offline=True):
    proxy.fate, proxy.takes_sockets = (lambda request: Fate(sends=0 if offline else 1)), not offline


def test_after_a_restore_all_is_true_and_no_move_meets_another_position(app, proxy, server, tmp_path, api, ann, bob):
    gran = api.guest("Gran")
    for person in (ann, bob):
        befriend(gran, person)
        person.update_me(friends_may_watch=True)
    game = start(ann, bob, deck=USUAL)
    ohno(tmp_path, "backup", tmp_path / "backup")
    play(ann, game, ask(1, "fox"))
    lost = start(ann, gran)
    ann.update_me(display_name="Anne")
    phone, watcher = app(ann).live().sit_at(lost).sit_at(game), app(gran).live()
    watcher.do("globalThis.watch = ohno.watchGame(id)", id=game["id"])
    watcher.until("watch.get().recap")
    watcher.do("watch.dismissRecap()")
    go_offline(proxy)
    phone.do("table.play(move)", move=BEAR)
    server.kill()
    ohno(tmp_path, "restore", tmp_path / "backup")
    server.start().wait()
    now = play(ann, game, ask(1, "owl"))["game"]
    assert (now["version"], now["my_turn"]) == (phone.get("table.get().game.version"), True)

    go_offline(proxy, False)

    assert wait_for(lambda: phone.noted("refused")) == [[game["id"], "STALE_VERSION", now["version"]]]
    phone.until("table.get().canPlay && `${table.get().game.hand}` === `${hand}`", hand=now["hand"])
    phone.until("tables[id].get().error?.code === 'NOT_FOUND'", id=lost["id"])
    watcher.until("watch.get().recap?.[0].move.card === 'OWL'")
    wait_for(lambda: (phone.get(COPY), watcher.get(COPY)) == (truth(ann), truth(gran)))
    assert [each["move"] for each in actions(ann, game, after=game["version"])] == [ask(1, "owl")]


def test_an_app_waits_out_an_empty_database_and_then_plays_its_move(app, proxy, server, tmp_path, ann, bob):
    game = start(ann, bob, deck=USUAL)
    phone = app(ann).live().sit_at(game)
    restart_on(server, tmp_path / "empty")
    phone.until("ohno.status.get().connection === 'wrongService'")
    phone.do("table.play(move)", move=BEAR)
    phone.until("table.get().delay?.code === 'WRONG_SERVICE'")
    phone.kill().start().until("ohno.status.get().connection === 'wrongService' && ohno.home.get().games.length")

    restart_on(server, tmp_path / "data")

    assert wait_for(lambda: actions(ann, game, after=game["version"]))[0]["move"] == ask(1, "bear")
    wait_for(lambda: phone.live().get(COPY) == truth(ann))
