"""What must hold on every screen: whole words, room for a finger, and a double tap that is one tap."""

import inspect
import re

import pytest

from ohno_service.web.app import FOLDER
from players.notifications import words
from tests.browser import screens
from tests.browser.screens import CONTROLS, IN_FRONT, SMALL, TOO_SMALL

pytestmark = pytest.mark.once

# A name on a seat's plate may be cut short. An email address, and a name too long for any line, may be broken.
SPOILT_WORDS = """(root) => {
  const faults = [];
  const texts = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  while (texts.nextNode()) {
    const { currentNode: text, currentNode: { parentElement: parent } } = texts;
    if (parent.closest(".unseen, .name, code, details:not([open]) > :not(summary)")) continue;
    if (text.data.includes("@")) continue;
    for (const { 0: word, index } of text.data.matchAll(/[\\p{L}\\p{N}’]+/gu)) {
      if (word.length > 30) continue;
      const range = new Range();
      range.setStart(text, index);
      range.setEnd(text, index + word.length);
      const [box, ...more] = range.getClientRects();
      if (!box) continue;
      if (more.some(({ top }) => top > box.top + box.height / 2)) faults.push(`broken: ${word}`);
      if (box.left < 0 || box.right > document.documentElement.clientWidth) faults.push(`off the screen: ${word}`);
      const middle = box.top + box.height / 2;
      for (let holder = parent; holder !== root.parentElement; holder = holder.parentElement) {
        const { overflowX, overflowY } = getComputedStyle(holder);
        const { left, right, top, bottom } = holder.getBoundingClientRect();
        const isFramed = holder.matches("button, .button, .tile, .tool, label, .panel, .stage, .felt, .game-row");
        const across = box.left < left - 1 || box.right > right + 1;
        const down = middle < top || middle > bottom;
        const mayStickOut = parent.matches(".badge");
        if ((across && overflowX !== "visible") || (down && overflowY === "hidden")) faults.push(`cut off: ${word}`);
        else if (isFramed && !mayStickOut && (across || down)) faults.push(`spills: ${word}`);
      }
    }
  }
  return faults;
}"""
# This counts the taps that get as far as the page, and keeps them from it, so that the screen stays as it is.
HOLD_TAPS = """window.taps = 0;
window.hold = (event) => { taps += 1; event.preventDefault(); event.stopPropagation() };
document.addEventListener("click", hold, true)"""
# A control that has been tapped on an earlier screen, such as Back, is passed over. So is one that takes every tap.
AIM = """(control) => {
  if ("repeats" in control.dataset) return null;
  const look = control.outerHTML;
  if ((window.tapped ??= new Set()).has(look)) return null;
  control.scrollIntoView({ block: "center" });
  const { x, y, width, height } = control.getBoundingClientRect();
  const point = [x + width / 2, y + height / 2];
  return control.contains(document.elementFromPoint(...point)) && tapped.add(look) ? point : null;
}"""


def test_the_tour_has_every_address_of_the_app():
    addresses = re.findall(r'^  \["([a-z-]+)", \w+\],', (FOLDER / "main.js").read_text(), re.MULTILINE)

    assert addresses and set(addresses) <= set(re.findall(r'(?:"#/|visit\(")([a-z-]+)', inspect.getsource(screens)))


@pytest.mark.browser
@pytest.mark.parametrize("language", sorted(words.LANGUAGES))
def test_no_word_is_broken_or_cut_off_on_the_smallest_phone_even_with_large_text(tour, language):
    faults = {}
    for name, shown in tour(viewport=SMALL, locale=language, reduced_motion="reduce"):
        for size in ("150%", "100%"):
            shown.page.evaluate("(size) => (document.documentElement.style.fontSize = size)", size)
            shown.settle()
            found = shown.page.evaluate(f"({SPOILT_WORDS})({IN_FRONT})") + shown.page.evaluate(TOO_SMALL)
            too_wide = shown.page.evaluate("document.documentElement.scrollWidth") > SMALL["width"]
            faults[f"{name} at {size}"] = sorted(set(found)) + ["too wide"] * too_wide

    assert {name: found for name, found in faults.items() if found} == {}


@pytest.mark.browser
def test_a_double_tap_on_any_control_reaches_the_app_as_one_tap(tour):
    heard = {}
    for name, shown in tour(reduced_motion="reduce"):
        if not shown.page.locator("#app").count():
            continue
        shown.page.evaluate(HOLD_TAPS)
        for number, control in enumerate(shown.page.evaluate_handle(IN_FRONT).query_selector_all(CONTROLS)):
            if point := control.evaluate(AIM):
                shown.touch_twice(*point)
                shown.until("taps > 0")
                heard[name, number] = shown.page.evaluate("[taps, (taps = 0)][0]")
        shown.page.evaluate("document.removeEventListener('click', hold, true)")

    assert {control: taps for control, taps in heard.items() if taps != 1} == {}
    assert len(heard) > 150
