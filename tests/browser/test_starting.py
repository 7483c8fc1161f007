"""Loading the web app: how much it fetches, what it does when that fails, and a browser that translates it."""

import pytest
from playwright.sync_api import expect

from tests.support.services import wait_for
from tests.support.tables import ask, play

pytestmark = [pytest.mark.browser, pytest.mark.once]

FETCHED = """[...performance.getEntriesByType("navigation"), ...performance.getEntriesByType("resource")]
    .map(({ encodedBodySize }) => encodedBodySize)"""
# As Chrome's translator does, it takes each text node out, and puts its own words in `font` elements.
TRANSLATE = """const translate = () => {
  const texts = document.createTreeWalker(document.getElementById("app"), NodeFilter.SHOW_TEXT), found = [];
  while (texts.nextNode()) found.push(texts.currentNode);
  for (const text of found.filter((each) => each.data.trim() && !each.parentElement.closest("font")))
    text.replaceWith(Object.assign(document.createElement("font"), { textContent: text.data.toUpperCase() }));
};
translate();
new MutationObserver(translate).observe(document.body, { childList: true, subtree: true })"""


@pytest.mark.main_story
def test_the_first_load_and_a_first_game_are_under_250_kb(phone):
    newcomer = phone(locale="fr", service_workers="block")
    newcomer.page.locator(".welcome .primary").click()
    expect(newcomer.ready).to_be_visible()
    newcomer.until("[...document.images].every((each) => each.complete && each.naturalWidth)")

    sizes = newcomer.page.evaluate(FETCHED)

    assert len(sizes) < 250, "The browser notes no more than that."
    assert 100_000 < sum(sizes) < 250_000


def new_tab(phone, **options):
    """A tab in which a script error does not fail the test."""
    return phone(service_workers="block", **options).page.context.new_page()


@pytest.mark.parametrize("missing", ["Object.hasOwn", "window.AbortController"])
def test_a_browser_that_cannot_start_the_app_says_so(phone, missing):
    old = new_tab(phone, locale="de")
    old.add_init_script(f"delete {missing}")

    old.goto("/", wait_until="commit")

    expect(old.get_by_role("alert")).to_contain_text("Oh NO! konnte nicht starten")
    expect(old.get_by_role("button", name="Noch einmal")).to_be_visible()


@pytest.mark.parametrize("lost", ["words.js", "locale/fr.js"])
def test_a_start_that_loses_a_file_on_the_way_is_tried_again(phone, lost):
    tab, loads = new_tab(phone, locale="fr"), []
    tab.on("request", lambda request: request.is_navigation_request() and loads.append(request))
    tab.route(f"**/{lost}", lambda route: route.abort() if len(loads) == 1 else route.fallback())

    tab.goto("/", wait_until="commit")

    expect(tab.locator(".welcome")).to_be_visible()
    assert len(loads) == 2


def test_a_launch_at_a_table_takes_one_sync(phone, ann, game):
    table, asked = phone(ann, game, service_workers="block"), []
    table.sees("Your turn!")
    table.page.goto("/healthz")
    table.page.on("request", lambda request: "/sync" in request.url and asked.append(request.url))

    table.visit(f"games/{game['id']}")

    wait_for(lambda: table.page.evaluate("true") and any("wait=" in each for each in asked), what="the wait")
    assert [f"open={game['id']}" in each for each in asked if "wait=" not in each] == [True]


def test_a_translated_page_goes_on_showing_what_changes(phone, ann, bob, game):
    table = phone(bob, game)
    table.sees("Ann’s turn")
    table.page.evaluate(TRANSLATE)
    expect(table.page.locator("h1")).to_have_text("ANN’S TURN")

    play(ann, game, ask(1, "bear"))

    expect(table.page.locator("h1")).to_have_text("YOUR TURN")
    expect(table.page.locator(".pile")).to_have_text("37")
    table.page.locator(".held").first.click()
    expect(table.page.locator(".prompt")).to_have_text("WHO HAS FOXES? TAP A PLAYER")


def test_a_screen_that_loads_later_recovers_from_a_lost_file_and_from_an_upgrade(phone, ann):
    home, loads = phone(ann, service_workers="block"), []
    home.sees("Play a bot")
    home.page.on("request", lambda request: request.is_navigation_request() and loads.append(request))
    home.page.route("**/groups/screens.js", lambda route: route.abort(), times=1)
    home.tap("Groups")
    home.sees("This could not be loaded.")

    home.page.route("**/groups/screens.js", lambda route: route.fulfill(headers={"Cache-Control": "no-store"}), times=1)
    home.tap("Try again")

    home.sees("Join a group")
    assert len(loads) == 2
