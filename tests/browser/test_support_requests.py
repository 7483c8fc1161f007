"""A lost mailbox and a request for deletion, as staff and the family see them in Chromium."""

import json
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.phones import Phone, profile_of, starting_with
from tests.dashboard.conftest import admin, no_second_factor, support  # noqa: F401
from tests.dashboard.desk import player_url
from tests.support.address_moves import link_in, mails_to, wait, work
from tests.support.browser import PHONE
from tests.support.clients import OverHttp, Person
from tests.support.families import adult, child_of, code_for

pytestmark = pytest.mark.browser
NEW = "mum.new@example.com"


@pytest.fixture
def mum(live_server, settings, clock):
    """She is on a server in this process, whose clock and mailbox the test can reach."""
    settings.PUBLIC_URL = live_server.url
    return adult(Person("rest", OverHttp(live_server.url)), "Mum")


@pytest.fixture
def phone(open_page, live_server):
    def phone(person=None, place=""):
        page = open_page(live_server.url, **PHONE)
        page.add_init_script(starting_with(profiles=person and profile_of(person)))
        return Phone(page).visit(place)

    return phone


@pytest.fixture
def at_desk(open_page, live_server):
    def at_desk(desk, person):
        page = open_page(live_server.url)
        desk.force_login(desk.account)
        page.context.add_cookies(
            [{"name": k, "value": v.value, "url": live_server.url} for k, v in desk.cookies.items()]
        )
        page.goto(player_url(person))
        return page

    return at_desk


def start_move(page):
    page.reload()
    page.get_by_role("link", name="Start a move of the address").click()
    page.get_by_label("New address").fill(NEW)
    page.get_by_label("Reason").fill("Her provider has closed")
    page.get_by_role("button", name="Confirm").dblclick()
    expect(page.get_by_text("This account is being moved")).to_be_visible()


def sign_in_at_the_new_address(phone):
    phone.type("Email address", NEW)
    phone.tap("Mail me a code")
    phone.sees("We mailed a code")
    phone.type("The code", code_for(NEW))
    phone.page.get_by_role("button", name="Sign in").click()


def test_a_move_is_stopped_on_her_phone_on_the_childs_tablet_and_from_the_mail(clock, mum, phone, at_desk, admin):  # noqa: F811
    kit = child_of(mum)
    hers, tablet, desk = phone(mum), phone(kit), at_desk(admin, mum)
    hers.sees("Play a bot")

    start_move(desk)
    hers.sees(f"move your account to {NEW}")
    assert hers.serious_faults() == []
    hers.double_tap(hers.button("Stop the move"))
    hers.sees("The move has been stopped.")
    expect(tablet.page.get_by_text("Show this to a grown-up")).to_have_count(0)

    start_move(desk)
    tablet.tap("For grown-ups")
    tablet.sees("move the account of Mum")
    expect(tablet.page.get_by_text(NEW)).to_have_count(0)
    expect(hers.button("Stop the move")).to_be_visible()
    tablet.tap("Stop the move")
    tablet.sees("The move has been stopped.")
    expect(hers.button("Stop the move")).to_have_count(0)

    start_move(desk)
    work(clock)
    hers.page.goto(mum.list_notifications()["items"][0]["url"])
    hers.sees("It can move from")
    elsewhere = phone()
    elsewhere.page.goto(link_in(mails_to("mum@example.com")[-1]))
    elsewhere.tap("Stop the move")
    expect(elsewhere.page.get_by_role("status")).to_contain_text("This move has been stopped.")
    expect(hers.button("Stop the move")).to_have_count(0)


def test_she_signs_in_at_the_new_address_once_the_wait_is_over(clock, mum, phone, at_desk, admin):  # noqa: F811
    child_of(mum)
    start_move(at_desk(admin, mum))
    sign_in_at_the_new_address(early := phone(place="sign-in"))
    early.sees("cannot move here yet")

    wait(clock, days=7)
    (new := phone()).page.goto(link_in(mails_to(NEW)[0]))
    sign_in_at_the_new_address(new)

    expect(new.page.locator("header .me")).to_contain_text("Mum")
    phone(mum, "inbox").sees("Your account has a new email address.")


def test_an_admin_exports_and_deletes_a_child_and_support_is_told_what_to_say(mum, phone, at_desk, admin, support):  # noqa: F811
    kit = child_of(mum)
    tablet, sams, desk = phone(kit), at_desk(support, kit), at_desk(admin, kit)
    expect(sams.get_by_text("an admin can export or delete the child")).to_be_visible()
    expect(sams.get_by_role("link", name="Delete", exact=True)).to_have_count(0)
    sams.goto(f"/admin/repair/delete_player/{kit.id}/")
    expect(sams.get_by_text("This needs the admin role.")).to_be_visible()

    desk.get_by_role("link", name="Export their data").click()
    desk.get_by_label("Reason").fill("Her mother asked")
    with desk.expect_download() as download:
        desk.get_by_role("button", name="Confirm").click()
    assert json.loads(Path(download.value.path()).read_text())["player"]["id"] == kit.id
    desk.get_by_role("link", name="Go back").click()
    desk.get_by_role("link", name="Delete", exact=True).click()
    expect(desk.get_by_text("Deleted for good, with their results and stickers: Kit.")).to_be_visible()
    desk.get_by_role("button", name="Confirm").dblclick()

    expect(desk.get_by_text("deleted a player, because a guardian asked")).to_be_visible()
    tablet.sees("has been deleted")
    phone(mum, "inbox").sees("A child has left your list")
