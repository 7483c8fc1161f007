"""Three apps play through a proxy that drops, delays, doubles and silences, while both sides are killed."""

import os
from random import Random

import pytest

from tests.clients import copies
from tests.clients.proxy import Fate, Proxy
from tests.support.clients import OverHttp, Person
from tests.support.services import Server
from tests.support.tables import actions, start

pytestmark = pytest.mark.full

FATES = [
    Fate(sends=0),
    Fate(delay=0.4),
    Fate(reply_delay=0.4),
    Fate(sends=2),
    Fate(silent=True),
    Fate(sends=0, silent=True),
]
# Each tap is noted just after it has been stored.
PLAYER = """
globalThis.show = async (active) => ohno.setActive(!(globalThis.asleep = !active));
for (const id of ids) {
  const table = open(id);
  let confirmed = false;
  table.subscribe((now) => {
    if (now.confirmed && !confirmed) note("action", id, -now.game.version);
    confirmed = now.confirmed;
  });
  setInterval(() => {
    const { game, recap, canPlay, confirmed } = table.get();
    if (!confirmed || globalThis.asleep) return;
    if (recap) note("recap", id, recap.actions.map(({ number }) => number));
    if (recap) return table.dismissRecap();
    const move = game.legalMoves[game.version % game.legalMoves.length];
    if (!canPlay) return;
    table.play(move);
    sleep(0).then(() => note("tap", id, game.version, move));
  }, 60);
}"""
ERRANDS = [
    "ohno.api.react({ gameId, emote: 'WOW' })",
    "ohno.api.updateMe({ displayName: name })",
    "ohno.api.markNotificationsRead()",
    "ohno.enqueue('setMuted', { gameId, muted: name.length > 6 })",
    "ohno.api.createGame({ seats: 3, invite: [other] })",
    "ohno.api.acceptInvitation({ invitationId: ohno.home.get().invitations[0]?.id ?? '' })",
    "ohno.api.leaveGame({ gameId: ohno.home.get().games.find((game) => game.status === 'WAITING')?.id ?? '' })",
    "show(false).then(() => sleep(1200)).then(() => show(true))",
]


@pytest.mark.timeout(900)
def test_every_tap_is_played_once_every_move_is_shown_and_each_copy_ends_true(app, tmp_path):
    random = Random(int(os.environ.get("OHNO_TEST_SEED", 1)))
    settings = {"OHNO_DATA_DIR": tmp_path / "data", "OHNO_RATE_LIMITS": "off"}
    with Server(**settings) as server, Proxy(server.url) as proxy:
        people = ann, bob, cat = [Person("rest", OverHttp(server.url)).guest(name) for name in ("Ann", "Bob", "Cat")]
        tables = [
            (start(*seated, **setup), seated)
            for seated, setup in [((ann, bob), {}), ((bob, cat), {"bots": ["EASY"]}), ((cat, ann, bob), {})]
        ]
        ids = {person.id: [game["id"] for game, seated in tables if person in seated] for person in people}
        proxy.fate = lambda request: random.choice(FATES) if random.random() < 0.15 else Fate()
        proxy.lose, proxy.cut = (lambda exchange: random.random() < 0.04), (lambda: random.random() < 0.03)
        phones = {person.id: app(person, url=proxy.url, timeoutMs=1000) for person in people}
        for me, phone in phones.items():
            phone.do(PLAYER, ids=ids[me])

        step = 0
        while (step := step + 1) < 45 or any(seated[0].get_game(game)["status"] == "ACTIVE" for game, seated in tables):
            me, other = random.sample(list(phones), 2)
            if step in (15, 40):
                server.kill()
                server.start().wait()
            elif step % 7 == 0:
                phones[me].kill().start().do(PLAYER, ids=ids[me])
            elif step % 11 == 0:
                proxy.silence_sockets()
            values = {"gameId": random.choice(ids[me]), "other": other, "name": f"Name {step}"}
            phones[me].do(f"{random.choice(ERRANDS)}.catch(() => {{}}); await sleep(500)", **values)

        proxy.fate, proxy.lose, proxy.cut = (lambda request: Fate()), (lambda exchange: False), (lambda: False)
        for person in people:
            phone = phones[person.id]
            phone.until(
                "Object.values(tables).every(({ get }) => get().game.result && get().confirmed && !get().recap)"
            )
            for game, seated in tables:
                if person in seated:
                    check_the_journal(phone, person, game)
        for person in people:
            assert copies.differences(phones[person.id], person, server.url) == []
        assert proxy.cuts and any(each.lost for each in proxy.exchanges)
        assert "Traceback" not in server.log


def check_the_journal(phone, person, game):
    log, seat = actions(person, game), person.get_game(game)["my_seat"]
    about = lambda what: [rest for game_id, *rest in phone.noted(what) if game_id == game["id"]]  # noqa: E731
    mine = {
        each["number"] - 1: list(each["move"].values())
        for each in log
        if each["move"] and each["seat"] == seat and each["by"] == "PLAYER"
    }
    taps = about("tap")
    assert len(taps) == len(dict(taps)), "One position was tapped twice"
    assert {version: list(move.values()) for version, move in taps}.items() <= mine.items()
    assert [each for each in about("refused") if each[1] is not None] == []

    shown = {number for (numbers,) in about("recap") for number in numbers}
    last = 0
    for (number,) in about("action"):  # A number below nought is the version at which the table was opened.
        assert number < 0 or number == last + 1
        last = abs(number)
        shown.add(number)
    assert {each["number"] for each in log if each["move"] and each["number"] - 1 not in mine} <= shown
