"""Watching a game, and cheering."""

from uuid import UUID

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.history import archiving
from games.models import Hand
from players.social.services import acquaintances
from tests.support.clients import refused
from tests.support.clock import sweep
from tests.support.families import adult, child_of
from tests.support.people import befriend, consent, matched
from tests.support.tables import USUAL, ask, play, play_out, play_turn, start

pytestmark = pytest.mark.usefixtures("clock")


@pytest.fixture
def mum(api):
    return adult(api, "Mum")


@pytest.fixture
def kit(mum):
    return child_of(mum)


@pytest.fixture
def gran(api, ann, bob):
    """A friend of Ann and Bob, who both let friends watch."""
    gran = api.guest("Gran")
    for person in (ann, bob):
        befriend(gran, person)
        assert person.update_me(friends_may_watch=True)["friends_may_watch"]
    return gran


def listed(person, **filters):
    return [each["id"] for each in person.list_watchable(**filters)["items"]]


def cheers(person):
    return [(each["player"]["display_name"], each["emote"]) for each in person.get_home()["unseen_cheers"]]


def test_a_watcher_sees_what_lies_open_and_gets_no_seats_view(ann, bob, gran):
    game = start(ann, bob, deck=USUAL)
    mine = play(ann, game, ask(1, "fox"))

    watched = gran.get_watched_game(game)

    assert watched == {name: mine["game"][name] for name in watched}
    public = {"id", "status", "version", "seats", "caller_seat", "deadline", "pile_count", "result"}
    assert set(watched) == public | {"updated_at", "season_id", "rules"}
    assert gran.list_watched_actions(game, after=game["version"])["items"] == [mine["action"]]
    assert (gran.list_watchable()["items"], listed(ann)) == ([watched], [])
    with refused("NOT_FOUND"):
        gran.get_game(game)
    with refused("STALE_VERSION"):
        gran.list_watched_actions(game, after=99)


ENDS = {
    "one says no": lambda ann, gran: ann.update_me(friends_may_watch=False),
    "a friendship ends": lambda ann, gran: ann.remove_friend(player_id=gran.id),
    "a player blocks": lambda ann, gran: ann.block_player(player_id=gran.id),
    "the watcher blocks": lambda ann, gran: gran.block_player(player_id=ann.id),
    "one turns out young": lambda ann, gran: ann.update_me(birth_year=2025),
}


@pytest.mark.parametrize("end", ENDS)
def test_the_right_to_watch_needs_everyone_at_the_table(ann, bob, gran, end):
    game = start(ann, bob, bots=["EASY"])
    assert listed(gran) == [game["id"]]

    ENDS[end](ann, gran)

    assert listed(gran) == []
    for read in (gran.get_watched_game, gran.list_watched_actions, lambda game: gran.cheer(game, emote="WOW")):
        with refused("NOT_FOUND"):
            read(game)


def test_a_guardian_may_watch_whoever_else_is_there_and_cheers_only_those_who_know_her(api, mum, kit):
    consent(mum, kit, "STRANGERS")
    other = child_of(dad := adult(api, "Dad"), "Lou")
    consent(dad, other, "STRANGERS")
    game = matched(kit, other)
    dad.block_player(child_id=other.id, player_id=mum.id)

    names = {seat["player"]["display_name"] for seat in mum.get_watched_game(game)["seats"]}
    mum.cheer(game, emote="LOVE")

    assert names == {"Kit", other.get_me()["made_up_name"]}
    assert (cheers(kit), cheers(other)) == ([("Mum", "LOVE")], [])


def test_friends_watch_a_child_only_with_a_guardians_consent(api, mum, kit, ann, gran):
    start(gran, kit)
    game = start(kit, ann)
    for minor in (kit, api.guest("Young", birth_year=2025)):
        with refused("FORBIDDEN"):
            minor.update_me(friends_may_watch=True)
    assert listed(gran) == []

    mum.update_child(child_id=kit.id, friends_may_watch=True)

    assert listed(gran) == [game["id"]]
    assert "WATCHERS" in [each["kind"] for each in mum.list_child_consents(child_id=kit.id)["items"]]


def test_a_cheer_comes_as_an_update_and_waits_until_the_game_is_seen_unless_it_is_muted(ann, bob, gran):
    game = start(ann, bob)
    bob.set_muted(game, muted=True)
    cursor = ann.get_updates()["cursor"]

    said = gran.cheer(game, emote="WOW")

    assert [each["cheer"] for each in ann.get_updates(after=cursor)["items"] if each["cheer"]] == [said]
    assert (cheers(ann), cheers(bob), ann.get_game(game)["version"]) == ([("Gran", "WOW")], [], game["version"])
    ann.mark_seen(game)
    assert cheers(ann) == []


def test_a_game_can_be_watched_days_after_its_end_and_after_it_is_packed(clock, settings, ann, bob, gran):
    settings.ARCHIVE_AFTER_DAYS = 30
    game = play_out([ann, bob], start(ann, bob))
    log = gran.list_watched_actions(game)["items"]
    clock.jump(days=6)
    assert (listed(gran), listed(gran, ended=True)) == ([], [game["id"]])
    gran.cheer(game, emote="GOOD_GAME")
    assert cheers(ann) == [("Gran", "GOOD_GAME")]

    clock.jump(days=400)
    assert archiving.pack_due(now=clock.now)

    assert (listed(gran, ended=True), gran.get_watched_game(game)["result"]) == ([], game["result"])
    assert gran.list_watched_actions(game)["items"] == log


def test_a_guardian_who_asks_is_told_once_of_each_end_that_comes_later(clock, mum, kit, bob):
    def ends():
        sweep()
        return [each["game_id"] for each in mum.list_notifications()["items"] if each["kind"] == "CHILD_GAME_OVER"]

    sis = child_of(mum, "Sis")
    bob.resign(start(kit, bob))
    clock.jump(seconds=1)
    for child in (kit, sis):
        assert mum.set_child_alerts(child_id=child.id, game_ends=True)["tell_me_of_game_ends"]
    kit.resign(start(kit, mum))
    kit.leave_game(kit.create_game(seats=2))
    game = sis.resign(start(kit, sis))
    assert ends() == [game["id"]]

    mum.set_child_alerts(child_id=kit.id, game_ends=False)
    bob.resign(start(kit, bob))
    assert ends() == [game["id"]]


@pytest.mark.once
def test_watching_reads_no_card_of_any_hand_or_deck(ann, bob, gran):
    game = start(ann, bob)
    Hand.objects.update(plan="not a plan")

    with CaptureQueriesContext(connection) as queries:
        gran.get_watched_game(game), gran.list_watched_actions(game), gran.list_watchable()

    read = " ".join(each["sql"] or "" for each in queries)
    assert read.count('"games_hand"."cards"') == read.count('array_length("games_hand"."cards")') == 3
    assert "games_deck" not in read and '"plan"' not in read


def test_a_hundred_watchers_add_no_statement_to_a_move(api, ann, bob, gran):
    def statements(card):
        version = ann.get_game(game)["version"]
        with CaptureQueriesContext(connection) as queries:
            ann.make_move(game, move=ask(1, card), expected_version=version)
        return len(queries)

    game = start(ann, bob, deck=USUAL)
    alone = statements("fox")
    for number in range(100):
        watcher = api.guest(f"Watcher {number}")
        acquaintances.introduce(UUID(watcher.id), [UUID(ann.id), UUID(bob.id)])
        watcher.get_watched_game(game)

    assert statements("owl") == alone


@pytest.mark.parametrize("ended", [False, True])
def test_a_strangers_reaction_or_nudge_reaches_no_child_once_the_consent_is_withdrawn(clock, mum, kit, bob, ended):
    consent(mum, kit, "STRANGERS")
    game = matched(kit, bob)
    play_turn(bob, game)
    if ended:
        bob.resign(game)
        clock.jump(days=200)
    consent(mum, kit, "STRANGERS", False)

    bob.react(game, emote="WOW")
    if not ended:
        bob.nudge(game)

    assert kit.list_reactions(game)["items"] == []
    assert "NUDGED" not in [each["kind"] for each in kit.list_notifications()["items"]]
