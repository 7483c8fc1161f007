"""A group's own pages: entering a child, being asked for a name, long lists, and the cards of new pupils."""

import re

import pytest
from playwright.sync_api import expect

from ohno_service.web.app import FOLDER
from tests.browser.test_families import sign_in
from tests.support.groups import group_of, members, pupils_of

pytestmark = pytest.mark.once


@pytest.fixture
def unnamed(api, email):
    """An adult whose account was made by signing in, with no guest before it."""
    address = {"email": email}
    api.start_email_login(**address)
    return api.signed_in(api.confirm_email_login(**address, **api.get_sandbox_email_code(**address)))


@pytest.mark.browser
def test_an_organiser_enters_her_own_child_and_has_nothing_to_approve(phone, mum, kit):
    organiser = phone(mum).visit(f"groups/{group_of(mum)['id']}")

    organiser.tap("Enter my children", "Enter Kit")

    expect(organiser.page.locator(".person", has_text="Kit")).to_contain_text("In the group")
    expect(organiser.button("Ask to join")).to_have_count(0)
    organiser.tap("Go to the group")
    expect(organiser.page.get_by_role("img", name="2 members")).to_be_visible()
    expect(organiser.button("Let Kit in")).to_have_count(0)


@pytest.mark.browser
def test_an_adult_who_signs_in_from_a_groups_link_gives_a_name_before_asking_to_join(phone, api, mum, email):
    group = group_of(mum)
    uncle = phone().visit(f"join-group/{group['join_code']}")
    uncle.tap("Sign in")
    sign_in(uncle, api, f"uncle.{email}")
    uncle.sees("What do your family and friends call you?")
    uncle.slow_down()

    uncle.type("Your name", "Uncle Joe")
    uncle.double_tap(uncle.button("Continue"))
    uncle.tap("Ask to join")

    uncle.sees("Waiting to be let in")
    assert members(mum, group)["Uncle Joe"] == ("MEMBER", "ASKED")


@pytest.mark.browser
def test_a_name_is_asked_for_wherever_others_could_be_met_until_there_is_an_answer(phone, ann, unnamed):
    name, code = unnamed.get_me()["display_name"], ann.create_game(seats=2)["invite_code"]
    mine = phone(unnamed)
    for place in (f"join/{code}", "new", "friends", "family", "together", f"groups/{group_of(unnamed)['id']}"):
        mine.visit("").sees("Play a bot")
        mine.visit(place).sees("What do your family and friends call you?")

    mine.tap(f"Call me {name}")

    mine.sees("Invite people")
    mine.launch_at("friends").sees("Add a friend")
    assert unnamed.get_me()["display_name"] == name


@pytest.mark.browser
def test_a_guest_who_took_a_suggested_name_is_not_asked_again(phone, api):
    guest = api.guest("Daring Otter")

    phone(guest).visit("friends").sees("Add a friend")

    assert guest.get_me()["name_is_made_up"]


@pytest.mark.browser
@pytest.mark.full
def test_an_organiser_of_195_members_sees_them_all_and_all_ten_requests(phone, api, mum):
    group = group_of(mum)

    def ask(numbers):
        for number in numbers:
            api.guest(f"Asker {number}").join_group(code=group["join_code"])

    # The list is in order of time, so both members and requests lie beyond its first page.
    ask(range(8))
    mum.add_pupils(group_id=group["id"], names=[f"Pupil {number}" for number in range(194)])
    ask(range(8, 10))

    organiser = phone(mum).visit(f"groups/{group['id']}")

    expect(organiser.button(re.compile(r"Let Asker \d in"))).to_have_count(10)
    expect(organiser.page.locator(".crowd .avatar")).to_have_count(195)
    organiser.tap("Members and settings")
    expect(organiser.page.locator(".person")).to_have_count(195)


def test_every_list_that_the_app_asks_for_is_read_to_its_end_unless_only_its_start_is_wanted():
    schema = (FOLDER.parents[3] / "docs/schema.graphql").read_text()
    lists = "|".join(re.findall(r"^  (\w+)\(\n(?:    .*\n|\n)+  \): \w+Connection!", schema, re.MULTILINE))
    source = "".join(path.read_text() for path in FOLDER.rglob("*.js") if path.parent.name != "vendor")
    asked = re.findall(rf"\b({lists})(\([^)]*\))? \{{ (?:nodes|pageInfo)", source)

    first_pages = {name for name, arguments in asked if f"after: ${name}After" not in arguments}

    assert len(asked) > 20
    assert first_pages == {"games", "groupSeasons", "headToHead", "notifications", "watchable"}


@pytest.mark.browser
def test_after_adding_two_pupils_only_their_cards_are_offered_with_a_way_to_all(phone, mum):
    pupils_of(mum, group := group_of(mum), "Ada", "Ben", "Cleo")
    teacher = phone(mum).visit(f"groups/{group['id']}/pupils")
    cards = teacher.page.locator(".login-card b")

    teacher.type("Paste or type the class list", "Dev\nAda")
    teacher.tap("Add 2 pupils")

    expect(cards).to_have_text(["Dev", "Ada 2"])
    teacher.page.reload()
    expect(cards).to_have_text(["Dev", "Ada 2"])
    teacher.tap("Show all 5 cards")
    expect(cards).to_have_text(["Ada", "Ben", "Cleo", "Dev", "Ada 2"])
