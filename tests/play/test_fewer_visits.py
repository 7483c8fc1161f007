"""Plans, forced moves, the recap and the home screen."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from tests.support.clients import refused
from tests.support.clock import sweep
from tests.support.tables import USUAL, actions, ask, deck, kinds, play, start


def moves(person, game):
    return [(action["by"], action["move"]["card"]) for action in actions(person, game) if action["move"]]


def test_on_my_turn_a_plan_is_played_at_once_and_the_rest_waits(ann, bob):
    game = start(ann, bob, deck=USUAL)

    game = ann.set_plan(game, moves=[ask(1, "fox"), ask(1, "zebra"), ask(1, "bear"), ask(1, "owl")])

    assert moves(bob, game) == [("PLAN", "FOX"), ("PLAN", "BEAR")]
    assert (game["plan"], game["caller_seat"], bob.get_game(game)["plan"]) == ([ask(1, "owl")], 1, [])
    assert ann.set_plan(game, moves=[])["plan"] == []


def test_a_plan_that_covers_my_turn_brings_no_alert_and_one_that_runs_out_brings_one(ann, bob):
    game = start(ann, bob, deck=USUAL)
    bob.set_plan(game, moves=[ask(0, "panda"), ask(0, "owl"), ask(0, "lion")])
    assert ann.get_game(game) == game

    play(ann, game, ask(1, "bear"))
    sweep()
    assert (ann.get_game(game)["my_turn"], "YOUR_TURN" in kinds(bob)) == (True, False)

    play(ann, game, ask(1, "bear"))
    sweep()
    mine = bob.get_game(game)
    assert moves(ann, game)[-1] == ("PLAN", "OWL")
    assert (mine["my_turn"], mine["plan"], kinds(bob).count("YOUR_TURN")) == (True, [], 1)


@pytest.mark.parametrize(
    "plan",
    [[ask(1, "fox")] * 21, [ask(0, "fox")], [ask(2, "fox")], [ask(1, "oh_no")], [{"type": "OH_NO"}]],
    ids=range(5),
)
def test_a_plan_that_is_too_long_or_could_never_be_played_is_refused(ann, bob, plan):
    game = start(ann, bob, deck=USUAL)

    with refused("INVALID_INPUT"):
        ann.set_plan(game, moves=plan)
    assert ann.get_game(game) == game


def test_a_forced_move_is_played_for_those_who_ask_and_looks_like_a_plan(ann, bob):
    game = start(
        ann, bob, deck=deck("fox fox fox fox owl owl owl", "bear bear frog frog lion lion tiger", pile="zebra")
    )
    sweep()
    assert moves(bob, game) == []

    ann.update_me(play_forced_moves=True)
    sweep()

    assert moves(bob, game) == [("PLAN", "OWL")]


def test_the_recap_holds_what_happened_since_i_last_looked(ann, bob):
    game = start(ann, bob, deck=USUAL)
    looked = play(ann, game, ask(1, "bear"))["game"]
    for card in ("fox", "owl", "panda"):
        play(bob, game, ask(0, card))

    recap = ann.get_recap(game)

    assert recap["actions"] == actions(ann, game, after=looked["version"])
    assert (recap["cards_lost"], recap["cards_gained"]) == (["FOX", "FOX", "OWL"], [])
    ann.mark_seen(game, version=looked["version"] + 2)
    assert len(ann.get_recap(game)["actions"]) == 1
    ann.mark_seen(game)
    assert ann.get_recap(game)["actions"] == []
    with refused("INVALID_INPUT"):
        ann.mark_seen(game, version=99)


def test_home_puts_my_turn_first_and_answers_cheaply_when_nothing_has_changed(ann, bob):
    theirs, mine = start(bob, ann, deck=USUAL), start(ann, bob, deck=USUAL)
    home = ann.get_home()
    assert ([game["id"] for game in home["games"]], home["badge"]) == ([mine["id"], theirs["id"]], 1)

    bob.set_plan(mine, moves=[ask(0, "lion")])
    with CaptureQueriesContext(connection) as queries:
        assert ann.get_home(if_none_match=f'W/"{home["etag"]}"') is None
    assert len(queries) == 2

    for change in (
        lambda: bob.give_time(mine),
        lambda: bob.update_me(display_name="Robert"),
        lambda: ann.set_plan(theirs, moves=[ask(0, "fox")]),
        lambda: play(bob, theirs, ask(1, "fox")),
        ann.mark_notifications_read,
    ):
        change()
        home = ann.get_home(if_none_match=home["etag"])
        assert home is not None
