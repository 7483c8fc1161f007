"""The quick game in the web app: one picture choice wherever a game is set up."""

from collections import Counter

import pytest
from playwright.sync_api import expect

from games.engine import packs
from games.engine.rules import Rules
from tests.browser.phones import play_to_the_end
from tests.support.clients import Person
from tests.support.groups import group_of, pupils_of, running_game
from tests.support.people import befriend
from tests.support.services import wait_for
from tests.support.tables import ask, play, play_out, start

pytestmark = [pytest.mark.browser, pytest.mark.once]

QUICK = {"quick": True}


def choice(phone, name="Quick game"):
    return phone.page.get_by_role("group", name="How long a game?").get_by_role("radio", name=name)


def is_quick(person, phone):
    return person.get_game({"id": phone.game_id})["rules"]["quick"]


def test_a_quick_game_is_chosen_played_checked_and_played_again(phone, ann):
    table = phone(ann).visit("new")
    expect(choice(table, "Full game")).to_be_checked()
    table.page.get_by_role("radio", name="Bots").check()
    choice(table).check()
    table.tap("Deal the cards")
    expect(table.page.locator(".pile")).to_have_text("16")

    play_to_the_end(table)

    table.tap("Replay")
    table.sees("No card was changed")
    table.sees("16 cards in the pile")
    table.tap("Back", "Play again")
    expect(table.page.locator(".pile")).to_have_text("16")


@pytest.mark.parametrize("seats", [3, 5])
def test_the_deal_check_knows_the_pack_at_a_larger_table(phone, api, seats):
    people = [api.guest(name) for name in ("Ann", "Bob", "Cat", "Dad", "Eve")[:seats]]
    game = play_out(people, start(*people, rules=QUICK))

    phone(people[0]).visit(f"games/{game['id']}/replay").sees("No card was changed")


def test_the_memory_aid_and_a_plan_keep_to_the_small_pack(phone, ann, bob):
    cards = "fox bear fox bear frog lion giraffe lion oh_no elephant giraffe".upper().split()
    cards += (Counter(map(str, packs.pack(2, Rules(quick=True), 1))) - Counter(cards)).elements()
    game = start(ann, bob, rules=QUICK, deck=cards)
    play(ann, game, ask(1, "fox"))
    ann.mark_seen(game)
    bob.mark_seen(game)
    aided = {"preferences": {"pace": "instant", "memoryAid": True}}
    mine, theirs = phone(ann, game), phone(bob, game, kept=aided)

    mine.tap("Play my next turns")

    expect(theirs.page.get_by_role("img", name="Holds 1 fox")).to_be_visible()
    plan = wait_for(lambda: ann.get_game(game)["plan"], what="the plan")
    expect(mine.button("Take out of the plan")).to_have_count(len(plan))


def test_the_guided_game_is_quick_and_so_is_the_next_that_one_tap_starts(phone, api, bob):
    learner = phone()
    learner.tap("Learn as I play", "Got it")
    newcomer = Person("rest", api.transport, learner.token)
    assert is_quick(newcomer, learner)
    newcomer.id = newcomer.get_me()["id"]
    befriend(newcomer, bob)

    learner.tap("Back", "Friends", "Play Bob")

    learner.sees("Quick game")
    assert is_quick(newcomer, learner)
    expect(choice(learner.visit("new"))).to_be_checked()


def test_strangers_can_be_met_at_a_quick_game_which_is_never_rated(phone, api):
    ann = api.guest("Ann", birth_year=1980)
    seeker = phone(ann).visit("new")
    seeker.page.get_by_role("radio", name="Anyone").check()
    seeker.switch("Rated").check()

    choice(seeker).check()

    expect(seeker.switch("Rated")).to_have_count(0)
    seeker.tap("Find players")
    seeker.page.wait_for_url("**/games/*")  # Someone from another test may be waiting, and then the game is dealt.
    assert is_quick(ann, seeker)


def test_round_one_tablet_play_again_keeps_the_length(phone, ann, bob):
    tablet = phone(ann, beside=[bob])
    tablet.tap("Play together here", "Add Ann", "Add Bob")
    choice(tablet).check()
    tablet.tap("Deal the cards")
    tablet.sees("Pass it to Ann")
    game = {"id": tablet.game_id}
    assert is_quick(ann, tablet)
    choice(tablet.visit("new"), "Full game").check()
    bob.resign(game)

    tablet.visit(f"games/{game['id']}").tap("Play again")

    expect(choice(tablet)).to_be_checked()


@pytest.mark.parametrize("is_class", [True, False], ids=["a class", "a league"])
def test_a_class_starts_with_the_quick_game_and_a_league_with_the_full_one(phone, mum, ann, is_class):
    group = group_of(mum) if is_class else group_of(mum, ann)
    player = pupils_of(mum, group, "Amy", "Ben")[0] if is_class else ann
    organiser = phone(mum).visit(f"groups/{group['id']}")
    organiser.tap("Start a season")
    expect(choice(organiser)).to_be_checked(checked=is_class)

    organiser.tap("Deal the first round")

    wait_for(lambda: player.list_games(status="ACTIVE")["items"], what="the deal")
    assert running_game(player)["rules"]["quick"] is is_class
