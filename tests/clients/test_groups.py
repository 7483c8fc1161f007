"""The client library's seasons, login cards and group links."""

from tests.support.families import adult_at
from tests.support.groups import group_of, move_once, pupils_of, running_game, season_of

FOLLOW_AND_COUNT = """
const real = fetch;
globalThis.reads = 0;
globalThis.fetch = (url, request) => ((reads += String(request?.body).includes("seasonNow")), real(url, request));
globalThis.watch = ohno.watchSeason(id, { tables: withTables });"""


def test_a_watched_season_follows_its_tables_until_the_watcher_leaves_the_group(app, api, ann, bob):
    group = group_of(mum := adult_at(api, "Mum"), ann, bob)
    season, phone = season_of(mum, group, mum, bob), app(ann)
    phone.do("globalThis.watch = ohno.watchSeason(id)", id=season["id"])
    phone.until("watch.get().tables[0]?.id === id", id=running_game(bob)["id"])

    move_once(mum, bob)
    bob.resign(running_game(bob))
    phone.until("watch.get().season.round === 2 && watch.get().season.standings[0].stars === 3")
    ann.remove_member(group_id=group["id"], player_id=ann.id)

    phone.until("watch.get().error?.code === 'NOT_FOUND'")
    assert phone.get("[watch.get().season, watch.get().tables]") == [None, []]


def test_a_season_is_followed_without_a_request_and_by_reading_where_sockets_are_blocked(app, api, ann, bob):
    group = group_of(mum := adult_at(api, "Mum"), ann, bob)
    season, live, blocked = season_of(mum, group, mum, bob), app(ann), app(ann, WebSocket=None)
    for phone in (live, blocked):
        phone.do(FOLLOW_AND_COUNT, id=season["id"], withTables=phone is blocked)
        phone.until("watch.get().season")

    move_once(mum, bob)
    bob.resign(running_game(bob))

    for phone in (live, blocked):
        phone.until("watch.get().season.standings[0].stars === 3")
    assert live.get("[reads, watch.get().tables]") == [0, []]
    assert blocked.until("watch.get().tables.length === 1 && reads") > 1


def test_a_card_signs_out_the_last_pupil_and_nobody_else(app, api):
    ada, ben = pupils_of(mum := adult_at(api, "Mum"), group_of(mum), "Ada", "Ben")
    tablet = app(mum)
    scan = "ohno.signIn('pairDevice', { code: library.routeLink(library.cardLink(options.url, code)).id })"

    for pupil in (ada, ada, ben):
        assert tablet.get(scan, code=pupil.card)["isPupil"]

    assert [each["id"] for each in tablet.get("ohno.profiles.get().all")] == [mum.id, ben.id]
    assert ada.id not in "".join(path.name + path.read_text() for path in tablet.kill().folder.iterdir())


def test_a_groups_link_keeps_its_code_after_the_hash(app):
    link = (phone := app()).get("library.groupLink('https://x.example/', 'ABCDE12345')")

    assert link == "https://x.example/#/join-group/ABCDE12345"
    assert phone.get("library.routeLink(link)", link=f"Join us: {link}.").items() >= {
        ("screen", "joinGroup"),
        ("id", "ABCDE12345"),
    }
