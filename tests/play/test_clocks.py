"""Timeouts, pauses, absences and expiry. The clock starts on Monday 4 March 2030, at noon UTC."""

from datetime import timedelta

import pytest
from django.core.management import call_command

from games.bots import levels
from games.engine.cards import Card
from games.engine.moves import Move, MoveType
from games.models import Game
from games.play import autoplay
from games.selectors import log
from players.accounts.models import Player
from tests.support.clients import refused
from tests.support.clock import START, sweep, when
from tests.support.tables import USUAL, actions, ask, deck, kinds, play, play_turn, start

HOUR = 3600
NIGHT = {"start": "21:00", "end": "08:00"}

pytestmark = pytest.mark.usefixtures("clock")


def deadline(person, game):
    return when(person.get_game(game)["deadline"])


def movers(person, game):
    return [(action["seat"], action["by"]) for action in actions(person, game) if action["move"]]


def test_the_clock_plays_the_rest_of_a_missed_turn_once_and_leaves_the_next_player_alone(ann, bob, clock):
    game = start(ann, bob, deck=USUAL, turn_seconds=HOUR)
    play(ann, game, ask(1, "bear"))
    play(bob, game, ask(0, "owl"))
    clock.run(minutes=10)
    play(bob, game, ask(0, "panda"))
    assert deadline(ann, game) == clock.now + timedelta(hours=1)

    clock.run(seconds=HOUR - 1)
    assert len(movers(ann, game)) == 3
    clock.run(seconds=1)
    for _ in range(5):
        autoplay.advance(Game.objects.get().id, now=clock.now)

    assert set(movers(ann, game)[3:]) == {(0, "TIMEOUT")}
    assert (bob.get_game(game)["my_turn"], deadline(bob, game)) == (True, clock.now + timedelta(hours=1))
    assert (kinds(ann).count("TURN_MISSED"), kinds(bob).count("TURN_MISSED")) == (1, 0)


def test_a_late_move_that_beats_the_sweep_stands(ann, bob, clock):
    game = start(ann, bob, deck=USUAL, turn_seconds=HOUR)
    clock.jump(minutes=61)

    play(ann, game, ask(1, "fox"))
    sweep()

    assert movers(ann, game) == [(0, "PLAYER")]


@pytest.mark.parametrize("seconds", [30, 10 * HOUR])
def test_one_reminder_comes_when_four_fifths_have_gone(ann, bob, clock, seconds):
    start(ann, bob, turn_seconds=seconds)

    clock.run(seconds=seconds * 0.8 - 1)
    assert "TURN_REMINDER" not in kinds(ann)
    clock.run(seconds=seconds * 0.2)
    assert (kinds(ann).count("TURN_REMINDER"), kinds(bob).count("TURN_REMINDER")) == (1, 0)


def test_a_turn_that_starts_at_night_ends_an_hour_after_waking(ann, bob, clock):
    ann.update_me(time_zone="Asia/Tokyo", quiet_hours=NIGHT)  # It is 21:00 there.
    game = start(ann, bob, turn_seconds=HOUR)

    seen = bob.get_game(game)
    assert (seen["paused_until"], seen["deadline"]) == ("2030-03-04T23:00:00.000000Z", "2030-03-05T00:00:00.000000Z")
    clock.run(to=when("2030-03-04T23:30Z"))
    assert (bob.get_game(game)["paused_until"], movers(bob, game)) == (None, [])
    assert "TURN_REMINDER" not in kinds(ann)


def test_pausing_three_times_across_a_change_to_summer_time_leaves_the_same_two_hours(ann, bob, clock):
    clock.jump(to=when("2030-03-09T17:00Z"))  # Noon in New York. The clocks go forward that night.
    ann.update_me(time_zone="America/New_York", quiet_hours=NIGHT)
    game = start(ann, bob, turn_seconds=3 * HOUR)
    clock.run(hours=1)

    for _ in range(3):
        ann.start_vacation(until=(clock.now + timedelta(days=5)).isoformat())
        clock.run(hours=8)
        ann.end_vacation()

    assert deadline(bob, game) == clock.now + timedelta(hours=2)
    assert ann.get_me()["vacation_seconds_left"] == 29 * 86400
    assert bob.get_game(game)["version"] == game["version"]


def test_moving_quiet_hours_along_with_the_clock_cannot_stall_a_game(ann, bob, clock):
    game = start(ann, bob, turn_seconds=HOUR)

    for _ in range(3):
        ann.update_me(quiet_hours={"start": f"{clock.now:%H:%M}", "end": f"{clock.now + timedelta(hours=14):%H:%M}"})
        clock.run(hours=13)

    assert (0, "TIMEOUT") in movers(bob, game)


def test_vacation_stops_all_my_clocks_within_a_yearly_allowance(ann, bob, clock):
    games = [start(ann, bob, turn_seconds=HOUR) for _ in range(2)]
    with refused("INVALID_INPUT", "30 days"):
        ann.start_vacation(until="2030-04-04T12:00:00Z")
    with refused("INVALID_INPUT", "future"):
        ann.start_vacation(until="2030-03-01T12:00:00Z")
    with refused("INVALID_INPUT"):
        ann.start_vacation(until="2030-03-09T12:00:00")

    me = ann.start_vacation(until="2030-04-03T14:00:00+02:00")

    assert (me["vacation_until"], me["vacation_seconds_left"]) == ("2030-04-03T12:00:00.000000Z", 0)
    for game in map(bob.get_game, games):
        assert (game["paused_until"], game["deadline"]) == (
            "2030-04-03T12:00:00.000000Z",
            "2030-04-03T13:00:00.000000Z",
        )
    clock.run(days=30)
    with refused("INVALID_INPUT", "0 days"):
        ann.start_vacation(until="2030-04-04T12:00:00Z")
    clock.jump(to=when("2031-01-01T00:00Z"))
    assert ann.get_me()["vacation_seconds_left"] == 30 * 86400


def test_an_opponent_may_give_the_caller_more_time(ann, bob):
    game = start(ann, bob, turn_seconds=HOUR)

    with refused("FORBIDDEN"):
        ann.give_time(game)
    with refused("INVALID_INPUT"):
        bob.give_time(game, seconds=0)
    bob.give_time(game)
    longer = bob.give_time(game, seconds=60)

    assert (when(longer["deadline"]), longer["version"]) == (START + timedelta(minutes=121), game["version"])


# Neither holds anything that the other does, and the pile changes that for neither, so every ask goes wild.
APART = deck(
    "fox fox owl owl bear bear frog",
    "panda panda tiger tiger zebra zebra monkey",
    pile="lion giraffe penguin elephant oh_no oh_no oh_no oh_no",
)


def miss_turns(count, ann, bob, game, clock):
    for _ in range(count):
        clock.run(to=deadline(ann, game))
        if bob.get_game(game)["my_turn"]:
            play(bob, game, ask(0, "monkey"))


def test_after_three_missed_turns_a_stand_in_plays_until_i_return(ann, bob, clock):
    game = start(ann, bob, deck=APART, turn_seconds=HOUR)

    miss_turns(3, ann, bob, game, clock)
    with refused("NOT_YOUR_TURN", "AWAY"):
        play(ann, game, ask(1, "fox"))
    sweep()

    assert [by for seat, by in movers(ann, game) if seat == 0] == ["TIMEOUT"] * 3 + ["BOT"]
    assert (bob.get_game(game)["seats"][0]["status"], kinds(ann).count("SEAT_AWAY")) == ("AWAY", 1)
    play(bob, game, ask(0, "monkey"))
    back = ann.return_to_game(game)
    assert (back["my_turn"], when(back["deadline"])) == (True, clock.now + timedelta(hours=1))
    assert ann.return_to_game(game) == back


def test_a_move_of_my_own_starts_the_count_of_missed_turns_again(ann, bob, clock):
    game = start(ann, bob, deck=APART, turn_seconds=HOUR)

    miss_turns(2, ann, bob, game, clock)
    play(ann, game, ask(1, "frog"))
    play(bob, game, ask(0, "monkey"))
    miss_turns(1, ann, bob, game, clock)

    assert ann.get_game(game)["seats"][0]["status"] == "PLAYING"


def test_bots_never_play_on_for_nobody(ann, bob, clock):
    game = start(ann, bob, deck=APART, turn_seconds=HOUR)

    clock.run(days=1)

    game = ann.get_game(game)
    assert (game["status"], game["cancel_reason"], kinds(bob).count("GAME_OVER")) == ("CANCELLED", "NOBODY_LEFT", 1)
    with refused("GAME_NOT_ACTIVE"):
        ann.return_to_game(game)


def test_a_game_with_no_clock_expires_after_90_idle_days_with_a_warning_first(ann, bob, clock):
    game = start(ann, bob, deck=USUAL, turn_seconds=None)
    clock.run(days=80)
    play(ann, game, ask(1, "fox"))

    clock.run(days=89)
    assert (ann.get_game(game)["status"], kinds(ann)[-1], kinds(bob)[-1]) == ("ACTIVE", *["GAME_EXPIRING"] * 2)
    clock.run(days=1)
    assert ann.get_game(game)["cancel_reason"] == "EXPIRED"


def test_an_unfilled_lobby_expires_at_its_stated_time(ann, bob, clock):
    game = ann.create_game(seats=2)

    clock.jump(to=when(game["expires_at"]))
    with refused("GAME_NOT_ACTIVE", "expired"):
        bob.join_game(invite_code=game["invite_code"])
    sweep()
    assert (ann.get_game(game)["status"], kinds(ann)) == ("CANCELLED", ["GAME_OVER"])


@pytest.mark.parametrize(("swept_before", "gap", "moved"), [(True, 120, 120), (True, 5, 0), (False, 30, 0)])
def test_deadlines_move_back_by_a_long_gap_in_the_sweep(ann, bob, clock, swept_before, gap, moved):
    bob.update_me(quiet_hours=NIGHT)
    games = [start(ann, bob, turn_seconds=HOUR), start(bob, ann, turn_seconds=HOUR)]
    if swept_before:
        sweep()

    clock.jump(minutes=gap)
    sweep()
    sweep()

    for game in games:
        assert (deadline(ann, game), movers(ann, game)) == (START + timedelta(minutes=60 + moved), [])


def test_in_the_sandbox_a_turn_can_be_expired_at_once(ann, bob, settings):
    game = start(ann, bob, deck=APART)

    assert bob.expire_turn(game)["my_turn"]
    settings.SANDBOX = False
    with refused("FORBIDDEN", "sandbox"):
        bob.expire_turn(game)


def test_a_whole_game_over_weeks_between_two_time_zones_with_a_vacation_and_an_absence(api, clock):
    gran, kid = api.guest("Gran", birth_year=1950), api.guest("Kid", birth_year=2023)
    gran.update_me(time_zone="Europe/London", quiet_hours=NIGHT)
    kid.update_me(time_zone="America/Los_Angeles", quiet_hours={"start": "19:00", "end": "07:00"})
    game = start(gran, kid, deck=APART, turn_seconds=18 * HOUR)

    def live(days, *people):
        for _ in range(days):
            for person, hour in ((gran, 10), (kid, 23)):
                today = clock.now.replace(hour=hour, minute=0)
                clock.run(to=today if today > clock.now else today + timedelta(days=1))
                if person in people:
                    play_turn(person, game)

    live(1, gran, kid)
    gran.start_vacation(until=(clock.now + timedelta(days=10)).isoformat())
    live(10, kid)
    gran.end_vacation()
    assert "TURN_MISSED" not in kinds(gran) + kinds(kid)

    while gran.get_game(game)["seats"][1]["status"] != "AWAY":
        assert gran.get_game(game)["status"] == "ACTIVE"
        live(1, gran)
    assert kid.get_recap(game)["moves_played_for_me"] >= 3
    kid.return_to_game(game)
    while gran.get_game(game)["status"] == "ACTIVE":
        live(1, gran, kid)

    assert gran.get_game(game)["status"] == "FINISHED"
    assert clock.now - START > timedelta(weeks=2)
    assert ("TURN_MISSED" not in kinds(gran), kinds(kid).count("TURN_MISSED")) == (True, 3)
    for action in actions(gran, game):
        if action["by"] == "TIMEOUT":
            assert Player.objects.get(id=kid.id).pauses.until(when(action["created_at"]) - timedelta(seconds=1)) is None
    call_command("verify_games")


def test_each_move_of_a_missed_turn_is_chosen_from_all_that_the_seat_has_seen(ann, bob, clock, monkeypatch):
    game, choose, right = start(ann, bob, deck=USUAL, turn_seconds=HOUR), levels.choose, []

    def check(level, view, seen, random):
        row = Game.objects.get()
        right.append(seen == log.seen_events(row.id, view.seat, row.version))
        return choose(level, view, seen, random) if right[1:] else Move(MoveType.ASK, 1, Card.FOX)

    monkeypatch.setattr(levels, "choose", check)
    clock.run(hours=1)

    assert movers(ann, game)[:2] == [(0, "TIMEOUT")] * 2
    assert all(right)
