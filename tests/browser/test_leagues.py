"""A family league, from its link to its podium, and the stickers that games earn."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.clients import Person
from tests.support.families import adult_at, child_of
from tests.support.groups import group_of, let_in, members, move_once, read, running_game, season_of
from tests.support.services import wait_for
from tests.support.tables import ask, deck, play, start

pytestmark = [pytest.mark.browser, pytest.mark.once]

SURE = "Yes, I’m sure"


@pytest.mark.main_story
def test_a_league_runs_from_one_link_to_a_podium_and_another_season(phone, api, mum):
    kit = child_of(aunt := adult_at(api, "Aunt"))
    organiser = phone(mum)
    organiser.tap("Groups")
    organiser.type("Its name", "<b>Cousins</b>")
    organiser.tap("A family league")
    link = organiser.page.get_by_label("Invite link", exact=True).input_value()

    gran, guardian = phone(), phone(aunt)
    gran.page.goto(link)
    gran.type("Your name", "Gran")
    gran.tap("Continue", "Ask to join")
    gran.sees("Waiting to be let in")
    guardian.page.goto(link)
    for words in ("<b>Cousins</b>", "Mum", "It has 0 children."):
        guardian.sees(words)
    guardian.tap("Enter Kit", "Go to the group")
    organiser.tap("Let Gran in", "Let Kit in")
    expect(organiser.page.get_by_role("img", name="3 members")).to_be_visible()
    gran.sees("No season yet")
    expect(gran.visit("inbox").page.locator(".entry:not(.urgent)")).to_contain_text(["Welcome to the group"])

    gran.visit("")
    organiser.tap("Start a season")
    organiser.type("Rounds", "1")
    organiser.tap("Deal the first round")
    expect(gran.page.get_by_role("img", name="A season’s game")).to_be_visible()
    guardian.sees("Round 1 of 1")
    move_once(mum, kit, Person("rest", mum.transport, gran.token))
    kit.resign(game := running_game(kit)), mum.resign(game)

    expect(guardian.page.locator(".place-1")).to_contain_text("Gran")
    expect(guardian.page.locator(".standing").first.get_by_role("img", name="3 stars")).to_be_visible()
    gran.tap("Inbox", "The season is over")
    gran.sees("The season is over!")
    organiser.double_tap(organiser.button("Another season"))
    gran.sees("Round 1 of 1")
    gran.page.locator(".game-row", has_text="Gran").click()
    expect(gran.page.locator(".place-1")).to_contain_text("Gran")
    (group,) = mum.list_groups()["items"]
    assert len(mum.list_group_seasons(group_id=group["id"])["items"]) == 2
    assert group["join_code"] in link.partition("#")[2]


def test_an_organiser_changes_the_season_the_members_and_the_group(phone, api, mum, kit, ann, bob):
    group = let_in(mum, group_of(mum, dad := adult_at(api, "Dad"), ann, bob), kit, by=mum)
    season = season_of(mum, group, ann, bob, rounds=3)
    organiser, member = phone(mum), phone(ann)
    organiser.page.goto(f"/groups/{group['id']}")

    organiser.tap("Who plays")
    organiser.switch("Kit").click()
    organiser.tap("Close", "End the round", SURE)
    organiser.sees("Round 2 of 3")
    member.visit(f"groups/{group['id']}").tap("Go to my table")
    expect(member.page.locator("main.table")).to_contain_text("Kit")
    organiser.tap("Cancel the season", SURE)
    member.sees("The season was called off.")
    assert read(mum, season)["status"] == "CANCELLED"

    organiser.tap("Members and settings", "Manage Dad")
    organiser.switch("Organiser").click()
    organiser.tap("Close", "Manage Bob", "Remove Bob", SURE, "Take Kit out", SURE, "Make a new link", SURE)
    organiser.type("The group’s name", "Foxes")
    organiser.tap("Save")
    organiser.sees("Saved.")
    member.tap("See the stars", "Go to the group", "Members", "Leave the group", SURE)
    expect(organiser.button("Manage Ann")).to_have_count(0)
    assert members(mum, group) == {"Mum": ("ORGANISER", "JOINED"), "Dad": ("ORGANISER", "JOINED")}
    now = dad.get_group(group_id=group["id"])
    assert now["name"] == "Foxes" and now["join_code"] != group["join_code"]

    organiser.tap("Delete the group", SURE)
    wait_for(lambda: dad.list_groups()["items"] == [], what="the group to go")
    member.visit("join").type("Invite code", now["join_code"].lower())
    member.tap("Take a seat")
    expect(member.page.locator(".problem")).to_contain_text("not a group’s code")


def test_a_result_shows_the_stickers_that_it_earned_and_the_album_keeps_them(phone, ann, bob):
    game = start(ann, bob, deck=deck("fox fox fox bear bear owl owl", "fox lion lion lion bear owl zebra"))
    play(ann, game, ask(1, "fox"))
    ann.mark_seen(game)
    table = phone(ann, game)
    expect(table.ready).to_be_visible()

    bob.resign(game)

    earned = table.page.locator(".sticker.earned")
    expect(earned).to_contain_text(["Set of foxes", "First game", "First win"])
    table.tap("See my stickers")
    table.sees(re.compile(r"You have 3 of \d+"))
    expect(table.page.locator(".sticker", has_text="Set of owls")).to_contain_text("not yet")
