"""Several people round one tablet, and a first game that teaches."""

import json

import pytest
from playwright.sync_api import expect

from tests.support.clients import Person

pytestmark = [pytest.mark.browser, pytest.mark.once]


def kept(tablet):
    return json.loads(tablet.page.evaluate("localStorage['ohno.profiles']"))


def play_a_turn(tablet):
    """From the curtain to the next one. Gives who played."""
    caller = tablet.page.locator(".curtain > .beckoning")
    name = caller.locator("> span").nth(1).inner_text().split()[-1]
    assert (tablet.page.locator(".hand, .held, .rebus").count(), tablet.page.locator("#spoken p").count()) == (0, 1)
    caller.click()
    expect(tablet.ready).to_be_visible()
    if tablet.button("Let’s play").count():
        tablet.tap("Let’s play")
    while True:
        expect(tablet.ready.or_(caller).or_(tablet.over)).to_be_visible()
        if not tablet.ready.count():
            return name
        tablet.move()


def test_newcomers_play_round_one_tablet_oldest_first_with_no_hand_behind_the_curtain(phone, api):
    tablet = phone()
    tablet.tap("Play together here", "Add dog", "Add whale")
    tablet.type("Name of player 1", "Leo")
    tablet.type("Name of player 2", "Granny")
    tablet.tap("Player 2 is a grown-up", "Player 2 is older")
    assert tablet.serious_faults() == []
    tablet.tap("Deal the cards")
    tablet.sees("Pass it to Granny")
    assert tablet.serious_faults() == []

    assert [play_a_turn(tablet) for _ in range(3)] == ["Granny", "Leo", "Granny"]

    tablet.page.locator(".beckoning").click()
    tablet.sees("While you were away")
    tablet.page.reload()
    tablet.sees("Pass it to Leo")
    accounts = [Person("rest", api.transport, each["token"]).get_account() for each in kept(tablet)["all"]]
    assert [each["may_meet_strangers"] for each in accounts] == [True, False]


def test_a_family_plays_with_someone_far_away_and_a_child_gets_into_no_grown_ups_profile(phone, mum, kit, bob):
    tablet = phone(kit, beside=[mum])
    tablet.tap("Play together here", "Add Mum", "Add Kit")
    tablet.page.get_by_role("group", name="Seats for people far away").get_by_role("radio", name="1").check()
    tablet.tap("Make the game")
    game = bob.join_game(invite_code=tablet.page.locator("strong.code").inner_text())
    tablet.tap("Start with 3 players")

    tablet.page.locator(".beckoning", has_text="Mum").click()
    tablet.sees("Your turn! Tap a card")
    tablet.tap("Back")

    tablet.sees("Play a bot")
    assert kept(tablet)["currentId"] == kit.id
    assert [seat["player"]["id"] for seat in bob.get_game(game)["seats"]] == [mum.id, kit.id, bob.id]


@pytest.mark.slow
def test_a_guided_game_shows_each_idea_once(phone):
    learner, lessons = phone(), []
    learner.tap("Learn as I play")
    while True:
        expect(learner.ready.or_(learner.over)).to_be_visible()
        if learner.over.count():
            break
        if learner.button("Got it").count():
            lessons.append(learner.page.locator("dialog").get_attribute("aria-label"))
            expect(learner.page.locator("dialog .part").first).to_be_visible()
            learner.tap("Got it")
            expect(learner.page.get_by_role("dialog", name=lessons[-1])).to_have_count(0)
        else:
            learner.move()

    assert (lessons[0], len(lessons)) == ("Ask for an animal", len(set(lessons)))
    assert "Go Wild!" in lessons
