"""A browser that erases its storage, or refuses to write to it."""

import pytest
from playwright.sync_api import expect

from tests.browser.leftovers import leftovers, lose_storage, tokens_in_cookies
from tests.browser.phones import API
from tests.browser.test_installing import installed
from tests.browser.test_leaving_a_device import SURE, second_tab, works
from tests.support.groups import group_of, pupils_of
from tests.support.services import wait_for

pytestmark = [pytest.mark.browser, pytest.mark.once]

FULL = "Storage.prototype.setItem = () => { throw new DOMException('Full.', 'QuotaExceededError') }"
BLOCKED = "Object.defineProperty(window, 'localStorage', { get() { throw new DOMException('No.', 'SecurityError') } })"


def with_cookies(tab, *people):
    wait_for(lambda: tokens_in_cookies(tab) == {each.token for each in people})
    return tab


@pytest.mark.main_story
def test_a_guest_and_their_game_come_back_after_the_storage_is_erased(phone):
    guest = phone()
    guest.type("Your name", "Zenobia")
    guest.tap("Play now")
    expect(guest.ready).to_be_visible()
    token = guest.token
    wait_for(lambda: tokens_in_cookies(guest) == {token})

    lose_storage(guest).visit("")

    expect(guest.page.locator(".me")).to_contain_text("Zenobia")
    expect(guest.page.locator(".game-row")).to_have_count(1)
    assert (guest.token, guest.page.evaluate("document.cookie")) == (token, "")


def test_a_full_family_comes_back_and_the_grown_up_is_behind_the_gate(phone, api, mum, kit):
    others = [api.guest(f"Guest {letter}") for letter in "ABCDEFGHIJKLMNOPQR"]
    tablet = with_cookies(phone(mum, beside=[kit, *others]), mum, kit, *others)

    lose_storage(tablet).visit("")

    expect(tablet.page.locator(".tile")).to_have_count(20)
    tablet.tap("Mum")
    tablet.sees("Grown-ups only")
    tablet.tap("Back", "Kit")
    expect(tablet.page.locator(".me")).to_contain_text("Kit")


def test_a_pupil_does_not_come_back_and_the_teacher_is_still_behind_the_gate(phone, mum):
    (ada,) = pupils_of(mum, group_of(mum), "Ada")
    tablet = with_cookies(phone(mum), mum)
    tablet.page.goto(f"/?card#/card/{ada.card}")
    tablet.tap("Use this card")
    tablet.sees("Hello, Ada!")
    wait_for(lambda: any(each["value"].endswith(".001") for each in tablet.page.context.cookies()), what="the gate")

    lose_storage(tablet).visit("")

    expect(tablet.page.locator(".tile")).to_have_text(["Mum"])
    tablet.tap("Mum")
    tablet.sees("Grown-ups only")


def test_a_sign_out_with_no_network_holds_after_the_storage_is_erased(phone, api, mum, ann):
    tablet = with_cookies(installed(phone(mum, beside=[ann])), mum, ann)
    other = second_tab(tablet)
    expect(other.page.locator(".me")).to_contain_text("Mum")
    tablet.page.context.set_offline(True)
    tablet.visit("settings").tap("Sign out", SURE)
    other.sees("Who is playing?")
    other.page.close()
    tablet.page.evaluate("localStorage.clear(); localStorage.filled = 1")
    tablet.page.reload()  # From the service worker.
    tablet.sees("Play now")
    assert works(api, mum.token)

    tablet.page.context.set_offline(False)

    expect(tablet.page.locator(".me")).to_contain_text("Ann")
    wait_for(lambda: not works(api, mum.token) and not leftovers([mum.id, mum.token], tablet))


def test_a_renewal_that_is_answered_after_a_sign_out_does_not_undo_it(phone, mum):
    tablet, held = with_cookies(phone(mum, service_workers="block"), mum), []
    tablet.page.route("/profile-cookies", lambda route: route.abort() if held else held.append(route))
    tablet.page.route(API, lambda route: route.abort())
    tablet.page.reload()
    tablet.visit("settings").tap("Sign out", SURE)
    tablet.sees("Play now")

    with tablet.page.expect_event("requestfailed", lambda request: "profile-cookies" in request.url):
        held[0].continue_()

    lose_storage(tablet).page.unroute_all()
    tablet.visit("").sees("Play now")


def test_a_guest_whom_a_full_storage_refuses_is_warned_and_comes_back_from_the_cookie(phone):
    guest = phone()
    guest.page.evaluate(FULL + "; 0")
    guest.type("Your name", "Zenobia")

    guest.tap("Play with family and friends")

    guest.sees("This device cannot save.")
    guest.page.goto("/")
    expect(guest.page.locator(".me")).to_contain_text("Zenobia")


def test_a_guest_is_told_when_the_browser_keeps_neither_storage_nor_cookies(open_page, server):
    page = open_page(server.url, service_workers="block")
    page.add_init_script(BLOCKED)
    page.route("/profile-cookies", lambda route: route.fulfill(json={"here": [], "left": []}))
    page.goto("/")
    page.get_by_label("Your name").fill("Zenobia")

    page.get_by_role("button", name="Play now").click()

    expect(page.locator("main.table.ready")).to_be_visible()
    expect(page.get_by_text("This device cannot remember Zenobia.")).to_be_visible()
    page.get_by_role("button", name="Close").click()
    expect(page.locator(".banner")).to_have_count(0)
