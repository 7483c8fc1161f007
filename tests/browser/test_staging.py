"""Using the whole screen: what is largest on it, and what stays in sight."""

import pytest
from playwright.sync_api import expect

from tests.browser.phones import round_a_tablet
from tests.browser.screens import late_game
from tests.support.tables import USUAL, ask, deck, play, play_out, play_turn, start

pytestmark = [pytest.mark.browser, pytest.mark.once]

PHONES = [(320, 568), (390, 844), (568, 320), (844, 390)]
WIDE = [(1024, 768), (1180, 820), (1440, 900)]
# The area of the box round everything that matches, so that empty margins do not count.
AREA = """(all) => {
  const boxes = all.map((each) => each.getBoundingClientRect());
  const span = (from, to) => Math.max(...boxes.map((box) => box[to])) - Math.min(...boxes.map((box) => box[from]));
  return span("left", "right") * span("top", "bottom");
}"""
WIDTHS = "(all) => all.map((each) => each.offsetWidth)"


def at_each(phone, sizes):
    for width, height in sizes:
        phone.page.set_viewport_size({"width": width, "height": height})
        phone.settle()
        yield width, height


def first_turn_over(api, seats):
    """Ann has asked in vain, and so has a small hand."""
    people = [api.guest(name) for name in ("Ann", "Bob", "Cat", "Dad", "Eve")[:seats]]
    hands = [f"{kind} {kind} {kind} {other} {other}" for kind, other in (("owl", "lion"), ("tiger", "zebra"))]
    hands += ["panda panda monkey monkey lion", "giraffe giraffe elephant elephant owl"]
    cards = USUAL if seats == 2 else deck("fox fox bear frog oh_no", *hands[: seats - 1], pile="penguin")
    game = start(*people, deck=cards)
    play(people[0], game, ask(1, "bear"))
    return people[0], game


@pytest.mark.parametrize("position", [first_turn_over, late_game])
@pytest.mark.parametrize("seats", [2, 4, 5])
def test_the_hand_and_the_latest_move_are_the_largest_things_and_faces_have_one_size(phone, api, seats, position):
    ann, game = position(api, seats)
    ann.mark_seen(game)
    table = phone(ann, game)
    find = table.page.locator
    expect(find(".stage .part").first).to_be_visible()

    for width, height in at_each(table, WIDE):
        hand, move = (find(each).evaluate_all(AREA) for each in (".held", ".stage .part"))
        rest = max(find(f".seat, .mine, .pile, .next > * >> nth={n}").evaluate_all(AREA) for n in range(seats + 2))
        assert min(hand, move) > rest, (width, hand, move, rest)
        assert (hand > 0.14 * width * height, move > 0.08 * width * height) == (True, True), (width, hand, move)
    for width, _ in at_each(table, PHONES + WIDE):
        assert len(set(find(".portrait .avatar").evaluate_all(WIDTHS))) == 1, width
        stage = find(".stage").bounding_box()
        assert find(".stage .part").evaluate_all(AREA) <= stage["width"] * stage["height"], width
        assert min(find(".stage .avatar").evaluate_all(WIDTHS)) >= 30, width


def test_a_long_name_is_whole_where_the_table_has_room_for_it(phone, api, ann):
    table = phone(ann, start(ann, api.guest("Grandmother")))
    name = table.page.locator(".plate .name")
    expect(name).to_have_text("Grandmother")

    for width, _ in at_each(table, [(390, 844), *WIDE]):
        assert name.evaluate("(name) => name.scrollWidth <= name.clientWidth"), width


def test_welcome_home_the_curtain_and_the_result_spread_across_a_wide_screen(phone, ann, bob, game):
    over = bob.resign(start(ann, bob))
    screens = [
        (phone(), ".welcome .primary"),
        (phone(ann), ".game-row"),
        (round_a_tablet(phone, ann, game, ann, bob), ".beckoning"),
        (phone(ann, over), ".podium"),
    ]

    for shown, sign in screens:
        expect(shown.page.locator(sign).first).to_be_visible()
        for width, height in at_each(shown, [(844, 390), *WIDE]):
            assert shown.page.locator("main > *:visible").evaluate_all(AREA) > 0.8 * width * height, (sign, width)


def test_a_long_recap_leaves_its_moves_room_and_keeps_its_button_clear_of_them(phone, ann, bob):
    kinds = "bear elephant fox frog giraffe lion monkey"
    game = start(bob, ann, deck=deck(kinds, kinds, pile=f"{kinds} {kinds}"))
    for card in kinds.split()[:6] * 2:
        play(bob, game, ask(1, card))
    play_turn(bob, game)
    for emote in ("HELLO", "WOW", "LAUGH", "LOVE"):
        bob.react(game, emote=emote)
    back = phone(ann, game)
    moves, button = back.page.locator(".moves"), back.page.locator("dialog .primary")
    back.sees("You gave away")

    for width, height in at_each(back, PHONES):
        listed, pressed = moves.bounding_box(), button.bounding_box()
        assert listed["height"] > 0.45 * height, width
        assert listed["y"] + listed["height"] <= pressed["y"] or listed["x"] >= pressed["x"] + pressed["width"], width
        for each in (moves, button, back.page.locator(".summary")):
            expect(each).to_be_in_viewport(ratio=1)


def test_play_again_is_in_sight_after_a_first_game_of_five(phone, api):
    people = [api.guest(name) for name in ("Ann", "Bob", "Cat", "Dad", "Eve")]
    game = play_out(people, start(*people))
    people[0].mark_seen(game)
    result = phone(people[0], game)
    result.sees("New for your album")

    for _ in at_each(result, PHONES + WIDE):
        expect(result.button("Play again")).to_be_in_viewport(ratio=1)


def test_the_button_that_starts_a_game_is_in_sight_wherever_one_is_set_up(phone, ann):
    newcomer, host, together, learner = phone(), phone(ann).visit("new"), phone(), phone()
    together.tap("Play together here", "Add dog", "Add whale")
    learner.tap("Learn as I play")
    buttons = {newcomer: "Play now", host: "Make the game", together: "Deal the cards", learner: "Got it"}

    for shown, name in buttons.items():
        for _ in at_each(shown, PHONES + WIDE):
            shown.page.evaluate("scrollTo(0, 0)")
            expect(shown.button(name)).to_be_in_viewport(ratio=1)
