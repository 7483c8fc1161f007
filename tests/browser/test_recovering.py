"""The web app on a bad network, and with a server that restarts."""

import re
from uuid import uuid4

import pytest
from playwright.sync_api import expect

from tests.browser.phones import API
from tests.support.services import wait_for
from tests.support.tables import actions, ask, play

pytestmark = [pytest.mark.browser, pytest.mark.once]


def is_a_move(request):
    return request.url.endswith("/moves")


@pytest.mark.main_story
def test_a_move_whose_answers_are_lost_is_sent_again_with_its_key_and_played_once(phone, ann, game):
    table, keys = phone(ann, game, service_workers="block"), []

    def lose_two_answers(route):
        if is_a_move(route.request):
            keys.append(route.request.headers["idempotency-key"])
            if len(keys) <= 2:
                route.fetch()
                return route.abort()
        return route.fallback()

    table.page.route(API, lose_two_answers)
    table.ask("2 foxes", "Bob")

    table.sees("Go again!")
    assert keys == [keys[0]] * 3
    assert [action["move"] for action in actions(ann, game, after=game["version"])] == [ask(1, "fox")]


@pytest.mark.main_story
def test_a_move_that_was_never_sent_outlasts_the_page(phone, ann, game):
    table = phone(ann, game, service_workers="block")
    table.page.route(API, lambda route: route.abort() if is_a_move(route.request) else route.fallback())
    table.ask("2 foxes", "Bob")
    table.sees("Reconnecting")
    table.page.goto("/healthz")
    table.page.unroute_all()

    table.visit(f"games/{game['id']}")

    expect(table.button("3 foxes")).to_be_visible()


@pytest.mark.parametrize("arrived", [False, True], ids=["never sent", "never answered"])
def test_a_move_that_a_page_of_1_2_0_left_unsent_is_played_once(phone, ann, game, arrived):
    table, key = phone(ann), uuid4().hex
    table.sees("Your turn")
    move = {"type": "ASK", "targetSeat": 1, "card": "FOX"}
    left = {f"{ann.id} {game['id']}": {"move": move, "version": game["version"], "key": key}}
    if arrived:
        play(ann, game, ask(1, "fox"), idempotency_key=key)
    table.page.goto("/healthz")
    table.page.evaluate("(left) => (localStorage['ohno.unsent'] = JSON.stringify(left))", left)

    table.visit("")

    queue = f"localStorage['ohno.profile.{ann.id}.queue']"
    table.until(f"{queue} === '{{\"entries\":[]}}' && !localStorage['ohno.unsent']")
    assert [action["move"] for action in actions(ann, game, after=game["version"])] == [ask(1, "fox")]
    expect(table.page.get_by_text("The game had moved on")).to_have_count(0)


def test_a_move_whose_connection_goes_silent_is_sent_again(phone, ann, game):
    table, held = phone(ann, game, service_workers="block"), []
    table.page.route(
        API, lambda route: held.append(route) if is_a_move(route.request) and not held else route.fallback()
    )

    table.ask("2 foxes", "Bob")

    table.sees("Go again!")
    assert (len(held), len(actions(ann, game, after=game["version"]))) == (1, 1)


def test_a_stale_move_brings_the_table_up_to_date(phone, ann, game):
    table = phone(ann, game, service_workers="block")

    def move_first_on_a_tablet(route):
        if is_a_move(route.request):
            play(ann, game, ask(1, "owl"))
        route.fallback()

    table.page.route(API, move_first_on_a_tablet)
    table.ask("2 foxes", "Bob")

    table.sees("The game had moved on")
    expect(table.button("2 owls")).to_be_visible()
    table.sees("Go again!")
    assert len(actions(ann, game, after=game["version"])) == 1


def test_play_goes_on_by_itself_after_the_server_is_killed(phone, server, ann, bob, game):
    mine, theirs = phone(ann, game), phone(bob, game)
    mine.sees("Your turn!")
    theirs.sees("Ann’s turn")

    server.kill()
    mine.ask("2 foxes", "Bob")
    mine.sees("Reconnecting")
    server.start().wait()

    expect(mine.button("3 foxes")).to_be_visible()
    theirs.sees("You gave Ann 1 fox.")
    expect(theirs.page.get_by_text("Reconnecting")).to_have_count(0)


def test_the_table_follows_the_game_where_no_wait_gets_through(phone, ann, bob, game):
    table = phone(bob, service_workers="block")
    table.page.route(
        API, lambda route: route.abort() if re.search("wait=[1-9]", route.request.url) else route.fallback()
    )
    table.launch_at(f"games/{game['id']}")
    table.sees("Ann’s turn")

    play(ann, game, ask(1, "bear"))

    table.sees("Your turn!")


def test_a_revoked_token_leads_back_to_the_welcome(phone, ann, game):
    table = phone(ann, game)
    table.sees("Your turn!")

    ann.sign_out()

    wait_for(table.button("Play now").count, what="the welcome")
    assert ann.token not in table.page.evaluate("localStorage['ohno.profiles']")
