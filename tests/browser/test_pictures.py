"""The table with its words hidden, at its fullest, and saying only what is true."""

import pytest
from playwright.sync_api import expect

from tests.browser.screens import TOO_SMALL, late_game
from tests.support.people import befriend
from tests.support.services import wait_for
from tests.support.tables import ask, play, play_out

pytestmark = [pytest.mark.browser, pytest.mark.once]

SCREENS = [(320, 568), (360, 640), (390, 844), (568, 320), (844, 390), (768, 1024), (1024, 768), (1366, 660)]
OVERFLOW = "(({ scrollWidth, scrollHeight }) => [scrollWidth, scrollHeight])(document.documentElement)"


@pytest.mark.parametrize("seats", [2, 3, 4, 5])
def test_a_late_table_with_the_memory_aid_and_a_plan_fits_every_screen(phone, api, seats):
    ann, game = late_game(api, seats)
    ann.set_plan(game, **ann.get_suggested_plan(game, length=6))
    ann.mark_seen(game)
    table = phone(ann, game)
    table.tap("Game menu")
    table.switch("Memory aid").click()
    table.tap("Close")
    expect(table.page.locator(".stage .part").first).to_be_visible()
    expect(table.page.locator(".known").first).to_be_visible()

    sizes, too_small, faces = [], [], {}
    for width, height in SCREENS:
        table.page.set_viewport_size({"width": width, "height": height})
        table.settle()
        sizes.append(tuple(table.page.evaluate(OVERFLOW)))
        too_small += [(width, each) for each in table.page.evaluate(TOO_SMALL)]
        faces[width] = table.page.locator(".seat .avatar").first.bounding_box()["width"]
        felt = table.page.locator(".felt").bounding_box()
        assert felt["width"] * felt["height"] > 0.45 * width * height

    assert (sizes, too_small) == (SCREENS, [])
    assert faces[768] > 1.6 * faces[320]
    pictures = table.page.locator(".portrait .avatar img").all()
    assert len({each.get_attribute("src") for each in pictures}) == seats


def test_a_take_and_a_miss_look_different_in_the_recap_the_film_and_after_a_reload(phone, ann, bob, game):
    bob.set_plan(game, moves=[ask(0, "owl")])
    back = phone(bob, game, viewport={"width": 360, "height": 640})
    back.sees("Ann’s turn")
    back.visit("").sees("Play a bot")
    for card in ("fox", "owl", "lion"):
        play(ann, game, ask(1, card))
    wait_for(lambda: bob.get_game(game)["plan"] == [], what="the plan to be dropped")

    back.visit(f"games/{game['id']}").sees("Left out of your plan")
    moves = back.page.locator(".moves li")
    assert [(each.locator(".taken").count(), each.locator(".missed").count()) for each in moves.all()] == [
        (1, 0),
        (1, 0),
        (0, 1),
    ]
    for shown in (moves.last, back.page.get_by_role("heading", name="While you were away"), back.button("Let’s play")):
        expect(shown).to_be_in_viewport()
    back.tap("Watch what happened")
    expect(back.page.locator(".film .taken")).to_be_visible()
    back.tap("Let’s play")
    back.go_to_the_background()
    wait_for(lambda: bob.get_recap(game)["actions"] == [], what="the game to be seen")
    back.page.reload()
    expect(back.page.locator(".stage .missed")).to_be_visible()


def test_resigning_says_what_will_happen_and_then_what_did(phone, ann, game):
    table = phone(ann, game)
    table.tap("Game menu", "Resign")
    table.sees("The game ends, and Bob wins.")
    table.tap("Yes, I’m sure")
    table.sees("You resigned.")
    table.tap("Replay")
    table.sees("Bob wins!")


def test_a_rematch_says_who_is_awaited_and_an_ended_one_leads_to_a_new_game(phone, ann, bob, game):
    bob.resign(game)
    host = phone(ann, game)
    host.tap("Play again")
    host.sees("Invited, and not here yet")
    expect(host.button("Add easy bot")).to_have_count(0)
    play_out([ann, bob], bob.rematch(game))

    host.visit(f"games/{game['id']}").tap("Play again")

    host.sees("Waiting for players")


def test_a_bot_can_be_taken_out_of_a_lobby_and_a_friend_only_after_a_question(phone, ann, bob):
    befriend(ann, bob)
    lobby = ann.create_game(seats=3, bots=["EASY"])
    host = phone(ann, lobby)
    host.tap("Remove")
    expect(host.page.get_by_text("Free seat")).to_have_count(2)

    host.visit("friends").tap("Remove Bob")
    assert ann.list_friends()["items"]
    host.tap("Yes, I’m sure")
    wait_for(lambda: not ann.list_friends()["items"], what="the friendship to end")
