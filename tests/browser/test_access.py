"""The web app for everyone: by keyboard, by ear, in the dark, without motion, and on a small phone."""

import pytest
from playwright.sync_api import expect

pytestmark = [pytest.mark.browser, pytest.mark.once]


def test_every_screen_fits_and_axe_finds_no_serious_fault_by_day_or_night(tour):
    faults = {}
    for name, shown in tour(reduced_motion="reduce"):
        too_wide = shown.page.evaluate("document.documentElement.scrollWidth") > shown.page.viewport_size["width"]
        faults[name] = shown.serious_faults() + ["too wide"] * too_wide
        shown.page.emulate_media(color_scheme="dark")
        faults[f"{name}, dark"] = shown.serious_faults(runOnly=["color-contrast", "link-in-text-block"])
        shown.page.emulate_media(color_scheme="light")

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
