"""Several people round one tablet, and a first game that teaches."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.browser.phones import round_a_tablet
from tests.support.clients import Person
from tests.support.tables import USUAL, ask, deck, play, play_out, start

pytestmark = [pytest.mark.browser, pytest.mark.once]

# It notes all that is said aloud, and each state of the page with whose hands the tablet is in.
WATCH = """window.said = []; window.shown = []; window.holder = null;
speechSynthesis.speak = (words) => { said.push(words.text); words.onend() };
new MutationObserver(() => {
  const isMine = document.querySelector("h1")?.textContent === "Your turn";
  const named = document.body.innerHTML.toLowerCase().match(/zebra|giraffe|oh_no|no! card|panda|penguin|tiger|lion/g);
  shown.push([isMine ? holder : null, [...new Set(named)]]);
}).observe(document.body, { childList: true, subtree: true, characterData: true, attributes: true })"""
SECRETS = {"Ann": {"zebra", "giraffe", "oh_no", "no! card"}, "Bob": {"panda", "penguin"}, "Cat": {"tiger", "lion"}}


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


@pytest.mark.main_story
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


def test_no_secret_is_shown_to_the_wrong_holder_or_said_aloud(phone, ann, bob, cat):
    """Nobody asks for the kinds in SECRETS, so each may be named only to its owner."""
    hands = "fox zebra zebra giraffe oh_no", "owl panda panda penguin penguin", "frog tiger tiger lion lion"
    game = start(ann, bob, cat, deck=deck(*hands, pile="giraffe panda tiger oh_no"))
    tablet = round_a_tablet(phone, ann, game, ann, bob, cat, pace="quick", speech=True, memoryAid=True)
    tablet.sees("Pass it to Ann")
    tablet.page.evaluate(WATCH)

    def take(name):
        tablet.sees(f"Pass it to {name}")
        tablet.page.evaluate("(name) => (holder = name)", name)
        tablet.page.locator(".beckoning").click()
        expect(tablet.ready).to_be_visible()
        if tablet.button("Let’s play").count():
            tablet.tap("Watch what happened", "Let’s play")

    for name, card, whom in [
        ("Ann", "fox", "Bob"),
        ("Bob", "owl", "Cat"),
        ("Cat", "frog", "Ann"),
        ("Ann", "fox", "Cat"),
    ]:
        take(name)
        tablet.page.locator(".held").last.click()
        tablet.tap("Hint")
        expect(tablet.page.locator(".hinted")).to_be_visible()
        tablet.tap("Moves", "Close")
        tablet.go_to_the_background()
        tablet.come_back()
        take(name)
        tablet.ask(f"1 {card}", whom)
    tablet.sees("Pass it to Bob")

    said, shown = tablet.page.evaluate("[said, shown]")
    everything = "|".join(set().union(*SECRETS.values()))
    assert [each for each in said if re.search(f"{everything}|cover|Who has|Ask ", each)] == []
    assert "Go Wild! You drew a card." in said
    assert {
        name: {each for holder, named in shown if holder == name for each in named} for name in [*SECRETS, None]
    } == {
        **SECRETS,
        None: set(),
    }


def test_no_refusal_and_no_message_outlives_the_turn(phone, ann, bob, cat):
    hands = "fox owl monkey oh_no oh_no", "lion lion lion lion bear", "panda panda panda panda zebra"
    game = start(ann, bob, cat, deck=deck(*hands, pile="penguin giraffe elephant"))
    play(ann, game, {"type": "OH_NO", "target_seat": 1, "card": "LION"})
    play(bob, game, ask(0, "bear"))
    play(cat, game, ask(0, "zebra"))
    tablet = round_a_tablet(phone, ann, game, ann, bob, cat)
    tablet.page.locator(".beckoning").click()
    tablet.tap("Let’s play", "1 Oh NO! card")
    tablet.page.locator(".seat .set.covered").click()
    tablet.sees("Already covered.")
    tablet.page.context.route("/graphql", lambda route: route.abort(), times=1)
    tablet.tap("Hint")
    expect(tablet.page.locator(".toast")).to_be_visible()

    tablet.ask("1 fox", "Bob")

    tablet.sees("Pass it to Bob")
    assert re.findall("Already covered|reach the game", tablet.page.content()) == []


def test_a_double_tap_on_the_curtain_leaves_the_recap_open(phone, ann, bob, game):
    play(ann, game, ask(1, "bear"))
    tablet = round_a_tablet(phone, ann, game, ann, bob)

    tablet.double_tap(tablet.page.locator(".beckoning .avatar"), lambda: tablet.sees("While you were away"))

    tablet.tap("Let’s play")
    tablet.sees("Your turn! Tap a card")


def test_a_tablet_whose_owner_has_no_seat_keeps_the_game_its_replay_and_its_players(phone, ann, bob, cat):
    game = start(ann, bob, deck=USUAL)
    tablet = round_a_tablet(phone, cat, game, ann, bob)
    tablet.sees("Pass it to Ann")
    tablet.tap("Back")
    expect(tablet.button("Ann, Bob")).to_contain_text("Ann’s turn")
    expect(tablet.page.get_by_text("No games on the go")).to_have_count(0)
    play_out([ann, bob], game)

    tablet.tap("Ann, Bob", "Replay")
    tablet.sees("No card was changed")
    tablet.tap("Back", "Play again", "Deal the cards")

    tablet.sees("Pass it to Ann")
    assert tablet.game_id != game["id"]
    assert [seat["player"]["id"] for seat in bob.get_game({"id": tablet.game_id})["seats"]] == [ann.id, bob.id]


@pytest.mark.parametrize("lost", ["updateMe", "joinGame"])
def test_a_deal_that_loses_the_network_keeps_the_names_and_makes_nothing_twice(phone, api, lost):
    tablet = phone(service_workers="block")
    tablet.tap("Play together here", "Add dog", "Add whale")
    tablet.type("Name of player 1", "Leo")
    tablet.type("Name of player 2", "Granny")
    tablet.page.route("/graphql", lambda route: route.abort() if lost in route.request.post_data else route.fallback())
    tablet.tap("Deal the cards")
    expect(tablet.page.locator(".toast")).to_be_visible()
    tablet.page.unroute_all()

    tablet.tap("Deal the cards")

    tablet.sees("Pass it to Leo")
    people = [Person("rest", api.transport, each["token"]) for each in kept(tablet)["all"]]
    assert [(each.get_me()["display_name"], each.get_me()["avatar"]) for each in people] == [
        ("Leo", "DOG"),
        ("Granny", "WHALE"),
    ]
    assert len(people[0].list_games()["items"]) == 1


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
