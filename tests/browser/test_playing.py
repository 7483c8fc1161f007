"""Playing in the web app."""

import pytest
from playwright.sync_api import expect

from tests.browser.phones import caller, play_to_the_end
from tests.support.clients import Person
from tests.support.services import wait_for
from tests.support.tables import USUAL, actions, ask, deck, play, play_out, play_turn, start

pytestmark = [pytest.mark.browser, pytest.mark.once]


@pytest.mark.always
def test_a_newcomer_is_playing_a_bot_after_one_tap_and_only_through_the_public_api(phone):
    newcomer, asked = phone(), set()
    newcomer.page.on("request", lambda request: request.resource_type == "fetch" and asked.add(request.url))

    newcomer.tap("Play now")
    newcomer.sees("Your turn! Tap a card")
    while "Bleep asked" not in newcomer.page.get_by_role("log").inner_text() and caller(newcomer):
        newcomer.move()

    assert {url.partition("?")[0].rpartition("/")[2] for url in asked} - {"profile-cookies"} <= {
        "graphql",
        "sync",
        "moves",
    }


@pytest.mark.main_story
def test_two_browsers_play_a_whole_game_and_a_rematch_though_one_goes_offline(phone, api):
    gran, kid = phone(), phone()
    gran.type("Your name", "Gran")
    gran.tap("Play with family and friends", "Make the game")
    expect(gran.page.get_by_role("img", name="QR code")).to_be_visible()
    kid.page.goto(gran.page.get_by_role("textbox", name="Invite link").input_value())
    kid.tap("Join the game", "Take a seat")
    while caller(gran, kid) is gran:
        gran.move()

    kid.page.context.set_offline(True)
    kid.move()
    kid.sees("Reconnecting")
    kid.page.context.set_offline(False)
    while caller(gran, kid) is kid:
        kid.move()
    kid.page.context.set_offline(True)
    gran.move()
    kid.page.context.set_offline(False)
    play_to_the_end(gran, kid)

    game = Person("rest", api.transport, gran.token).get_game({"id": gran.game_id})
    (gran, kid)[game["result"]["winner_seat"]].sees("You win!")
    gran.tap("Replay")
    gran.sees("No card was changed")
    gran.tap("Back", "Play again")
    kid.tap("Join the rematch")
    assert caller(gran, kid) is gran
    assert gran.game_id == kid.game_id != game["id"]


def test_a_hint_picks_the_card_and_says_why(phone, ann, bob):
    hands = "fox owl owl bear frog lion tiger", "fox fox fox panda panda zebra monkey"
    game = start(ann, bob, deck=deck(*hands, pile="penguin"))
    play(ann, game, ask(1, "bear"))
    table = phone(bob, game)
    table.tap("Let’s play", "Hint")

    move = bob.get_hint(game)["move"]
    table.sees(f"Ask Ann for {move['card'].lower()}")
    table.page.locator(".seat.hinted").click()

    table.at_version(game["version"] + 2)
    assert actions(bob, game)[-1]["move"] == move


@pytest.mark.main_story
def test_a_plan_is_played_while_its_owner_is_away_and_the_recap_tells_of_it(phone, ann, bob, game):
    table = phone(bob, game)
    table.tap("Plan")
    table.ask("1 owl", "Ann")
    expect(table.button("Take out of the plan: ask Ann for owls")).to_be_visible()
    table.page.goto("/healthz")

    play(ann, game, ask(1, "bear"))
    wait_for(lambda: bob.get_game(game)["hand"].count("OWL") == 2, what="the plan")

    table.visit(f"games/{game['id']}")
    recap = table.page.get_by_role("dialog", name="While you were away")
    expect(recap).to_contain_text("Ann asked you for bears.")
    expect(recap).to_contain_text("Ann gave you 1 owl. Played from a plan")


@pytest.mark.main_story
def test_home_puts_my_turn_first_and_follows_the_games_live(phone, ann, bob, cat):
    with_bob, _ = start(bob, ann), start(ann, cat)
    home = phone(ann)
    rows = home.page.locator(".game-row")
    expect(rows).to_contain_text(["Cat", "Bob’s turn"])

    play_turn(bob, with_bob)

    expect(rows).to_contain_text(["Your turn", "Your turn"])


def test_a_reaction_arrives_live(phone, ann, bob, game):
    mine, theirs = phone(ann, game), phone(bob, game)
    play(ann, game, ask(1, "fox"))
    theirs.at_version(game["version"] + 1)

    mine.tap("React", "Well played!")

    expect(theirs.page.get_by_role("log")).to_contain_text("Ann said: Well played!")


def test_the_result_shows_the_tie_break(phone, ann, bob):
    hands = "fox fox fox fox bear bear owl", "lion lion lion lion bear owl owl"
    game = start(ann, bob, deck=deck(*hands), tie_break_deck=deck("zebra", "oh_no"))
    table = phone(ann, game)

    table.ask("2 bears", "Bob")
    table.at_version(game["version"] + 1)
    table.ask("1 owl", "Bob")

    table.sees("You win!")
    table.sees("Bob drew Oh NO! and went out.")


@pytest.mark.parametrize("secure", [True, False], ids=["the browser's hash", "ours, as on plain HTTP"])
def test_the_replay_checks_the_deal_and_notices_a_changed_deck(phone, ann, bob, game, secure):
    play_out([ann, bob], game)
    replay = phone(ann, service_workers="block")
    if not secure:
        replay.page.add_init_script("Object.defineProperty(crypto, 'subtle', { value: undefined })")
    replay.launch_at(f"games/{game['id']}/replay")
    replay.sees("No card was changed")
    replay.tap("Next move")
    replay.sees("You asked Bob for")

    def swap_the_last_cards(route):
        answer = route.fetch().json()
        if record := answer["data"].get("game", {}).get("record"):
            record["deck"] = [*record["deck"][:-5], *reversed(record["deck"][-5:])]
        route.fulfill(json=answer)

    replay.page.route("/graphql", swap_the_last_cards)
    replay.page.reload()
    replay.sees("This game does not check out")
    replay.page.unroute_all(behavior="ignoreErrors")


def test_names_stay_text(phone, api, ann):
    name = "<img src=x onerror=alert(1)><b>Al</b>"
    game = start(api.guest(name), ann, deck=USUAL)

    table = phone(ann, game)

    table.sees(f"{name}’s turn")
    expect(table.page.locator("#app img[src=x], #app b b")).to_have_count(0)
