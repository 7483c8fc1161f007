"""The main tasks, in Chromium."""

from base64 import b32decode

import pytest
from django.utils import timezone
from django_otp.oath import totp
from playwright.sync_api import expect

from ohno_service.dashboard import team
from ohno_service.flows import figures
from ohno_service.staff.models import Role
from tests.dashboard.desk import PASSWORD, game_url, player_url
from tests.support.browser import PHONE
from tests.support.clients import Person
from tests.support.tables import USUAL, ask, play, start

pytestmark = [pytest.mark.browser, pytest.mark.once]


@pytest.fixture
def api(live_server, settings):
    settings.SANDBOX = True
    return Person("rest")


@pytest.fixture
def log_in(open_page, live_server):
    def log_in(**options):
        team.add("ada", PASSWORD, Role.ADMIN, may_reveal_hands=True)
        page = open_page(live_server.url, **options)
        page.goto("/admin/")
        page.get_by_label("Username").fill("ada")
        page.locator("[name=password]").fill(PASSWORD)
        with page.expect_navigation():
            page.get_by_role("button", name="Log in").click()
        return page

    return log_in


def repair(page, title):
    page.get_by_role("link", name=title).click()
    page.get_by_label("Reason").fill("The family wrote in")
    page.get_by_role("button", name="Confirm").click()


@pytest.mark.main_story
def test_an_operator_sets_up_a_second_factor_finds_a_game_and_puts_it_right(settings, log_in, api):
    settings.REQUIRE_SECOND_FACTOR = True
    al, formula = api.guest("<b>Al</b>"), api.guest("=1+1")
    game = start(al, formula, deck=USUAL)
    play(al, game, ask(1, "fox"))
    figures.refresh(now=timezone.now())

    page = log_in()
    page.get_by_label("Code from your app").fill(f"{totp(b32decode(page.locator('#key').inner_text())):06}")
    page.get_by_role("button", name="Continue").click()
    page.get_by_role("link", name="I have kept them").click()
    page.wait_for_function("Object.keys(Chart.instances).length === 6")
    assert page.evaluate("Chart.instances[0].data.datasets[0].data.at(-1)") == 1

    page.get_by_role("searchbox").fill(game["id"])
    page.keyboard.press("Enter")
    expect(page.get_by_text("<b>Al</b> asked =1+1 for fox cards.")).to_be_visible()
    expect(page.locator(".oh-hand .oh-back")).to_have_count(14)
    repair(page, "Reveal the hands")
    expect(page.locator(".oh-hand").get_by_text("fox")).to_have_count(3)
    repair(page, "Cancel the game")
    page.get_by_role("link", name="Deal", exact=True).click()
    page.get_by_role("link", name="Next").click()
    expect(page.locator(".oh-stepper")).to_contain_text("Step 1 of 1")

    page.get_by_role("link", name="Audit log").click()
    with page.expect_navigation():
        page.get_by_label("Action").select_option(label="Reveal hands")
    with page.expect_download() as download:
        page.get_by_role("button", name="Export as CSV").click()
    (_, row) = download.value.path().read_text().splitlines()
    assert "reveal_hands" in row


def test_every_kind_of_page_fits_a_phone_in_the_dark(log_in, api):
    long = api.guest("W" * 40)
    game = start(long, api.guest("Bob"))
    page = log_in(**PHONE, color_scheme="dark")

    for url in ("/admin/", "/admin/games/game/", game_url(game), player_url(long), "/admin/repair/set_notice/"):
        page.goto(url)
        expect(page.locator("html.dark")).to_be_visible()
        assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["viewport"]["width"], url


def test_double_clicks_the_back_button_and_the_keyboard(settings, log_in, api):
    settings.REQUIRE_SECOND_FACTOR = True
    ann = api.guest("Ann")
    game = start(ann, api.guest("Bob"), deck=USUAL)
    page = log_in()
    page.get_by_label("Code from your app").fill(f"{totp(b32decode(page.locator('#key').inner_text())):06}")
    page.get_by_role("button", name="Continue").dblclick()
    expect(page.locator(".oh-codes li")).to_have_count(10)
    page.get_by_role("link", name="I have kept them").click()

    page.get_by_role("link", name="Studio").focus()
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    page.get_by_role("link", name="New recovery codes").press("Enter")
    page.get_by_role("button", name="Make new codes").dblclick()
    expect(page.locator(".oh-codes li")).to_have_count(10)

    page.goto(game_url(game))
    page.get_by_role("link", name="Extend the deadline").click()
    page.get_by_label("Reason").fill("The family wrote in")
    play(ann, game, ask(1, "bear"))
    page.get_by_role("button", name="Confirm").click()
    expect(page.get_by_text("Things have changed")).to_be_visible()
    expect(page.get_by_text("Bob gets the time")).to_be_visible()
    page.get_by_role("button", name="Confirm").dblclick()
    expect(page.get_by_text("Extend the deadline: done.")).to_be_visible()
    expect(page.get_by_text("ada gave Bob 24 hours more")).to_have_count(1)

    page.get_by_role("link", name="Games").click()
    with page.expect_navigation():
        page.get_by_label("Status").select_option(label="Finished")
    expect(page.get_by_text("Nothing here")).to_be_visible()
    page.go_back()
    expect(page.get_by_label("Status").locator("option:checked")).to_have_text("All")
    expect(page.get_by_text("Ann, Bob")).to_be_visible()
    for _ in range(3):
        page.get_by_label("Status").press("ArrowDown")
    assert "status" not in page.url
    with page.expect_navigation(url="**status=finished"):
        page.get_by_label("Status").press("Enter")

    page.goto("/admin/")
    page.get_by_role("link", name="Web Push").click()
    expect(page.locator(".oh-filter", has_text="By").locator("option:checked")).to_have_text("Web push")

    page.set_viewport_size({"width": 1000, "height": 700})
    page.get_by_role("button", name="Side bar").press("Enter")
    expect(page.get_by_role("link", name="Audit log")).to_be_visible()
