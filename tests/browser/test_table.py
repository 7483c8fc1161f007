"""Taps, movements and sounds at the table."""

import pytest
from playwright.sync_api import expect

from tests.browser.screens import SMALL
from tests.support.people import befriend
from tests.support.services import wait_for
from tests.support.tables import USUAL, actions, ask, deck, play, start

pytestmark = [pytest.mark.browser, pytest.mark.once]

TABLET = {"width": 768, "height": 1024}
# For each movement, its name and the pitches that were started with it.
NOTE_MOMENTS = """window.moments = []; window.pitches = [];
const start = OscillatorNode.prototype.start;
OscillatorNode.prototype.start = function (at) { pitches.push(this.frequency.value); start.call(this, at) };
new MutationObserver((changes) => {
  for (const { className } of changes.flatMap(({ addedNodes }) => [...addedNodes]))
    if (className?.startsWith?.("flock")) moments.push([className.split(" ")[1], pitches.splice(0)]);
}).observe(document.body, { childList: true, subtree: true })"""


@pytest.fixture
def two_sets(api, ann, bob):
    """It is Ann's turn at five seats. Bob has open lions and foxes, and frogs that she has covered."""
    others = [api.guest(name) for name in ("Cat", "Dad", "Eve")]
    hands = ["lion fox frog oh_no oh_no", "lion lion lion fox zebra", "fox fox frog owl bear"]
    hands += ["frog tiger tiger tiger bear", "panda panda panda owl bear"]
    pile = "penguin frog monkey monkey monkey giraffe giraffe giraffe elephant elephant elephant"
    game = start(ann, bob, *others, deck=deck(*hands, pile=pile))
    play(ann, game, ask(4, "fox"))
    for seat, card in [(0, "lion"), (0, "fox"), (2, "fox"), (0, "zebra")]:
        play(bob, game, ask(seat, card))
    for each, card in zip(others, ("owl", "tiger", "panda"), strict=True):
        play(each, game, ask(1, card))
    play(ann, game, ask(4, "penguin"))
    for seat in (0, 2, 3):
        play(bob, game, ask(seat, "frog"))
    play(bob, game, ask(0, "zebra"))
    for each, card in zip(others, ("owl", "tiger", "panda"), strict=True):
        play(each, game, ask(1, card))
    play(ann, game, {"type": "OH_NO", "target_seat": 1, "card": "FROG"})
    for each, card in zip([bob, *others], ("zebra", "owl", "tiger", "panda"), strict=True):
        play(each, game, ask(0, card))
    ann.mark_seen(game)
    return ann.get_game(game)


def laid(table, name):
    return table.page.locator(".seat").get_by_role("img", name=name, exact=True)


def test_a_tap_on_a_large_set_covers_it_unless_it_is_covered(phone, ann, two_sets):
    table = phone(ann, two_sets, viewport=TABLET)
    table.tap("1 Oh NO! card")

    laid(table, "Covered set of frogs").click()
    table.sees("Already covered.")
    laid(table, "Set of foxes").click()

    table.at_version(two_sets["version"] + 1)
    assert [each["move"]["card"] for each in actions(ann, two_sets, two_sets["version"])] == ["FOX"]


def test_sets_that_are_too_small_to_tap_are_opened_first(phone, ann, two_sets):
    table = phone(ann, two_sets, viewport=SMALL)
    table.tap("1 Oh NO! card")

    laid(table, "Set of lions").click()
    table.page.get_by_role("dialog").get_by_role("button", name="Covered set of frogs").click()
    expect(table.page.get_by_role("dialog")).to_contain_text("Already covered.")
    table.tap("Cover Bob’s foxes")

    table.at_version(two_sets["version"] + 1)
    assert [each["move"]["card"] for each in actions(ann, two_sets, two_sets["version"])] == ["FOX"]


def test_the_card_that_a_hint_names_can_be_tapped_before_the_player(phone, ann, game):
    table, move = phone(ann, game), ann.get_hint(game)["move"]
    table.tap("Hint")

    table.page.locator(".held[aria-pressed=true]").click()
    table.page.locator(".seat").click()

    table.at_version(game["version"] + 1)
    assert actions(ann, game)[-1]["move"] == move


def test_a_late_hint_leaves_the_card_that_was_picked_meanwhile(phone, ann, game):
    table, held = phone(ann, game, service_workers="block"), []
    expect(table.ready).to_be_visible()
    table.page.route("/graphql", lambda to: held.append(to) if "hint {" in to.request.post_data else to.fallback())
    table.tap("Hint", "1 Oh NO! card")
    wait_for(lambda: table.page.evaluate("true") and held, what="the request")[0].fallback()

    table.tap("React", "Hello!")  # This waits its turn behind the hint.

    expect(table.page.get_by_role("dialog")).to_have_count(0)
    expect(table.button("1 Oh NO! card")).to_have_attribute("aria-pressed", "true")


def test_a_second_tap_does_not_land_on_what_the_first_brought_up(phone, bob, game):
    table = phone(bob, game)
    planned = table.button("Take out of the plan")

    table.double_tap(table.button("Play my next turns"), lambda: expect(planned).to_have_count(5))
    table.double_tap(table.button("Game menu"), lambda: table.sees("Memory aid"))
    table.double_tap(table.switch("Memory aid"), lambda: expect(table.switch("Memory aid")).to_be_checked())
    table.switch("Sound").dblclick()
    table.switch("Mute reactions").click()  # This waits its turn behind any change to the plan.

    assert wait_for(lambda: bob.get_game(game)["muted"], what="the switch")
    assert [table.switch(name).is_checked() for name in ("Memory aid", "Sound")] == [True, False]
    assert len(bob.get_game(game)["plan"]) == 5


def test_each_moment_has_a_movement_and_a_sound_of_its_own_which_tells_no_secret(phone, ann, bob):
    hands = "fox fox fox owl bear frog lion", "fox panda panda tiger zebra monkey oh_no"
    game = start(ann, bob, deck=deck(*hands, pile="owl oh_no penguin"))
    table = phone(ann, game, pace="quick")
    table.page.evaluate(NOTE_MOMENTS)

    for cards in ("3 foxes", "1 owl", "1 bear"):
        expect(table.ready).to_be_visible()
        table.ask(cards, "Bob")
    play_when_due(bob, game, {"type": "OH_NO", "target_seat": 0, "card": "FOX"})
    table.sees("Your turn! Tap a card")
    table.ask("1 bear", "Bob")
    table.sees("You drew a penguin")

    table.until("moments.length === 10")
    tunes = {(name, tuple(pitches)) for name, pitches in table.page.evaluate("moments")}
    assert sorted(name for name, _ in tunes) == ["ask", "goWild", "handOver", "lucky", "ohNo", "set"]
    assert len({pitches for _, pitches in tunes if pitches}) == 6


def play_when_due(person, game, move):
    wait_for(lambda: person.get_game(game)["my_turn"], what="the turn")
    play(person, game, move)


def test_sound_waits_for_a_tap_and_has_one_switch_and_reduced_motion_is_heeded(phone, ann, bob):
    hands = "fox owl bear frog lion tiger zebra", "fox owl bear panda panda monkey monkey"
    game = start(ann, bob, deck=deck(*hands))
    table = phone(bob, game, pace="quick", reduced_motion="reduce")
    table.sees("Ann’s turn")
    table.page.evaluate(NOTE_MOMENTS)

    def sounds_for(card):
        play(ann, game, ask(1, card))
        table.at_version(ann.get_game(game)["version"])
        return bool(table.page.evaluate("pitches.splice(0).length"))

    assert not sounds_for("fox")
    table.tap("Sound")
    assert not sounds_for("owl")
    table.tap("Sound")
    assert sounds_for("bear")
    assert table.page.evaluate("moments") == []


def test_resigning_on_my_turn_never_says_that_it_is_my_turn(phone, ann, bob, cat):
    table = phone(ann, start(ann, bob, cat), pace="quick")
    table.tap("Game menu", "Resign", "Yes, I’m sure")

    expect(table.page.get_by_role("heading", name="You resigned")).to_be_visible()
    table.sees("Bob’s turn")
    assert "Your turn" not in table.page.get_by_role("log").inner_text().partition("You resigned.")[2]


def test_resigning_against_two_bots_says_so_at_the_end_and_on_home(phone, ann):
    table = phone(ann, start(ann, bots=["EASY", "EASY"]))
    table.tap("Game menu", "Resign", "Yes, I’m sure")

    expect(table.page.locator(".podium")).to_contain_text("You resigned.")
    table.visit("").sees("Cancelled. You resigned.")


def test_playing_a_friend_twice_opens_one_lobby_which_has_their_name(phone, ann, bob):
    befriend(ann, bob)
    host = phone(ann)

    for _ in range(2):
        host.tap("Friends", "Play Bob")
        host.sees("Invited, and not here yet")
        host.tap("Back")

    expect(host.page.locator(".game-row")).to_contain_text(["Bob"])
    assert len(ann.list_games()["items"]) == 1


def test_a_guest_of_a_rematch_sees_who_is_awaited(phone, ann, bob, cat):
    game = start(ann, bob, cat)
    for each in (bob, cat):
        each.resign(game)
    ann.rematch(game)

    guest = phone(bob, bob.rematch(game))

    expect(guest.page.locator(".person", has_text="Cat")).to_contain_text("Invited, and not here yet")
    expect(guest.page.get_by_text("Free seat")).to_have_count(0)


@pytest.mark.parametrize(("language", "score"), [("fr", "0 point"), ("de", "0 Punkte")])
def test_a_score_of_nought_follows_the_languages_rule(phone, ann, bob, language, score):
    table = phone(ann, start(ann, bob, deck=USUAL), locale=language)

    expect(table.page.get_by_role("img", name=score, exact=True)).to_have_count(2)
