"""The web app when the service that answers is not the one that gave its token."""

import pytest
from playwright.sync_api import expect

from tests.browser.phones import API
from tests.browser.test_leaving_a_device import SURE, works
from tests.support.services import Server, wait_for
from tests.support.tables import actions, ask

pytestmark = [pytest.mark.browser, pytest.mark.once]

BANNER = "We can’t reach the right service."


@pytest.fixture(scope="module")
def empty(tmp_path_factory):
    with Server(OHNO_DATA_DIR=tmp_path_factory.mktemp("empty"), OHNO_RATE_LIMITS="off") as running:
        yield running


@pytest.fixture
def misdirected(phone, empty):
    """Open the app at the right service, and then send its requests to one with an empty database."""

    def misdirected(*people, **options):
        tab = phone(*people, service_workers="block", **options)
        tab.until("localStorage['ohno.profiles'].includes('serviceId')")
        tab.until('Object.keys(localStorage).some((key) => localStorage[key].includes(\'"shape":"\'))')
        tab.page.route(
            API, lambda route: route.fulfill(response=route.fetch(url=empty.url + API.search(route.request.url)[0]))
        )
        tab.page.reload()
        tab.sees(BANNER)
        opened.append(tab)
        return tab

    opened = []
    yield misdirected
    for tab in opened:
        tab.page.unroute_all(behavior="ignoreErrors")


def test_a_guest_keeps_a_move_plays_as_someone_new_and_is_whole_when_the_service_is_back(misdirected, ann, game):
    table = misdirected(ann, game)
    table.ask("2 foxes", "Bob")
    table.tap(BANNER)
    table.sees("Ann stays on this device")
    assert table.serious_faults() == []

    table.tap("Play as a new guest", "Play a bot")
    expect(table.ready).to_be_visible()
    expect(table.page.locator(".banner")).to_have_count(0)
    table.page.unroute_all(behavior="wait")
    table.tap(BANNER, "Sign out", SURE, "Ann")

    expect(table.page.locator(".game-row")).to_contain_text("Bob")
    assert wait_for(lambda: actions(ann, game, after=game["version"]))[0]["move"] == ask(1, "fox")


def test_a_child_who_plays_as_a_new_guest_still_meets_the_gate(misdirected, mum, kit):
    tablet = misdirected(kit, beside=[mum])

    tablet.tap(BANNER, "Play as a new guest")
    tablet.sees("Play a bot")
    tablet.visit("profiles").tap("Mum")

    tablet.sees("Grown-ups only")


def test_a_profile_that_is_removed_by_hand_is_revoked_when_the_service_is_back(misdirected, api, ann):
    tab = misdirected(ann)
    tab.tap(BANNER, "Sign out")
    tab.sees("Ann is a guest. Unless they are signed in on another device, their games are lost for good.")
    tab.tap(SURE)
    tab.sees("Play now")
    assert works(api, ann.token)

    tab.page.unroute_all(behavior="wait")

    wait_for(lambda: not works(api, ann.token))
