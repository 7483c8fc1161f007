"""One whole game of the web app, in the engines that are not Chromium."""

import json

import pytest

from tests.browser import drivers
from tests.support.clients import OverHttp, Person
from tests.support.services import Server, wait_for

pytestmark = [pytest.mark.engines, pytest.mark.once, pytest.mark.slow]

NOTE_FAULTS = """(window.faults = [], ["error", "unhandledrejection", "securitypolicyviolation"].forEach((kind) =>
    addEventListener(kind, (event) => faults.push(`${kind}: ${event.message ?? event.reason ?? event.blockedURI}`))))"""
# The middle of the element, unless it is covered there.
AIM = """((found) => {
    if (!found) return null;
    found.scrollIntoView({block: "nearest"});
    const box = found.getBoundingClientRect();
    const point = [Math.round(box.x + box.width / 2), Math.round(box.y + box.height / 2)];
    return found.contains(document.elementFromPoint(...point)) ? point : null;
})"""
READY = "document.querySelector('main.table.ready')?.dataset.version"


def every(selector):
    return f"[...document.querySelectorAll({json.dumps(selector)})]"


def saying(selector, text):
    return f"{every(selector)}.find((each) => each.textContent.includes({json.dumps(text)}))"


def until(browser, expression):
    try:
        return wait_for(lambda: browser.evaluate(expression), 30, expression)
    except AssertionError as error:
        error.add_note(f"The page shows: {browser.evaluate('[document.body.innerText, window.faults]')}")
        raise


def tap(browser, element):
    browser.press(*until(browser, f"{AIM}({element})"))


def move(browser, version):
    """Whatever the table offers, with a different card from move to move."""
    if not browser.evaluate(f"{every('.pile.target')}.length"):
        usable = every(".held:not(.idle)")
        tap(browser, f"{usable}[{version} % {usable}.length]")
    tap(browser, f"{every('.target')}[0]")
    if browser.evaluate(f"{every('.opened')}.length"):
        tap(browser, f"{every('.opened button[aria-label]')}[0]")
    until(browser, f"{READY} !== '{version}'")


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(OHNO_DATA_DIR=tmp_path_factory.mktemp("data"), OHNO_SANDBOX=1, OHNO_RATE_LIMITS="off") as running:
        yield running
        assert "Traceback" not in running.log


@pytest.fixture(params=[drivers.firefox, drivers.webkit])
def browser(request, tmp_path):
    with request.param(tmp_path) as running:
        yield running


def test_a_newcomer_plays_a_bot_to_the_end(server, browser):
    browser.open(f"{server.url}/join/ABCD2345")
    browser.evaluate("localStorage['ohno.preferences'] = JSON.stringify({pace: 'instant'})")
    browser.open(server.url)
    browser.evaluate(NOTE_FAULTS)

    tap(browser, saying("button", "Play now"))
    while (version := until(browser, f"{READY} ?? ({saying('h1, h2', 'Game over')} && 'over')")) != "over":
        move(browser, version)

    token = browser.evaluate("JSON.parse(localStorage['ohno.profiles']).all[0].token")
    game = Person("rest", OverHttp(server.url), token).get_game(browser.evaluate("location.hash.split('/').at(-1)"))
    assert game["status"] == "FINISHED"
    assert browser.evaluate("window.faults") == []
