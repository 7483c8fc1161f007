"""Strangers cannot stall, win by absence or pause for free."""

from datetime import timedelta
from uuid import UUID

import pytest

from games.models import Game, Rating, Unrated
from games.play import repairs
from tests.support.clients import refused
from tests.support.clock import follow_up, sweep, when
from tests.support.people import matched
from tests.support.tables import play_out, start

ALWAYS_NOW = {"start": "11:00", "end": "23:00"}


def on_vacation(person, clock, **length):
    return person.start_vacation(until=(clock.now + timedelta(**length)).isoformat())


def caller_of(game, *people):
    return next(person for person in people if person.get_game(game)["my_turn"])


def test_nobody_on_vacation_is_matched(clock, ann, bob):
    waiting = ann.find_game(seats=2)
    on_vacation(ann, clock, days=29)

    assert bob.find_game(seats=2)["id"] != waiting["id"]
    with refused("FORBIDDEN", "vacation"):
        ann.find_game(seats=2)


@pytest.mark.parametrize(("seconds", "pauses"), [(120, False), (3599, False), (3600, True)])
def test_a_matched_game_with_turns_under_an_hour_has_no_pauses(clock, ann, bob, seconds, pauses):
    for person in (ann, bob):
        person.update_me(quiet_hours=ALWAYS_NOW)
    game = matched(ann, bob, turn_seconds=seconds, rated=True)

    on_vacation(caller_of(game, ann, bob), clock, days=29)

    game = ann.get_game(game)
    assert (game["pauses_allowed"], game["paused_until"] is not None) == (pauses, pauses)
    assert (when(game["deadline"]) > clock.now + timedelta(seconds=seconds)) == pauses


def test_a_family_game_and_a_matched_game_of_the_old_terms_keep_their_pauses(clock, ann, bob):
    games = [start(ann, bob, turn_seconds=120), matched(ann, bob, turn_seconds=120)]
    Game.objects.filter(id=games[1]["id"]).update(terms=1)

    for person in (ann, bob):
        on_vacation(person, clock, days=1)

    assert all(ann.get_game(game)["paused_until"] for game in games)


@pytest.mark.parametrize(("terms", "gains"), [(2, False), (1, True)])
def test_a_seat_that_ends_away_ranks_with_those_who_resigned(clock, ann, bob, terms, gains):
    for _ in range(60):  # Until the stand-in wins one.
        game = matched(ann, bob, rated=True)
        Game.objects.filter(id=game["id"]).update(terms=terms)
        repairs.seat_stand_in(UUID(game["id"]), ann.get_game(game)["my_seat"], now=clock.now)
        game = play_out([bob], game, between=sweep)
        if game["result"]["winner_seat"] != game["my_seat"]:
            break
        Unrated.objects.all().delete()
        Rating.objects.all().delete()  # The sweep may have counted it already.

    follow_up()

    assert (ann.get_rating()["points"] > bob.get_rating()["points"]) == gains


def test_a_vacation_that_is_renewed_several_times_a_second_is_paid_for(clock, ann):
    for _ in range(40):
        on_vacation(ann, clock, seconds=20)
        clock.jump(seconds=0.25)

    assert ann.end_vacation()["vacation_seconds_left"] <= 30 * 86400 - 10
