"""An app that was built on the client library of 1.3.0."""

from tests.clients.apps import App
from tests.clients.proxy import Fate
from tests.support.services import ohno_of
from tests.support.tables import USUAL, ask, play, start

COUNTS = (
    "(({ games, inbox, badge, unreadNotifications }) => [games, inbox, badge, unreadNotifications])(ohno.home.get())"
)


def test_it_plays_on_this_service_and_what_it_stored_opens_in_this_library(app, proxy, server, tmp_path, ann, bob):
    ohno_of("f12994b", tmp_path)
    (tmp_path / "node_modules").mkdir()
    (tmp_path / "node_modules/ohno-client").symlink_to(tmp_path / "sdk")
    game, old = start(ann, bob, deck=USUAL), App(tmp_path, tmp_path / "device", server.url, [bob], {}).start()
    try:
        old.live().sit_at(game)
        play(ann, game, ask(1, "bear"))
        old.until("table.get().canPlay")
        assert old.get("table.play({ type: 'ASK', targetSeat: 0, card: 'ZEBRA' })")
        start(bob, ann)
        old.until("ohno.home.get().games.length === 2 && ohno.home.get().unreadNotifications")
        held = old.do(f"table.close(); await ohno.close(); return {COUNTS}")
    finally:
        old.kill()

    proxy.fate = lambda request: Fate(sends=0)
    new = app().kill()
    for stored in old.folder.glob("ohno.*"):
        stored.rename(new.folder / stored.name)

    assert (new.start().get(COUNTS), old.errors) == (held, "")
    proxy.fate = lambda request: Fate()
    assert new.live().get("ohno.status.get().meta.serviceId") == ann.get_meta()["service_id"]
