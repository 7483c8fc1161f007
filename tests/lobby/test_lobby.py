"""Making, joining, starting, leaving and listing games."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.lobby import seating
from tests.support.clients import refused
from tests.support.tables import USUAL, actions, kinds, start


def names(game):
    return [seat["player"]["display_name"] if seat["player"] else seat["bot"] for seat in game["seats"]]


def test_a_game_waits_for_its_players_and_is_dealt_when_full(ann, bob):
    game = ann.create_game(seats=2)
    assert (game["status"], game["turn_seconds"], game["hand"], game["commitment"]) == ("WAITING", 86400, [], None)

    dealt = bob.join_game(invite_code=game["invite_code"])

    assert (dealt["status"], dealt["invite_code"], dealt["pile_count"], len(dealt["hand"])) == ("ACTIVE", None, 38, 7)
    log = actions(ann, game)
    assert [(action["seat"], action["events"][0]["kind"]) for action in log] == [
        (None, "JOINED"),
        (None, "JOINED"),
        (None, "DEALT"),
    ]
    assert [action["events"][0]["player_id"] for action in log[:2]] == [ann.id, bob.id]
    assert bob.join_game(invite_code=game["invite_code"]) == dealt


def test_seats_go_by_age_then_unknown_ages_then_bots_and_no_year_is_shown(api):
    people = [api.guest(name, birth_year=year) for name, year in [("Kid", 2020), ("Who", None), ("Gran", 1951)]]
    twin = api.guest("Twin", birth_year=2020)

    game = start(*people, twin, bots=["EASY"])

    assert names(game) == ["Gran", "Kid", "Twin", "Who", "EASY"]
    assert "birth" not in str([game, actions(twin, game)])


def test_the_host_may_deal_early_and_choose_the_order(ann, bob, cat):
    game = ann.create_game(seats=5)
    with refused("INVALID_INPUT", "two players"):
        ann.start_game(game)
    bob.join_game(invite_code=game["invite_code"])

    with refused("FORBIDDEN"):
        bob.start_game(game)
    with refused("INVALID_INPUT", "each person"):
        ann.start_game(game, order=[bob.id, bob.id])
    dealt = ann.start_game(game, order=[bob.id, ann.id])

    assert (names(dealt), dealt["seat_count"], len(dealt["hand"])) == (["Bob", "Ann"], 2, 7)
    assert ann.start_game(game, order=[bob.id, ann.id]) == dealt
    with refused("GAME_FULL"):
        cat.join_game(invite_code=game["invite_code"])


def test_without_auto_start_a_full_table_waits_for_the_host(ann, bob, cat):
    game = ann.create_game(seats=2, auto_start=False)

    assert bob.join_game(invite_code=game["invite_code"])["status"] == "WAITING"
    with refused("GAME_FULL"):
        cat.join_game(invite_code=game["invite_code"])
    assert ann.start_game(game)["status"] == "ACTIVE"
    with refused("GAME_NOT_ACTIVE", "resign"):
        bob.leave_game(game)


def test_a_guest_who_leaves_frees_the_seat_and_a_host_who_leaves_cancels(ann, bob, cat):
    game = ann.create_game(seats=4)
    for person in (bob, cat):
        person.join_game(invite_code=game["invite_code"])

    left = bob.leave_game(game)
    assert (left["my_seat"], left["invite_code"], names(left)) == (None, None, ["Ann", "Cat"])
    with refused("NOT_FOUND"):
        bob.get_game(game)

    assert ann.leave_game(game)["status"] == cat.get_game(game)["status"] == "CANCELLED"
    assert (kinds(ann), kinds(cat)) == ([], ["GAME_OVER"])
    with refused("GAME_NOT_ACTIVE"):
        bob.join_game(invite_code=game["invite_code"])
    with refused("NOT_FOUND", "never dealt"):
        cat.get_record(game)


@pytest.mark.parametrize("typed", ["10ab-cdef", " lO ab cd ef ", "Ioab\u2014cdef", "\ufeff１０ＡＢ\u2212CDEF\n"])
def test_an_invite_code_is_read_as_people_type_it(ann, bob, monkeypatch, typed):
    monkeypatch.setattr(seating, "new_invite_code", lambda: "10ABCDEF")
    game = ann.create_game(seats=3)

    assert bob.join_game(invite_code=typed)["id"] == game["id"]


def test_creating_twice_with_one_key_makes_one_game(ann, bob):
    game = ann.create_game(seats=3, idempotency_key="k")

    assert ann.create_game(seats=3, idempotency_key="k") == game
    assert bob.create_game(seats=3, idempotency_key="k")["id"] != game["id"]
    with refused("IDEMPOTENCY_KEY_REUSED"):
        ann.create_game(seats=2, idempotency_key="k")


def test_a_deck_can_be_chosen_only_in_the_sandbox(ann, settings):
    with refused("INVALID_INPUT", "52 cards"):
        ann.create_game(seats=2, deck=["FOX"] * 52)
    settings.SANDBOX = False
    with refused("INVALID_INPUT", "sandbox"):
        ann.create_game(seats=2, tie_break_deck=USUAL)


def test_games_are_listed_most_urgent_first_and_can_be_filtered(ann, bob, clock):
    older, newer = ann.resign(start(ann, bob)), start(ann, bob)
    clock.run(seconds=1)
    ann.resign(newer)
    waiting, theirs = ann.create_game(seats=2), start(bob, ann, turn_seconds=60)
    no_clock, later, sooner = (start(ann, bob, turn_seconds=seconds) for seconds in (None, 7200, 3600))

    def listed(**filters):
        found, cursor = [], None
        while True:
            page = ann.list_games(limit=2, cursor=cursor, **filters)
            found, cursor = found + [game["id"] for game in page["items"]], page["next"]
            if cursor is None:
                return found

    order = [game["id"] for game in (sooner, later, no_clock, theirs, waiting, newer, older)]
    assert listed() == order
    assert (listed(my_turn=True), listed(my_turn=False)) == (order[:3], order[3:])
    assert (listed(status="ACTIVE"), listed(status="FINISHED")) == (order[:4], order[5:])


def test_a_player_has_at_most_200_unfinished_games_and_can_reach_them_all(ann, bob):
    ann = ann.using("rest")
    made = {ann.create_game(seats=2)["id"] for _ in range(200)}
    ann = ann.using(bob.style)

    with refused("TOO_MANY_GAMES"):
        ann.create_game(seats=2)
    with refused("TOO_MANY_GAMES"):
        ann.join_game(invite_code=bob.create_game(seats=2)["invite_code"])
    assert {game["id"] for game in ann.list_games(limit=200)["items"]} == made
    ann.leave_game(made.pop())
    assert ann.create_game(seats=2)["status"] == "WAITING"


def test_a_list_costs_the_same_for_1_game_as_for_50(ann, bob):
    everything = (
        "{ games { nodes { seats { player { displayName } } actions { number } recap { after } record { salt } } } }"
    )

    def costs():
        counted = []
        for read in (ann.list_games, ann.list_notifications, lambda: ann.query(everything)):
            with CaptureQueriesContext(connection) as queries:
                read()
            counted.append(len(queries))
        return counted

    ann.resign(start(ann, bob))
    for_one = costs()
    for number in range(49):
        game = start(ann.using("rest"), bob.using("rest"))
        if number % 2:
            ann.using("rest").resign(game)

    assert costs() == for_one
