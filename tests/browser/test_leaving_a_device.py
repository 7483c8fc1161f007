"""Each way in which a profile leaves a browser, and what the next person finds there."""

from contextlib import suppress
from types import SimpleNamespace

import pytest
from playwright.sync_api import expect

from tests.browser.leftovers import leftovers, lose_storage, tokens_in_cookies
from tests.browser.phones import Phone, profile_of
from tests.browser.test_installing import SHOW_AN_ALERT, installed
from tests.support.clients import Person
from tests.support.families import adult_at, child_of
from tests.support.groups import group_of, pupils_of, running_game, season_of
from tests.support.services import wait_for
from tests.support.tables import USUAL, start

pytestmark = [pytest.mark.browser, pytest.mark.once]

SURE = "Yes, I’m sure"
NAME = "Zenobia"


def works(api, token):
    return Person("rest", api.transport, token).send("GET", "/api/v1/me").status_code == 200


def second_tab(first, place=""):
    return Phone(first.page.context.new_page()).visit(place)


def settle_in(phone, player, game):
    """Have a player leave all that they can on a tablet: a plan, preferences, a draft, an alert and a second tab."""
    tablet = installed(phone(player, permissions=["notifications"]))
    tablet.visit(f"games/{game['id']}").tap("Game menu")
    tablet.switch("Memory aid").click()
    tablet.tap("Close")
    other = second_tab(tablet, f"games/{game['id']}")
    expect(other.page.locator("main.table")).to_be_visible()
    if not player.get_me()["pupil_of"]:
        tablet.tap("Play my next turns")
        tablet.until("JSON.stringify(localStorage).includes('plans')")
        tablet.visit("together").tap(f"Add {NAME}")
    hand = [card.upper() for card in player.get_game(game)["hand"]]
    cards = [f'\\"{card}\\"' for card in hand]  # As they are in JSON within JSON.
    marks = [player.id, NAME, player.token, game["id"], game["commitment"], "memoryAid", "Your cards", *cards]

    def is_everywhere():
        # Chromium forgets an alert if a tab asks for the list while it is on its way, so it may be shown again.
        tablet.page.evaluate(SHOW_AN_ALERT, {"player_id": player.id, "game_id": game["id"]})
        found = leftovers(marks, tablet, other)
        return {("localStorage", cards[0]), ("page", "Your cards"), ("alerts", player.id)} <= found

    wait_for(is_everywhere)
    wait_for(lambda: tokens_in_cookies(tablet) == (set() if player.get_me()["pupil_of"] else {player.token}))
    return SimpleNamespace(player=player, tablet=tablet, other=other, marks=marks)


def assert_nothing_is_left(here):
    with suppress(AssertionError):
        wait_for(lambda: not leftovers(here.marks, here.tablet, here.other), seconds=30)
    assert leftovers(here.marks, here.tablet, here.other) == set()


def sign_out(here, api, mum):
    here.tablet.visit("settings").tap("Sign out")
    here.tablet.sees(f"This signs out {NAME} on this device.")
    here.tablet.tap(SURE)


def sign_out_with_no_network(here, api, mum):
    here.tablet.page.context.set_offline(True)
    sign_out(here, api, mum)
    here.tablet.page.reload()
    here.tablet.sees("Play now")
    in_the_cookie = {("server's cookies", here.player.token), ("server's cookies", here.player.id)}
    assert leftovers(here.marks, here.tablet) == {("localStorage", here.player.token), *in_the_cookie}
    assert works(api, here.player.token)
    here.tablet.page.context.set_offline(False)


def sign_out_from_elsewhere(here, api, mum):
    here.player.sign_out()
    here.tablet.sees("a grown-up can sign it in again")


def delete(here, api, mum):
    mum.delete_child(child_id=here.player.id)
    here.tablet.sees("A child’s profile that was here has been deleted.")


def merge_elsewhere(here, api, mum):
    phone = api.signed_in(api.pair_device(code=here.player.create_my_pairing_code()["code"]))
    phone.pair_device(code=mum.create_my_pairing_code()["code"])
    here.tablet.sees("their games have moved there")


def merge_here(here, api, mum):
    here.tablet.visit("pair").tap("Yes, it is the same person")
    here.tablet.type("Pairing code", mum.create_my_pairing_code()["code"])
    here.tablet.tap("Pair this device")
    expect(here.other.page.locator(".me")).to_contain_text("Mum")
    here.marks = [here.player.id, NAME, here.player.token]  # The games are now Mum's.


def scan_the_next_card(here, api, mum):
    here.tablet.page.goto(f"/?card#/card/{here.next_card}")
    here.tablet.sees("Hello, Ben!")
    here.marks += [here.player.card, here.next_card]


WAYS = [
    (sign_out, "adult"),
    pytest.param(sign_out_with_no_network, "adult", marks=pytest.mark.main_story),
    (sign_out_from_elsewhere, "child"),
    (delete, "child"),
    (merge_elsewhere, "guest"),
    (merge_here, "guest"),
    (scan_the_next_card, "pupil"),
]


@pytest.mark.parametrize(("leave", "kind"), WAYS)
def test_a_player_who_leaves_is_found_nowhere_in_storage_on_the_page_or_in_a_second_tab(phone, api, mum, leave, kind):
    ben = None
    if kind == "pupil":
        player, ada = pupils_of(mum, group := group_of(mum), NAME, "Ada")
        (ben,) = pupils_of(mum, group_of(mum), "Ben")  # A classmate would rightly see her table.
        season_of(mum, group, player, ada)
        game = player.get_game(running_game(player))
    else:
        make = {
            "adult": lambda: adult_at(api, NAME),
            "child": lambda: child_of(mum, NAME),
            "guest": lambda: api.guest(NAME),
        }
        player = make[kind]()
        game = start(mum if kind == "child" else api.guest("Bob"), player, deck=USUAL)
    here = settle_in(phone, player, game)
    here.next_card = ben and ben.card

    leave(here, api, mum)

    assert_nothing_is_left(here)
    assert not works(api, player.token)
    here.other.page.close()
    lose_storage(here.tablet).visit("")
    expect(here.tablet.page.locator(".me" if leave is merge_here else ".welcome")).to_be_visible()
    assert leftovers(here.marks, here.tablet) == set()


def test_the_search_finds_a_leftover_wherever_it_is_planted(phone):
    tablet = installed(phone(permissions=["notifications"]))
    assert leftovers([NAME], tablet) == set()

    tablet.page.evaluate(SHOW_AN_ALERT, {"name": NAME})
    tablet.page.evaluate(
        """async (name) => {
          localStorage["ohno.plans"] = sessionStorage.plans = document.getElementById("spoken").textContent = name;
          document.cookie = `who=${name}`;
          history.replaceState({ name }, "");
          await (await caches.open("more")).put("/me", new Response(name));
          await new Promise((resolve) => (indexedDB.open("more").onsuccess = resolve));
        }""",
        NAME,
    )

    places = {"localStorage", "sessionStorage", "databases", "caches", "cookies", "address", "page", "alerts"}
    assert {place for place, _ in leftovers([NAME], tablet)} == {*places, "server's cookies"}


def test_a_child_who_was_deleted_while_the_tablet_was_off_is_gone_when_someone_else_opens_it(phone, ann, mum):
    child = child_of(mum, NAME)
    game = start(mum, child, deck=USUAL)
    tablet = phone(child, game, beside=[ann])
    tablet.until(f"localStorage['ohno.profile.{child.id}.copy']?.includes('hand')")
    tablet.page.goto("/healthz")
    tablet.page.evaluate("(stored) => (localStorage['ohno.profiles'] = JSON.stringify(stored))", profile_of(ann, child))
    mum.delete_child(child_id=child.id)

    tablet.visit("profiles").sees("Ann")

    wait_for(lambda: not leftovers([child.id, NAME, child.token, game["id"]], tablet), what="the child to go")


@pytest.mark.parametrize("with_children", [True, False])
def test_signing_out_names_who_leaves_and_asks_about_the_children(phone, api, mum, kit, ann, with_children):
    tablet = phone(mum, beside=[kit, ann]).visit("settings")
    tablet.tap("Sign out")
    tablet.switch("Sign the children out too").set_checked(with_children)
    tablet.sees("This signs out Mum, Kit on this device." if with_children else "This signs out Mum on this device.")
    tablet.sees("Still signed in here: Ann." if with_children else "Still signed in here: Kit, Ann.")
    assert tablet.serious_faults() == []

    tablet.tap(SURE)

    wait_for(lambda: [works(api, each.token) for each in (mum, kit, ann)] == [False, not with_children, True])
    expect(tablet.page.locator(".tile")).to_have_text(["Ann"] if with_children else ["Kit", "Ann"])


def test_a_guest_is_told_that_the_games_are_lost_only_if_no_other_device_has_them(phone, api, ann):
    settings = phone(ann).visit("settings")
    settings.tap("Sign out")
    settings.sees("Ann is a guest, and is on no other device. Their games will be lost for good.")
    settings.tap("No, go back")

    api.pair_device(code=ann.create_my_pairing_code()["code"])

    settings.tap("Sign out")
    settings.sees("Ann is a guest, and is still signed in on another device.")
