"""Several people who use one browser in turn, and one person who uses two."""

import sqlite3
from contextlib import closing
from shutil import which

import pytest
from playwright.sync_api import expect

from tests.browser.phones import Phone, round_a_tablet
from tests.browser.test_leaving_a_device import SURE, second_tab, works
from tests.support.browser import ONLY_THIS_MACHINE
from tests.support.families import child_of
from tests.support.groups import group_of, pupils_of
from tests.support.services import wait_for
from tests.support.studio import command_at
from tests.support.tables import USUAL, start

pytestmark = [pytest.mark.browser, pytest.mark.once]

# This is the call that the dashboard's Rename makes.
STAFF_RENAME = """from uuid import UUID
from django.utils.timezone import now
from ohno_service.flows import settings
from players.accounts.services.profiles import Changes
print(settings.update(UUID("{id}"), Changes(display_name="Renamed"), now=now()).id)"""


def pair(device, person):
    device.type("Pairing code", person.create_my_pairing_code()["code"])
    device.tap("Pair this device")
    device.page.locator(".me").wait_for()


def test_a_switch_holds_in_a_second_tab_and_after_back(phone, mum):
    ben, cy = child_of(mum, "Ben"), child_of(mum, "Cy")
    game = start(ben, mum, deck=USUAL)
    first = phone(ben, game, beside=[cy])
    second = second_tab(first, f"games/{game['id']}")
    second.sees("Your turn!")

    first.tap("Back", "switch player", "Cy")
    expect(second.page.locator(".me")).to_contain_text("Cy")
    for _ in range(3):
        first.page.go_back()
        expect(first.page.locator(".me")).to_contain_text("Cy")

    assert (first.token, game["id"] in first.page.url + second.page.url) == (cy.token, False)


def test_signing_in_twice_and_out_once_leaves_no_sign_in(phone, api, mum):
    browser, tokens = phone(), []
    for _ in range(2):
        pair(browser.visit("pair"), mum)
        tokens.append(browser.token)

    browser.tap("Settings", "Sign out", SURE)

    wait_for(lambda: not any(works(api, token) for token in tokens), what="both tokens to be revoked")
    assert len(mum.list_devices()["items"]) == 1


def test_a_guest_plays_on_after_an_adult_has_signed_in_and_out(phone, ann, mum):
    tablet = phone(ann).visit("pair")
    tablet.tap("No, keep Ann too")
    pair(tablet, mum)

    tablet.tap("Settings", "Sign out", SURE, "Ann")

    tablet.sees("Play a bot")


def test_a_pupils_language_and_preferences_do_not_pass_to_the_next(phone, mum):
    ada, ben = pupils_of(mum, group_of(mum), "Ada", "Ben")
    tablet = phone().visit(f"card/{ada.card}")
    tablet.tap("Settings")
    tablet.switch("Read aloud").click()
    tablet.page.get_by_role("radio", name="Deutsch").click()
    tablet.sees("Optionen")

    tablet.visit(f"card/{ben.card}").sees("Hello, Ben!")

    tablet.tap("Settings")
    expect(tablet.switch("Read aloud")).not_to_be_checked()
    assert [each.get_me()["language"] for each in (ada, ben)] == ["de", "en"]


def test_each_profile_is_shown_in_its_own_language_even_on_a_new_browser(phone, mum, kit):
    mum.update_me(language="de")
    browser = phone(kit).visit("pair")

    pair(browser, mum)
    browser.sees("Optionen")

    browser.visit(f"?as={kit.id}").sees("Settings")
    kit.update_me(language="fr")
    browser.sees("Réglages")


def test_open_settings_follow_a_rename_and_send_only_what_was_changed(phone, server, mum):
    settings = phone(mum).visit("settings")
    name = settings.page.get_by_label("Name", exact=True)
    settings.type("Birth year", "1980")
    mum.update_me(display_name="Mother", avatar="WHALE")
    expect(name).to_have_value("Mother")
    expect(settings.page.get_by_role("radio", name="whale")).to_be_checked()

    with settings.page.expect_request(lambda request: "updateMe" in (request.post_data or "")) as saving:
        settings.page.get_by_role("button", name="Save", exact=True).click()

    assert saving.value.post_data_json["variables"] == {"birthYear": 1980}
    settings.sees("Saved.")
    command_at(server, "shell", "--verbosity=0", "--command", STAFF_RENAME.format(id=mum.id))
    expect(name).to_have_value("Renamed")


def test_a_borrowed_seat_can_only_play(phone, mum, kit):
    game = start(mum, kit, deck=USUAL)
    tablet = round_a_tablet(phone, kit, game, mum, kit)
    tablet.page.locator(".beckoning", has_text="Mum").click()
    tablet.tap("Game menu")
    tablet.sees("first switch to your own profile")
    for hidden in ("Befriend or report", "Resign"):
        expect(tablet.button(hidden)).to_have_count(0)
    expect(second_tab(tablet).page.locator(".me")).to_contain_text("Kit")

    for place in (f"games/{game['id']}", "friends"):
        tablet.visit(f"{place}?as={mum.id}").sees("Grown-ups only")


def test_chromium_neither_lists_nor_suggests_the_address_of_a_scanned_card(chromium, server, mum, tmp_path):
    (ada,) = pupils_of(mum, group_of(mum), "Ada")
    options = {"executable_path": which("chromium"), "args": [ONLY_THIS_MACHINE], "base_url": server.url}
    with closing(chromium.browser_type.launch_persistent_context(tmp_path, **options)) as browser:
        tablet = Phone(browser.new_page())
        tablet.page.goto(f"/?card#/card/{ada.card}")
        tablet.sees("Hello, Ada!")
        entries = browser.new_cdp_session(tablet.page).send("Page.getNavigationHistory")["entries"]
        tablet.page.goto("chrome://history")
        links = tablet.page.locator("history-item a#link")
        expect(links.first).to_be_visible()
        listed = links.evaluate_all("(all) => all.map(({ href }) => href)")

    with closing(sqlite3.connect(tmp_path / "Default/History")) as history:
        suggested = [url for (url,) in history.execute("SELECT url FROM urls WHERE NOT hidden")]
    assert suggested
    assert ada.card not in str([listed, suggested, [each["url"] for each in entries]])
