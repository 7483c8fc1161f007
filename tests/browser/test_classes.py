"""A class: from a pasted list to a podium, on the teacher's projector and a shared tablet."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.test_installing import installed
from tests.support.clients import Person, Refused
from tests.support.groups import group_of, move_once, pupils_of, running_game, season_of
from tests.support.services import wait_for

pytestmark = [pytest.mark.browser, pytest.mark.once]

SURE = "Yes, I’m sure"
PROJECTOR = {"viewport": {"width": 1280, "height": 720}, "is_mobile": False, "has_touch": False}
FIRST = "Ada Ben Cleo Dev Ella Finn Gia Hugo Isla Jon Kira Leo Mia".split()  # noqa: SIM905
NAMES = [f"{first}\t{last}" for last in ("Lee", "Müller") for first in FIRST] + ["Sam\tFox"] * 2
REGISTER = "First name\tLast name\r\n\r\n" + "\r\n".join(NAMES)
COUNT_TAPS = "window.taps = 0; addEventListener('pointerdown', () => (taps += 1), true)"
# In place of the browser's push service, which is out of reach.
SUBSCRIBED = "PushManager.prototype.getSubscription = async () => ({ unsubscribe: () => (window.dropped = true) }); 0"
EVERYTHING_HELD = "JSON.stringify([localStorage, sessionStorage, location.href, document.documentElement.outerHTML])"


@pytest.mark.main_story
def test_a_teacher_goes_from_nothing_to_28_children_playing_in_under_ten_taps(phone, api, email):
    teacher = phone(**PROJECTOR)
    teacher.page.evaluate(f"{COUNT_TAPS}; window.print = () => (window.printed = true); 0")
    teacher.tap("Run a class or a league")
    teacher.page.get_by_label("Email address").click()
    teacher.page.keyboard.insert_text(email)
    teacher.tap("Mail me a code")
    expect(teacher.page.get_by_label("The code")).to_be_focused()
    teacher.page.keyboard.insert_text(api.get_sandbox_email_code(email=email)["code"])
    teacher.tap("Sign in", "A class")
    teacher.type("Paste or type the class list", REGISTER)
    for words in ("28 names found", "More than one has this name"):
        teacher.sees(words)
    assert Person("rest", api.transport, teacher.token).list_groups()["items"][0]["pupil_count"] == 0
    teacher.tap("Add 28 pupils", "Print")
    codes = [each.replace(" ", "") for each in teacher.page.locator(".login-card code").all_inner_texts()]
    assert teacher.page.evaluate("printed") and len(set(codes)) == 28
    assert len(re.findall(rb"/Type /Page\b", teacher.page.pdf(format="A4"))) == 4

    child, asked = phone(), []
    child.page.context.on("request", lambda request: asked.append(f"{request.url} {request.headers}"))
    child.page.goto("/delete-account")  # So that the card loads the app afresh, as a camera does.
    child.visit(f"card/{codes[0]}").sees("Hello, Ada Lee!")
    teacher.tap("Start a season", "Deal the first round")

    expect(child.page.get_by_role("group", name="Your cards")).to_be_visible()
    expect(teacher.page.locator(".sitter")).to_have_count(28)
    assert teacher.page.evaluate("taps") < 10
    assert teacher.page.evaluate("document.documentElement.scrollHeight") <= PROJECTOR["viewport"]["height"]
    assert asked and [each for each in asked if codes[0] in each] == []


def test_the_projector_follows_the_tables_and_each_round_opens_by_itself(phone, mum):
    ada, ben, cleo, _ = pupils = pupils_of(mum, group := group_of(mum), "Ada", "Ben", "Cleo", "Dev")
    season = season_of(mum, group, *pupils, turn_seconds=60)
    first = running_game(ada)
    elsewhere = next(each for each in (ben, cleo) if running_game(each)["id"] != first["id"])
    board, child = phone(mum, **PROJECTOR).visit(f"seasons/{season['id']}/tables"), phone(ada)
    expect(child.page).to_have_url(re.compile(first["id"]))
    board.sees("Tables finished: 0 of 2")

    move_once(*(each for each in pupils if running_game(each)["id"] != first["id"]))
    elsewhere.resign(running_game(elsewhere))
    board.sees("Tables finished: 1 of 2")
    expect(board.page.locator(".standing").first.get_by_role("img", name="3 stars")).to_be_visible()
    for each in (board, child):
        each.page.evaluate("const now = performance.now.bind(performance); performance.now = () => now() + 25000; 0")
    expect(board.page.locator(".board-table.slow")).to_contain_text(re.compile("Ada.*No move for"))

    board.tap("End the round", SURE)
    board.sees("Round 2 of 2")
    expect(child.page).to_have_url(re.compile(running_game(ada)["id"]))
    board.tap("End the round", SURE)
    board.sees("The season is over!")
    board.tap("Another season")
    board.sees("Round 1 of 2")
    assert mum.list_games()["items"] == []


def test_a_shared_tablet_changes_pupil_by_card_and_keeps_nothing_of_the_last(phone, api, mum):
    ada, ben, cleo = pupils_of(mum, group := group_of(mum), "Adalind", "Ben", "Cleo")
    tablet = installed(phone()).visit(f"card/{ada.card}")
    tablet.sees("Hello, Adalind!")
    for hidden in ("Friends", "New game", "Join", "Sign in", "Play together here"):
        expect(tablet.button(hidden)).to_have_count(0)
    tablet.tap("Play a bot")
    expect(tablet.page.locator("main.table")).to_be_visible()
    token, game_id = tablet.token, tablet.game_id
    tablet.until(f"localStorage['ohno.profile.{ada.id}.copy']?.includes('{game_id}')")
    tablet.page.evaluate(SUBSCRIBED)

    tablet.visit(f"card/{ben.card}").sees("Hello, Ben!")

    tablet.until("window.dropped")
    held = tablet.page.evaluate(EVERYTHING_HELD)
    assert [each for each in (ada.id, "Adalind", token, game_id, ada.card, ben.card) if each in held] == []
    wait_for(lambda: Person("rest", api.transport, token).send("GET", "/api/v1/me").status_code == 401)

    tablet.tap("Next pupil")
    tablet.type("The code", "WRONG" * 4)
    tablet.tap("Use this card")
    tablet.sees("That card does not work.")
    assert ben.id not in tablet.page.evaluate(EVERYTHING_HELD)
    tablet.type("The code", " ".join(re.findall("....", cleo.card.lower())))
    tablet.tap("Use this card")
    tablet.sees("Hello, Cleo!")

    teacher = phone(mum).visit(f"groups/{group['id']}/members")
    teacher.tap("Manage Cleo", "Replace their card", SURE)
    expect(teacher.page.locator(".login-card")).to_contain_text(["Cleo"])
    tablet.sees("Ask a grown-up")
    with pytest.raises(Refused):
        api.pair_device(code=cleo.card)


def test_a_card_is_used_on_someones_own_device_only_when_they_say_so(phone, mum):
    (ada,) = pupils_of(mum, group_of(mum), "Ada")
    own = phone(mum).visit(f"card/{ada.card}")
    own.sees("Mum stays on this device too.")
    assert own.token == mum.token and ada.card not in own.page.url

    own.tap("Use this card")

    own.sees("Hello, Ada!")
    own.visit(f"?as={mum.id}").sees("Grown-ups only")
