"""What the web app and the client library of 1.3.0 really stored in a browser, opened by today's."""

import json

import pytest
from playwright.sync_api import expect

from tests.browser.leftovers import leftovers
from tests.browser.phones import API, Phone, profile_of, starting_with
from tests.support.browser import PHONE
from tests.support.clients import OverHttp, Person
from tests.support.services import Server, ohno_of
from tests.support.tables import USUAL, start

pytestmark = [pytest.mark.browser, pytest.mark.once, pytest.mark.git]


def fill_storage(open_page, old):
    """Gone plans and signs out. Ann deals round the tablet, plans, chooses French, and moves with no network."""
    gone, ann, bob, cat = (Person("rest", OverHttp(old.url)).guest(name) for name in ("Gone", "Ann", "Bob", "Cat"))
    games = {
        "gone": start(cat, gone, deck=USUAL),
        "planned": start(cat, ann, deck=USUAL),
        "unsent": start(ann, cat, deck=USUAL),
    }
    tablet = Phone(open_page(old.url, service_workers="block", **PHONE))
    tablet.page.add_init_script(starting_with(profiles=profile_of(gone, ann, bob)))
    tablet.visit(f"games/{games['gone']['id']}").tap("Play my next turns")
    tablet.until("localStorage['ohno.plans']")
    tablet.visit("settings").tap("Sign out", "Yes, I’m sure", "Ann")
    a, b = (
        {"six": 6, "seven": 7, "eight": 8, "nine": 9}[each]
        for each in tablet.page.locator(".field").inner_text()[8:-1].split(" times ")
    )
    tablet.type("What is", str(a * b))
    tablet.tap("Continue", "Play together here", "Add Bob", "Add Ann", "Deal the cards")
    tablet.sees("Pass it to Bob")
    games["together"] = {"id": tablet.game_id}
    tablet.visit(f"games/{games['planned']['id']}").tap("Play my next turns")
    tablet.until(f"localStorage['ohno.plans'].includes('{ann.id}')")
    tablet.visit("settings").switch("Memory aid").click()
    tablet.page.get_by_role("radio", name="Français").click()
    tablet.sees("Réglages")
    expect(tablet.visit(f"games/{games['unsent']['id']}").ready).to_be_visible()
    tablet.until(f"localStorage['ohno.copy.{ann.id}']?.includes('{games['together']['id']}')")
    tablet.page.route(API, lambda route: route.abort())
    tablet.page.locator(".held:not(.idle)").first.click()
    tablet.page.locator(".seat.target").click()
    tablet.until("localStorage['ohno.queue']?.includes('makeMove')")
    stored = tablet.page.evaluate("({ ...localStorage })")
    tablet.page.close()
    return stored, games, gone, ann


def test_what_1_3_0_stored_carries_over_and_what_it_kept_of_someone_who_left_is_dropped(open_page, tmp_path):
    (tmp_path / "old").mkdir()
    settings = {"OHNO_DATA_DIR": tmp_path / "data", "OHNO_SANDBOX": 1, "OHNO_RATE_LIMITS": "off"}
    with Server(ohno=ohno_of("f12994b", tmp_path / "old"), from_nothing=True, **settings) as old:
        stored, games, gone, ann = fill_storage(open_page, old)
    assert gone.id in stored["ohno.plans"] and gone.id in stored["ohno.commitments"]

    with Server(**settings) as new:
        tablet = Phone(open_page(new.url, service_workers="block", **PHONE))
        tablet.page.add_init_script(f"if (!localStorage.filled) Object.assign(localStorage, {json.dumps(stored)})")
        tablet.page.route(API, lambda route: route.abort())
        tablet.visit("").sees("Réglages")
        expect(tablet.page.locator(".game-row")).to_have_count(3)
        now = tablet.page.evaluate("({ ...localStorage })")
        tablet.page.unroute_all()

        values = json.loads(now[f"ohno.profile.{ann.id}.values"])
        assert values["plans"] == {
            games["planned"]["id"]: json.loads(stored["ohno.plans"])[f"{ann.id} {games['planned']['id']}"]
        }
        assert values["commitments"][games["unsent"]["id"]] == games["unsent"]["commitment"]
        assert values["preferences"]["memoryAid"]
        assert {key for key in now if not key.startswith("ohno.profile.")} == {"filled", "ohno.profiles", "ohno.device"}
        assert leftovers([gone.id, games["gone"]["id"]], tablet) == set()
        tablet.visit(f"games/{games['together']['id']}")
        expect(tablet.page.locator(".curtain > .beckoning")).to_contain_text("Bob")
        tablet.until(f"!localStorage['ohno.profile.{ann.id}.queue'].includes('makeMove')")
        assert ann.using(transport=OverHttp(new.url)).get_game(games["unsent"])["version"] > games["unsent"]["version"]
