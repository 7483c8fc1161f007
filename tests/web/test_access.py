"""The web app for everyone: by keyboard, by ear, in the dark, without motion, and on a small phone."""

import pytest
from playwright.sync_api import expect

from tests.support.tables import USUAL, ask, play, play_out, start

pytestmark = [pytest.mark.browser, pytest.mark.once]

SMALL = {"width": 320, "height": 568}
COUNT_FLIGHTS = """window.flights = 0;
new MutationObserver(() => (flights += document.querySelectorAll(".flock").length))
  .observe(document.body, { childList: true })"""


def screens(phone, api, options):
    """Opens each kind of screen in turn, and yields its name and the phone."""
    ann, bob = api.guest("Ann"), api.guest("W" * 40)
    lobby, over = ann.create_game(seats=3), play_out([ann, bob], start(ann, bob, deck=USUAL))
    running, crowded = start(bob, ann, deck=USUAL), start(ann, bob, bots=["EASY"] * 3)
    play(bob, running, ask(1, "bear"))

    newcomer = phone(**options)
    newcomer.sees("Play now")
    yield "welcome", newcomer
    for path in (f"/join/{lobby['invite_code']}", "/delete-account"):
        newcomer.page.goto(path)
        yield path.split("/")[1], newcomer

    mine = phone(ann, **options)
    for name, place, text in [
        ("home", "", "Ended"),
        ("new game", "new", "Anyone"),
        ("join", "join", "Take a seat"),
        ("lobby", f"games/{lobby['id']}", "People you know"),
        ("result", f"games/{over['id']}", "Play again"),
        ("replay", f"games/{over['id']}/replay", "No card was changed"),
        ("friends", "friends", "Add a friend"),
        ("children", "family", "Each child"),
        ("sign-in", "sign-in", "Is this you?"),
        ("profiles", "profiles", "Who is playing?"),
        ("settings", "settings", "Vacation"),
        ("how to play", "how-to-play", "Go Wild!"),
        ("five seats", f"games/{crowded['id']}", "Your turn!"),
        ("recap", f"games/{running['id']}", "While you were away"),
    ]:
        mine.visit(place).sees(text)
        yield name, mine
    for name, taps, text in [
        ("table", ["Let’s play", "2 pandas"], "Who has pandas?"),
        ("menu", ["Game menu"], "Memory aid"),
        ("reactions", ["Close", "React"], "Say something"),
    ]:
        mine.tap(*taps)
        mine.sees(text)
        yield name, mine


@pytest.mark.parametrize("options", [{}, {"color_scheme": "dark", "viewport": SMALL}], ids=["light", "dark and small"])
def test_every_screen_fits_and_axe_finds_no_serious_fault(phone, api, options):
    faults = {}
    for name, shown in screens(phone, api, options):
        too_wide = shown.page.evaluate("document.documentElement.scrollWidth") > shown.page.viewport_size["width"]
        faults[name] = shown.serious_faults() + ["too wide"] * too_wide

    assert {name: found for name, found in faults.items() if found} == {}


def test_a_move_can_be_made_by_keyboard_and_is_told_to_a_screen_reader(phone, ann, game):
    table = phone(ann, game, is_mobile=False, has_touch=False)
    table.sees("Your turn!")

    for _ in range(10):
        if table.page.evaluate("document.activeElement.ariaLabel") != "2 foxes":
            table.page.keyboard.press("Tab")
    table.page.keyboard.press("Enter")
    expect(table.button("Ask Bob for foxes")).to_be_focused()
    table.page.keyboard.press("Enter")

    expect(table.page.get_by_role("log")).to_contain_text("You asked Bob for foxes.Bob gave you 1 fox.Go again!")


def test_read_aloud_speaks_the_game(phone, ann, game):
    table = phone(ann, game)
    table.page.evaluate("window.said = []; speechSynthesis.speak = (words) => said.push(words.text); 0")

    table.tap("Read aloud")
    table.ask("2 foxes", "Bob")

    table.sees("Go again!")
    assert {"Who has foxes? Tap a player", "Bob gave you 1 fox."} <= set(table.page.evaluate("said"))


@pytest.mark.parametrize(("motion", "flies"), [("no-preference", True), ("reduce", False)])
def test_cards_fly_unless_motion_is_reduced(phone, ann, game, motion, flies):
    table = phone(ann, game, pace="quick", reduced_motion=motion)
    table.page.evaluate(COUNT_FLIGHTS)

    table.ask("2 foxes", "Bob")

    table.sees("Go again!")
    assert bool(table.page.evaluate("flights")) == flies
