"""Every hint and every refusal at the table has a picture of its own, and a spoken line that is true."""

import re

import pytest
from playwright.sync_api import expect

from games.bots.hints import HintCode
from ohno_service.web.app import FOLDER
from tests.browser.phones import round_a_tablet
from tests.support.services import wait_for
from tests.support.tables import USUAL, actions, ask, deck, play, start

pytestmark = [pytest.mark.browser, pytest.mark.once]

LISTEN = "window.said = []; speechSynthesis.speak = (words) => { said.push(words.text); words.onend() }; 0"
SHOWN = "(images) => images.map(({ src }) => src.match(/(\\w+)\\.svg/)[1])"
BOB, CAT = "fox bear bear frog frog", "owl owl tiger tiger zebra"
FOX_IS_KNOWN = [(0, ask(1, "fox")), (1, ask(0, "owl"))]
LIONS, PANDAS = "lion lion lion lion", "panda panda panda panda"


def cover(seat, card):
    return {"type": "OH_NO", "target_seat": seat, "card": card}


# For each reason: the hands, the top of the pile, the moves before the hint by seat, its words, and its pictures.
HINTS = {
    "COMPLETES_SET": (
        [BOB, CAT, "fox fox fox oh_no oh_no"], "panda lion", FOX_IS_KNOWN,
        "Ask Bob for foxes. That will finish your set!", "HINT FOX face TAP FOX FOX FOX FOX POINT",
    ),
    "KNOWN_TO_HOLD": (
        [BOB, CAT, "fox oh_no oh_no oh_no oh_no"], "panda lion", FOX_IS_KNOWN,
        "Ask Bob for foxes. They have at least 1.", "HINT FOX face TAP FOX",
    ),
    "NEARLY_A_SET": (
        ["fox fox fox oh_no oh_no", BOB, CAT], "", [],
        "Ask {name} for foxes. You need just one more.", "HINT FOX face TAP FOX FOX FOX",
    ),
    "WORTH_A_TRY": (
        ["fox oh_no oh_no oh_no oh_no", BOB, CAT], "", [],
        "Ask {name} for foxes. They may have some.", "HINT FOX face TAP DICE FOX",
    ),
    "GO_WILD": (
        [f"{LIONS} bear bear owl", f"{PANDAS} bear fox oh_no"], "bear oh_no",
        [(0, ask(1, "bear")), (0, ask(1, "bear")), (0, ask(1, "owl")), (1, cover(0, "LION")), (0, cover(1, "PANDA"))],
        "Ask Bob for foxes. They have none, so you will draw.", "HINT FOX face TAP BACK",
    ),
    "KEEPS_SECRETS": (
        ["fox oh_no oh_no oh_no oh_no", BOB, "fox owl tiger tiger zebra"], "", [(0, ask(1, "fox")), (0, ask(2, "fox"))],
        "Ask {name} for foxes. You will draw, and give no secret away.", "HINT FOX face TAP BACK SILENT",
    ),
    "SHED_OH_NO": (
        [f"{PANDAS} oh_no", f"{LIONS} bear", CAT], "", [],
        "Put an Oh no! card on Bob’s lions.", "HINT OH_NO face TAP LION OH_NO",
    ),
    "ONLY_MOVE": (
        [f"{PANDAS} oh_no", BOB, CAT], "", [],
        "Draw a card. It is all that you can do.", "HINT BACK TAP",
    ),
}  # fmt: skip

ANN = "fox owl monkey monkey oh_no"
NO_SETS, BOBS_SET = [ANN, BOB, CAT], [ANN, f"{LIONS} bear", CAT]
COVERED = [(0, cover(1, "LION")), (1, ask(0, "bear")), (2, ask(0, "zebra"))]
OH_NO, FOX = ".held:has(.OH_NO)", ".held:has(.FOX)"
# For each refusal: the hands, the moves before it, the taps, its words, its pictures, and where the finger points.
REFUSALS = {
    "TOO_LATE": (
        [ANN, f"{LIONS} fox", "fox owl tiger tiger zebra"], [(0, ask(2, "fox"))], [OH_NO, ".seat .set"],
        "Too late for Oh no! this turn. Tap an animal", "OH_NO HOURGLASS FOX TAP", "hand",
    ),
    "NOTHING_TO_COVER": (
        NO_SETS, [], [OH_NO, ".seat"],
        "There is no set to cover. Tap an animal", "OH_NO FOX TAP", "hand",
    ),
    "NONE_AT_THAT_SEAT": (
        BOBS_SET, [], [OH_NO, ".seat:last-child"],
        "Cat has no set to cover. Tap another set", "OH_NO face LION TAP", "felt",
    ),
    "ALREADY_COVERED": (
        ["fox owl monkey oh_no oh_no", f"{LIONS} bear", f"{PANDAS} zebra"], COVERED, [OH_NO, ".seat .set.covered"],
        "Already covered. Tap another set", "OH_NO LION OH_NO PANDA TAP", "felt",
    ),
    "OWN_SEAT": (
        NO_SETS, [], [FOX, ".mine .avatar"],
        "That is you. Tap a player", "face face TAP", "felt",
    ),
    "NO_DRAW": (
        NO_SETS, [], [".pile"],
        "You cannot draw now. Tap an animal", "BACK FOX TAP", "hand",
    ),
    "NOT_YOUR_TURN": (
        NO_SETS, [(0, ask(1, "monkey"))], [FOX, ".seat"],
        "It is not your turn yet. Wait for Bob", "face face HOURGLASS", None,
    ),
}  # fmt: skip


def dealt(people, hands, moves, pile="penguin giraffe elephant"):
    game = start(*people, deck=deck(*hands, pile=pile))
    for seat, move in moves:
        play(people[seat], game, move)
    for person in people:
        person.mark_seen(game)
    return game


def listening(phone, person, game):
    table = phone(person, game, kept={"preferences": {"pace": "instant", "speech": True}})
    table.at_version(person.get_game(game)["version"])
    expect(
        table.page.locator(".stage .part").first if actions(person, game)[-1]["move"] else table.ready
    ).to_be_visible()
    table.page.evaluate(LISTEN)
    return table


def pictures(table, kind):
    """Return the names of a cue's pictures once they have loaded, with "face" for any player's."""
    cue = table.page.locator(f".stage [data-cue={kind}]")
    expect(cue).to_be_in_viewport(ratio=1)
    table.until("[...document.images].every((each) => each.complete && each.naturalWidth)")
    faces = cue.locator(".avatar img").evaluate_all(SHOWN)
    return " ".join("face" if each in faces else each for each in cue.locator("img").evaluate_all(SHOWN))


def test_the_stories_here_cover_every_kind():
    refusals = re.findall(r"^  ([A-Z_]+): \(", (FOLDER / "game/refusals.js").read_text(), re.MULTILINE)

    assert (set(HINTS), set(REFUSALS)) == (set(HintCode), set(refusals))


@pytest.mark.parametrize("code", HINTS)
def test_a_hint_is_drawn_and_said_and_only_its_target_glows(phone, ann, bob, cat, code):
    hands, pile, moves, words, drawn = HINTS[code]
    others = [bob, cat][: len(hands) - 1]
    people = [*others, ann] if moves and "oh_no" not in hands[0] else [ann, *others]
    game = dealt(people, hands, moves, pile)
    table, hint = listening(phone, ann, game), ann.get_hint(game)
    assert hint["reason"]["code"] == code

    table.tap("Hint")

    assert pictures(table, code) == drawn
    target = hint["move"]["target_seat"]
    name = target is not None and people[target].get_me()["display_name"]
    table.until(f"said.at(-1) === {words.format(name=name)!r}")
    expect(table.page.locator(".target")).to_have_count(1)
    expect(table.page.locator(".set.hinted")).to_have_count(int(code == "SHED_OH_NO"))
    version = ann.get_game(game)["version"]
    table.page.locator(".target").click()
    assert wait_for(lambda: actions(ann, game, version), what="the move")[0]["move"] == hint["move"]


@pytest.mark.parametrize("kind", REFUSALS)
def test_a_refused_tap_is_drawn_and_said_and_opens_and_plays_nothing(phone, ann, bob, cat, kind):
    hands, moves, taps, words, drawn, points_at = REFUSALS[kind]
    game = dealt([ann, bob, cat], hands, moves)
    table, version = listening(phone, ann, game), ann.get_game(game)["version"]

    for each in taps:
        table.page.locator(each).first.click()

    assert pictures(table, kind) == drawn
    table.until(f"said.at(-1) === {words!r}")
    expect(table.page.locator(".prompt")).to_have_text(re.compile(re.escape(words), re.IGNORECASE))
    expect(table.page.locator(f".finger.at-{points_at}" if points_at else ".finger")).to_have_count(
        int(bool(points_at))
    )
    expect(table.page.get_by_role("dialog")).to_have_count(0)
    assert ann.get_game(game)["version"] == version


def test_with_nothing_but_oh_no_cards_the_finger_is_on_the_pile(phone, ann, bob, cat):
    table = listening(phone, ann, dealt([ann, bob, cat], [f"{PANDAS} oh_no", BOB, CAT], []))

    table.tap("1 Oh NO! card")

    assert pictures(table, "NOTHING_TO_COVER") == "OH_NO BACK TAP"
    table.until("said.at(-1) === 'There is no set to cover. Tap the pile to draw a card'")


def test_a_refusal_by_the_service_is_drawn_and_said_to_its_end(phone, ann, game):
    table = phone(ann, game, kept={"preferences": {"pace": "instant", "speech": True}}, service_workers="block")
    expect(table.ready).to_be_visible()
    table.page.evaluate(
        """window.said = []; speechSynthesis.speak = ({ text }) => said.push(text);
        speechSynthesis.cancel = () => said.push("cut short");
        const timer = setTimeout; window.setTimeout = (work, ms, ...rest) => ms > 3000 || timer(work, ms, ...rest); 0"""
    )
    table.page.route("**/moves", lambda route: (play(ann, game, ask(1, "owl")), route.fallback()))

    table.ask("2 foxes", "Bob")

    expect(table.page.locator(".toast img")).to_be_visible()
    table.until("said.includes('The game had moved on. Here it is now.') && said.at(-1).includes('Tap a card')")
    said = table.page.evaluate("said")
    assert "cut short" not in said[said.index("The game had moved on. Here it is now.") :]


def test_round_a_tablet_an_oh_no_card_that_cannot_be_played_sounds_like_any_other_card(phone, ann, bob):
    game = start(ann, bob, deck=USUAL)
    tablet = round_a_tablet(phone, ann, game, ann, bob, speech=True)
    tablet.page.locator(".beckoning").click()
    tablet.sees("Your turn! Tap a card")
    tablet.page.evaluate(LISTEN)
    heard = {}

    for card, prompt in (("2 foxes", "Who has foxes?"), ("1 Oh NO! card", "There is no set to cover.")):
        tablet.tap(card)
        tablet.sees(prompt)
        tablet.until("said.includes('Follow the finger')")
        heard[card] = tablet.page.evaluate("said.splice(0).at(-1)")

    assert set(heard.values()) == {"Follow the finger"}
    assert pictures(tablet, "NOTHING_TO_COVER") == "OH_NO BEAR TAP"
