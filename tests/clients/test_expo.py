"""The Expo example: bundled for phones, and played in its web build."""

import functools
import re
import threading
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from uuid import uuid4

import pytest
from playwright.sync_api import expect

from tests.browser.phones import profile_of
from tests.clients.programs import run
from tests.support.browser import PHONE, chromium, open_page  # noqa: F401
from tests.support.clients import OverHttp, Person
from tests.support.families import adult_at, child_of
from tests.support.services import ROOT, Server, wait_for
from tests.support.studio import prepare_review
from tests.support.tables import USUAL, ask, play

pytestmark = [pytest.mark.full, pytest.mark.timeout(900)]
expect.set_options(timeout=30_000)

HERMES = bytes.fromhex("c61fbc03c103191f")


@pytest.fixture(scope="module")
def site(examples):
    """Where the web build is served."""
    files = functools.partial(SimpleHTTPRequestHandler, directory=examples / "expo/dist")
    with ThreadingHTTPServer(("127.0.0.1", 0), files) as serving:
        threading.Thread(target=serving.serve_forever).start()
        yield f"http://127.0.0.1:{serving.server_port}"
        serving.shutdown()


@pytest.fixture(scope="module")
def server(tmp_path_factory, site):
    settings = {"OHNO_SANDBOX": 1, "OHNO_RATE_LIMITS": "off", "OHNO_CORS_ORIGINS": site}
    with Server(OHNO_DATA_DIR=tmp_path_factory.mktemp("data"), **settings) as running:
        yield running


@pytest.fixture(scope="module")
def built(examples, tarball, server):
    folder = examples / "expo"
    run("npm", "ci", "--no-audit", "--no-fund", cwd=folder)
    settings = {"EXPO_PUBLIC_OHNO_URL": server.url, "EXPO_OFFLINE": 1, "EXPO_NO_TELEMETRY": 1, "CI": 1}
    run("npm", "run", "export", "--", "--clear", cwd=folder, **settings)
    return folder


@pytest.fixture
def phone(built, open_page, site, server):  # noqa: F811
    def phone(path="/"):
        page = open_page(site, server.url, **PHONE)
        page.goto(path)
        return page

    return phone


def button(page, name):
    return page.get_by_role("button", name=name)


def player_on(page, server):
    token = page.evaluate("JSON.parse(localStorage['ohno.profiles']).all[0].token")
    return Person("rest", OverHttp(server.url), token=token)


def test_it_is_small_and_its_types_check(built):
    run("npm", "run", "check", cwd=built)

    assert sum(path.read_text().count("\n") for path in (ROOT / "examples/expo/src").rglob("*.ts*")) < 950


@pytest.mark.parametrize("platform", ["android", "ios"])
def test_it_bundles_to_hermes_bytecode(built, platform):
    (bundle,) = (built / "dist/_expo/static/js" / platform).glob("*.hbc")

    assert bundle.read_bytes().startswith(HERMES)
    assert b"connection_init" in bundle.read_bytes()


def test_one_tap_starts_a_game_which_is_played_to_its_end(phone, server):
    page = phone()
    button(page, "Play now").click()
    cards = page.get_by_role("button", name="Card:", disabled=False)
    steps = button(page, re.compile("^(Ask|Cover|Draw|Carry on)"))
    over, taps = page.get_by_role("heading", name="Game over"), 0

    while wait_for(lambda: cards.or_(steps).or_(over).count()) and not over.count():
        if cards.count() and not steps.count():
            cards.nth((taps := taps + 1) % cards.count()).click()
        steps.first.click()

    (game,) = player_on(page, server).list_games()["items"]
    assert game["rules"]["quick"]
    expect(page.get_by_text(f"You: {game['result']['scores'][game['my_seat']]}")).to_be_visible()


def test_a_link_seats_a_newcomer_who_gets_the_recap_after_a_restart(phone, ann):
    game = ann.create_game(seats=2, deck=USUAL)
    page = phone(f"/#/join/{game['invite_code']}")
    button(page, "Take a seat").click()
    expect(page.get_by_role("heading", name="Ann to play")).to_be_visible()
    page.goto("about:blank")

    play(ann, game, ask(1, "bear"))
    page.goto("/")
    button(page, "Ann · Your turn").click()

    expect(page.get_by_text("Ann asked You for bear cards")).to_be_visible()
    button(page, "Carry on").click()
    fox = button(page, "Card: 1 fox").locator("img[src$='/pictures/cards/FOX.svg']")
    wait_for(lambda: fox.evaluate("(picture) => picture.naturalWidth"), what="the picture")


def test_a_guest_invites_by_link_and_signs_in_with_their_games(phone, api, ann):
    page, email = phone(), f"{uuid4().hex}@example.com"
    for name in ("Play now", "Back"):
        button(page, name).click()
    expect(page.get_by_role("radio", name="Quick game")).to_be_checked()
    page.get_by_role("radio", name="Full game").click()
    button(page, "Invite someone").click()
    ann.join_game(invite_code=page.get_by_text("/join/").inner_text())
    expect(page.get_by_text("Ann · 7 cards")).to_be_visible()

    for name in ("Back", "Sign in"):
        button(page, name).click()
    page.get_by_label("Email address").fill(email)
    button(page, "Mail me a code").click()
    expect(page.get_by_label("The code")).to_be_visible()
    page.get_by_label("The code").fill(api.get_sandbox_email_code(email=email)["code"])
    button(page, "keep my games").click()

    expect(button(page, re.compile("(Ann|The bot) · "))).to_have_count(2)


def test_a_child_needs_a_grown_up_to_switch_to_a_parent_who_then_signs_both_out(phone, api):
    page, kit = phone(), child_of(mum := adult_at(api, "Mum"))
    page.evaluate("(stored) => (localStorage['ohno.profiles'] = JSON.stringify(stored))", profile_of(kit, mum))
    page.reload()

    button(page, "Play as Mum").click()

    numbers = {"six": 6, "seven": 7, "eight": 8, "nine": 9}
    a, b = (numbers[each] for each in re.findall("|".join(numbers), page.get_by_text("What is").inner_text()))
    for answer, shown in ((1, "That is not it."), (a * b, "Play as Kit")):
        page.get_by_label("The answer").fill(str(answer))
        button(page, "Continue").click()
        expect(page.get_by_text(shown)).to_be_visible()
    for name in ("Sign out", "Sign out Mum, Kit"):
        button(page, name).click()
    expect(button(page, "Play now")).to_be_visible()
    wait_for(lambda: {each.send("GET", "/api/v1/me").status_code for each in (mum, kit)} == {401})


def test_a_reviewer_sees_the_links_and_signs_in_with_their_code(phone, server):
    code, page = prepare_review(server), phone()
    expect(button(page, "Privacy")).to_be_visible()

    button(page, "Sign in").click()
    page.get_by_label("Or a pairing code").fill(code)
    button(page, "Pair this device").click()

    expect(button(page, "Demo Robin")).to_be_visible()
    expect(button(page, re.compile("^(Privacy|Terms|Support)$"))).to_have_count(2)


def test_a_child_meets_the_gate_before_signing_in_and_before_deleting(phone, api):
    page, kit = phone(), child_of(adult_at(api, "Mum"))
    page.evaluate("(stored) => (localStorage['ohno.profiles'] = JSON.stringify(stored))", profile_of(kit))
    page.reload()

    for way in (["Sign in"], ["Delete my account", "Yes, delete it"]):
        for name in way:
            button(page, name).click()
        expect(page.get_by_role("heading", name="Grown-ups only")).to_be_visible()
        button(page, "Back").click()


def test_it_says_when_the_service_is_wrong_and_when_a_new_guest_cannot_be_stored(phone, ann):
    page, stored = phone(), profile_of(ann)
    stored["all"][0]["token"] = "ohno_given_by_another_service"
    page.evaluate("(stored) => (localStorage['ohno.profiles'] = JSON.stringify(stored))", stored)
    page.reload()
    expect(page.get_by_text("We can’t reach the right service.")).to_be_visible()
    page.evaluate("Storage.prototype.setItem = () => { throw new Error('Full.') }; 0")

    button(page, "Play as a new guest").click()

    expect(page.get_by_text("This device cannot remember")).to_be_visible()
    expect(button(page, "Play as Ann")).to_be_visible()


def test_the_keychain_and_the_badge_work_on_fakes_of_a_phones_modules(built):
    run("node", "--test", ROOT / "tests/clients/expo-modules.test.mjs", cwd=built)
