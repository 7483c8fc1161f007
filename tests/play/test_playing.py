"""Moves, retries and whole games."""

import hashlib
from io import StringIO

import pytest
from django.core.management import call_command

from games.engine import rules
from games.engine.rules import Rulebook
from tests.support.clients import refused
from tests.support.clock import sweep
from tests.support.tables import USUAL, actions, ask, deck, kinds, play, play_out, play_turn, start


def verify():
    out = StringIO()
    call_command("verify_games", stdout=out)
    return out.getvalue()


def test_two_guests_play_a_game_to_its_end_and_can_check_the_deal(ann, bob):
    game = start(ann, bob)
    commitment = game["commitment"]
    with refused("GAME_NOT_OVER"):
        ann.get_record(game)

    game = play_out([ann, bob], game)

    assert (game["status"], game["caller_seat"], game["deadline"]) == ("FINISHED", None, None)
    assert game["result"] == bob.get_game(game)["result"]
    record, log = bob.get_record(game), actions(bob, game)
    text = f"{record['salt']}:{','.join(record['deck'])}:{','.join(record['tie_break_deck'])}"
    assert hashlib.sha256(text.encode()).hexdigest() == commitment
    assert record["moves"] == [action["move"] for action in log if action["move"]]
    assert [action["number"] for action in log] == list(range(1, game["version"] + 1))
    assert verify() == "All 1 games match their logs.\n"


def test_the_inbox_tells_of_the_start_each_turn_and_the_end_once(ann, bob):
    game = play_out([ann, bob], start(ann, bob))

    turns = [e["seat"] for action in actions(ann, game) for e in action["events"] if e["kind"] == "TURN_STARTED"]
    for seat, person in enumerate([ann, bob]):
        assert sorted(kinds(person)) == ["GAME_OVER", "GAME_STARTED", *["YOUR_TURN"] * turns.count(seat)]


def test_notifications_can_be_marked_read_only_by_their_owner(ann, bob):
    start(ann, bob)
    first, second = ann.list_notifications()["items"]

    assert bob.mark_notifications_read(ids=[first["id"]]) == {"unread": 1}
    assert ann.mark_notifications_read(ids=[second["id"]]) == {"unread": 1}
    assert [entry["read"] for entry in ann.list_notifications()["items"]] == [False, True]
    assert ann.mark_notifications_read() == {"unread": 0}


@pytest.mark.parametrize("level", ["EASY", "NORMAL", "EXPERT"])
def test_one_person_plays_bots_to_the_end_with_no_clock(ann, level):
    game = start(ann, bots=[level, "EASY"])
    assert (game["turn_seconds"], game["deadline"]) == (None, None)
    assert [seat["bot"] for seat in game["seats"]] == [None, level, "EASY"]

    game = play_out([ann], game, between=sweep)

    assert game["status"] == "FINISHED"
    assert {action["by"] for action in actions(ann, game) if action["seat"] in (1, 2)} <= {"BOT"}
    assert "match" in verify()


def test_a_double_tap_plays_once_even_weeks_later(ann, bob, clock):
    game = start(ann, bob, deck=USUAL, turn_seconds=None)
    tap = {"move": ask(1, "fox"), "expected_version": game["version"], "idempotency_key": "tap 1"}
    first = ann.make_move(game, **tap)
    assert first["game"]["my_turn"]

    assert ann.make_move(game, **tap) == first
    bob.resign(game)
    clock.run(weeks=6)
    again = ann.make_move(game, **tap)

    assert (again["action"], again["game"]["status"]) == (first["action"], "FINISHED")
    assert len(ann.get_record(game)["moves"]) == 1


def test_a_key_is_refused_for_another_move_and_belongs_to_one_player(ann, bob):
    game = start(ann, bob, deck=USUAL)
    play(ann, game, ask(1, "bear"), idempotency_key="1")

    with refused("IDEMPOTENCY_KEY_REUSED"):
        play(ann, game, ask(1, "fox"), idempotency_key="1")
    assert play(bob, game, ask(0, "fox"), idempotency_key="1")["action"]["seat"] == 1


def test_a_retry_may_come_through_the_other_api(ann, bob):
    game = start(ann, bob, deck=USUAL)
    tap = {"move": ask(1, "fox"), "expected_version": game["version"], "idempotency_key": "k"}

    assert ann.using("rest").make_move(game, **tap) == ann.using("graphql").make_move(game, **tap)


@pytest.mark.parametrize("key", ["", "k" * 129])
def test_a_key_has_1_to_128_characters(ann, bob, key):
    with refused("INVALID_INPUT", "1 to 128"):
        play(ann, start(ann, bob, deck=USUAL), ask(1, "fox"), idempotency_key=key)


def test_refusals_come_in_their_fixed_order(ann, bob, cat):
    lobby = ann.create_game(seats=2, deck=USUAL)
    with refused("GAME_NOT_ACTIVE"):
        ann.make_move(lobby, move=ask(1, "fox"), expected_version=99)
    game = bob.join_game(invite_code=lobby["invite_code"])

    with refused("NOT_FOUND"):
        cat.make_move(game, move=ask(1, "fox"), expected_version=game["version"])
    with refused("STALE_VERSION"):
        bob.make_move(game, move=ask(1, "oh_no"), expected_version=game["version"] - 1)
    with refused("NOT_YOUR_TURN"):
        play(bob, game, ask(1, "oh_no"))
    with refused("ILLEGAL_MOVE", "a kind that you hold"):
        play(ann, game, ask(1, "zebra"))
    assert bob.get_game(game) == game


def test_a_caller_with_only_oh_no_cards_and_nothing_to_cover_can_draw(ann, bob):
    game = start(ann, bob, deck=deck("fox fox fox fox oh_no oh_no oh_no", "owl owl bear bear frog frog lion"))

    assert game["seats"][0]["sets"] == [{"card": "FOX", "covered": False}]
    assert game["legal_moves"] == [{"type": "DRAW", "target_seat": None, "card": None}]
    assert play(ann, game, {"type": "DRAW"})["game"]["caller_seat"] == 1


@pytest.mark.parametrize(("house_rules", "caller"), [({}, 0), ({"any_set_plays_again": False}, 1)])
def test_the_house_rule_decides_whether_a_drawn_set_plays_again(ann, bob, house_rules, caller):
    cards = deck("fox fox fox owl owl bear bear", "frog frog lion lion tiger tiger zebra", pile="fox")
    game = play(ann, start(ann, bob, deck=cards, rules=house_rules), ask(1, "owl"))["game"]

    assert (game["seats"][0]["points"], game["caller_seat"]) == (1, caller)


def test_at_two_seats_resigning_ends_the_game_and_twice_changes_nothing(ann, bob):
    game = ann.resign(start(ann, bob))

    assert (game["result"]["winner_seat"], game["result"]["end_reason"]) == (1, "RESIGNED")
    assert ann.resign(game) == game
    with refused("GAME_NOT_ACTIVE"):
        bob.resign(game)


def test_a_bot_plays_a_resigned_seat_on_and_it_cannot_win(ann, bob, cat):
    game = ann.resign(start(ann, bob, cat))
    assert (game["status"], game["legal_moves"], game["deadline"]) == ("ACTIVE", [], None)
    with refused("NOT_YOUR_TURN", "RESIGNED"):
        play(ann, game, ask(1, game["hand"][0]))

    game = play_out([bob, cat], game, between=sweep)

    assert game["result"]["winner_seat"] != 0
    assert bob.get_record(game)["resignations"] == [{"seat": 0, "after_move": 0}]
    assert "OPPONENT_LEFT" in kinds(bob)
    assert "match" in verify()


def test_when_the_last_person_resigns_among_bots_the_game_is_cancelled(ann):
    game = ann.resign(start(ann, bots=["EASY", "EASY"]))

    assert (game["status"], game["cancel_reason"], game["result"]) == ("CANCELLED", "NOBODY_LEFT", None)
    assert ann.get_record(game)["seats"] == 3
    assert "match" in verify()


def test_a_game_keeps_the_rules_that_it_was_dealt_under(ann, bob, monkeypatch):
    old = start(ann, bob, deck=USUAL)
    monkeypatch.setitem(rules.RULEBOOKS, 2, Rulebook(hand_size_for_two=6, oh_no_penalty=5))
    new = start(ann, bob, deck=USUAL)
    play_turn(ann, old)

    assert (old["rules_version"], new["rules_version"], len(new["hand"])) == (1, 2, 6)
    old = bob.resign(old)
    assert old["result"]["scores"][0] == old["seats"][0]["points"] - 2 * ann.get_game(old)["hand"].count("OH_NO")
    assert ann.get_record(old)["rules_version"] == 1
    assert "All 2 games match" in verify()


def test_the_caller_gets_a_legal_hint_and_everyone_a_memory_aid(ann, bob):
    game = start(ann, bob, deck=USUAL)
    play(ann, game, ask(1, "bear"))

    assert bob.get_hint(game)["move"] in bob.get_game(game)["legal_moves"]
    assert bob.get_hint(game) == bob.get_hint(game)
    (of_ann,), (of_bob,) = bob.list_known_hands(game)["items"], ann.list_known_hands(game)["items"]
    assert (of_ann["holds"], of_bob["lacks"]) == (["BEAR"], ["BEAR"])
    with refused("NOT_YOUR_TURN"):
        ann.get_hint(game)


def test_a_house_rule_turns_hints_and_the_memory_aid_off(ann, bob):
    game = start(ann, bob, rules={"hints": False})

    with refused("FORBIDDEN", "off in this game"):
        ann.get_hint(game)
    with refused("FORBIDDEN", "off in this game"):
        ann.list_known_hands(game)
