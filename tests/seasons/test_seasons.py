"""A season runs itself, whatever its players do."""

from contextlib import suppress
from datetime import timedelta
from itertools import combinations

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from hypothesis import given, settings
from hypothesis import strategies as st

from games.models import Game
from games.play import autoplay, season_games
from ohno_service.dashboard import health
from ohno_service.seasons import rounds, standings
from ohno_service.seasons.models import Season
from ohno_service.seasons.standings import Tally
from players.accounts.services import suspensions
from tests.support.clients import refused
from tests.support.clock import sweep, when
from tests.support.families import adult, sign_in
from tests.support.groups import (
    let_in,
    move_once,
    names_at,
    pupils_of,
    read,
    resign_round,
    running_game,
    season_of,
    stars,
    tables,
)
from tests.support.people import consent
from tests.support.tables import actions, kinds, play_turn
from tests.support.writes import key


def test_a_league_runs_itself_to_a_podium_that_stays(gran, mum, kit, bob, league, clock):
    family = [gran, mum, bob, kit]
    season, met = season_of(gran, league, rounds=3), []
    assert (season["status"], season["round"], season["table_size"], season["pairing"]) == (
        "RUNNING",
        1,
        2,
        "ROUND_ROBIN",
    )
    with refused("INVALID_INPUT", "One runs at a time"):
        season_of(gran, league)

    for number in (1, 2, 3):
        (game,) = kit.get_home()["games"]
        assert (game["season_id"], game["turn_seconds"], game["invite_code"]) == (season["id"], 86400, None)
        assert (read(kit, season)["round"], kinds(kit).count("GAME_STARTED")) == (number, number)
        met += names_at(kit, season)
        resign_round(gran, season, *family)

    clock.run(seconds=1)
    over = read(kit, season)
    assert sorted(met) == [list(pair) for pair in combinations(["Bob", "Gran", "Kit", "Mum"], 2)]
    assert over["status"] == "FINISHED" and all(read(each, season) == over for each in family)
    lines = [
        [each["player"]["id"], each["rank"], each["stars"], each["games"], each["wins"]] for each in over["standings"]
    ]
    assert lines == [[kit.id, 1, 9, 3, 3], [bob.id, 2, 6, 3, 2], [mum.id, 3, 3, 3, 1], [gran.id, 4, 0, 3, 0]]
    assert all(kinds(each).count("SEASON_OVER") == 1 for each in family)
    assert names_at(bob, season, round=1) == met[:2] and Season.objects.get().due_at is None
    season_of(gran, league)
    assert over in bob.list_group_seasons(group_id=league["id"])["items"]


def test_ending_a_round_has_bots_play_it_out_and_a_second_click_ends_no_other(gran, school, pupils):
    season = season_of(gran, school, *pupils[:3], turn_seconds=None)
    move_once(*pupils[:3])
    game, told = running_game(pupils[0]), [kinds(each) for each in pupils[:3]]
    with refused("FORBIDDEN", "Only an organiser"):
        pupils[0].end_round(season_id=season["id"], round=1)
    with refused("INVALID_INPUT", "in round 1"):
        gran.end_round(season_id=season["id"], round=2)

    for _ in range(2):
        gran.end_round(season_id=season["id"], round=1)
        sweep()

    assert (read(gran, season)["round"], sorted(stars(gran, season).values())) == (2, [1, 1, 3])
    assert {each["by"] for each in actions(pupils[0], game, game["version"])} == {"BOT"}
    assert [each["status"] for each in tables(gran, season)] == ["ACTIVE"]
    for pupil, before in zip(pupils, told, strict=False):
        assert kinds(pupil).count("YOUR_TURN") <= before.count("YOUR_TURN") + 1


def test_a_round_ends_when_its_time_is_up_even_if_the_caller_is_on_vacation(gran, mum, bob, league, clock):
    season = season_of(gran, league, mum, bob, rounds=1, round_seconds=600)
    assert when(season["round_ends_at"]) == clock.now + timedelta(seconds=600)
    move_once(mum, bob)
    for person in (mum, bob):
        person.start_vacation(until=(clock.now + timedelta(days=9)).isoformat())

    clock.run(seconds=599)
    assert read(gran, season)["status"] == "RUNNING"
    clock.run(seconds=1)

    assert (read(gran, season)["status"], sorted(stars(gran, season).values())) == ("FINISHED", [1, 3])


def test_a_sweep_of_the_seasons_does_not_hide_that_the_clocks_are_not_swept(gran, mum, bob, league, clock):
    season_of(gran, league, mum, bob, rounds=1, round_seconds=120)
    clock.run(seconds=1)

    clock.jump(seconds=120)

    assert rounds.advance_due(now=clock.now) == 1
    assert health.read(now=clock.now).sweep_is_late


def test_a_round_and_a_lobby_get_an_outage_back_even_if_the_seasons_are_swept_first(gran, mum, bob, league, clock):
    season, lobby = season_of(gran, league, mum, bob, rounds=1, round_seconds=600), gran.create_game(seats=2)
    clock.run(seconds=100)

    clock.jump(days=60)
    rounds.advance_due(now=clock.now)
    autoplay.sweep_clocks(now=clock.now)
    clock.run(seconds=499)

    assert (read(gran, season)["status"], gran.get_game(lobby)["status"]) == ("RUNNING", "WAITING")
    clock.run(seconds=1)
    assert read(gran, season)["status"] == "FINISHED"


def test_nobody_absent_holds_a_season_up_and_only_those_still_playing_get_a_star(gran, mum, bob, kit, league, clock):
    season = season_of(gran, league, mum, bob, kit, turn_seconds=60)
    move_once(mum, bob, kit)
    game = running_game(kit)
    while kit.get_game(game)["status"] == "ACTIVE":
        play_turn(kit, game)
        clock.run(seconds=61)
    over = kit.get_game(game)
    earned = {
        seat["player"]["display_name"]: 3
        if seat["seat"] == over["result"]["winner_seat"]
        else seat["status"] == "PLAYING"
        for seat in over["seats"]
    }
    assert stars(gran, season) == earned and 0 in earned.values()

    clock.run(hours=1)

    assert read(gran, season)["status"] == "FINISHED"


def test_quiet_hours_stop_a_season_games_clock(gran, mum, bob, league):
    for person in (mum, bob):
        person.update_me(quiet_hours={"start": "11:00", "end": "15:00"})

    season_of(gran, league, mum, bob, turn_seconds=60)

    assert running_game(bob)["paused_until"].startswith("2030-03-04T15:00")


def test_swiss_seats_like_stars_together(gran, school, pupils):
    season = season_of(gran, school, *pupils, pairing="SWISS")

    resign_round(gran, season, *pupils)

    held = stars(gran, season)
    assert sorted([held[name] for name in table] for table in names_at(gran, season)) == [[0, 0], [3, 3]]


def test_players_come_and_go_from_the_next_round_on(gran, mum, kit, bob, cat, league):
    season = season_of(gran, league, kit, bob, rounds=3)
    here = {"season_id": season["id"]}
    with refused("NOT_FOUND", "no such member"):
        gran.add_season_player(**here, player_id=cat.id)
    for call, person in ((bob.add_season_player, mum), (bob.remove_season_player, kit)):
        with refused("FORBIDDEN", "Only an organiser"):
            call(**here, player_id=person.id)
    with refused("NOT_FOUND", "no such season"):
        read(cat, season)

    gran.add_season_player(**here, player_id=mum.id)
    mum.remove_season_player(**here, player_id=kit.id)
    assert names_at(gran, season) == [["Bob", "Kit"]]
    resign_round(gran, season, bob, kit)

    assert names_at(gran, season) == [["Bob", "Mum"]]
    lines = {
        each["player"]["display_name"]: (each["stars"], each["playing"]) for each in read(gran, season)["standings"]
    }
    assert lines == {"Kit": (3, False), "Bob": (0, True), "Mum": (0, True)}
    bob.remove_season_player(**here, player_id=bob.id)
    resign_round(gran, season, bob, mum)
    assert [read(gran, season)[name] for name in ("status", "round")] == ["FINISHED", 2]


def leave(story):
    story.bob.remove_member(group_id=story.league["id"], player_id=story.bob.id)


def be_removed(story):
    story.gran.remove_member(group_id=story.league["id"], player_id=story.bob.id)


def be_deleted(story):
    story.bob.delete_me()


def be_suspended(story):
    suspensions.suspend(story.bob.id, now=story.clock.now)


def be_blocked_by_all(story):
    for person in (story.gran, story.mum, story.kit):
        person.block_player(player_id=story.bob.id)


def go_on_vacation(story):
    story.bob.start_vacation(until=(story.clock.now + timedelta(days=9)).isoformat())


@pytest.mark.parametrize("event", [leave, be_removed, be_deleted, be_suspended, be_blocked_by_all, go_on_vacation])
def test_whatever_befalls_a_player_in_mid_round_the_others_play_on(event, gran, mum, kit, bob, league, clock):
    season = season_of(gran, league)
    move_once(gran, mum, kit, bob)

    event(type("Story", (), locals()))
    gran.end_round(season_id=season["id"], round=1)
    sweep()

    assert (read(gran, season)["round"], names_at(gran, season)) == (2, [["Gran", "Kit", "Mum"]])
    assert [each["games"] for each in read(gran, season)["standings"]] == [1] * 4


def test_someone_who_leaves_resigns_their_game_and_their_line_loses_its_name(gran, kit, bob, league):
    season = season_of(gran, league, kit, bob)
    move_once(kit, bob)
    game = running_game(kit)

    bob.remove_member(group_id=league["id"], player_id=bob.id)
    sweep()

    assert kit.get_game(game)["result"]["end_reason"] == "RESIGNED" and read(kit, season)["status"] == "FINISHED"
    assert stars(gran, season) == stars(kit, season) == {"Kit": 3, bob.get_me()["made_up_name"]: 0}


def test_a_guest_who_signs_in_in_mid_round_keeps_their_seat_and_their_stars(api, gran, mum, bob, league):
    dad, season = adult(api, "Dad"), season_of(gran, league, mum, bob, rounds=3)
    resign_round(gran, season, mum, bob)

    sign_in(bob, "dad@example.com")
    resign_round(gran, season, mum, dad)

    assert stars(gran, season) == {"Dad": 6, "Mum": 0} and running_game(dad)["season_id"] == season["id"]


def test_whoever_is_left_alone_plays_a_bot_and_with_all_away_the_round_waits(gran, mum, kit, bob, league, clock):
    consent(mum, kit, "PLAY", agreed=False)
    for person, days in ((mum, 9), (bob, 2)):
        person.start_vacation(until=(clock.now + timedelta(days=days)).isoformat())
    season = season_of(gran, league, mum, bob, kit)
    clock.run(days=1)
    assert (read(gran, season)["status"], tables(gran, season)) == ("RUNNING", [])

    clock.run(days=1)

    assert names_at(gran, season) == [["Bob", "bot"]]


def test_a_cancelled_season_cancels_its_games_and_counts_none_of_them(gran, mum, bob, league):
    season = season_of(gran, league, mum, bob)
    resign_round(gran, season, mum, bob)
    game = running_game(bob)

    for _ in range(2):
        over = gran.cancel_season(season_id=season["id"])

    assert (over["status"], stars(gran, season)) == ("CANCELLED", {"Bob": 3, "Mum": 0})
    assert bob.get_game(game)["cancel_reason"] == "CALLED_OFF" and Season.objects.get().due_at is None
    with refused("INVALID_INPUT", "season is over"):
        gran.add_season_player(season_id=season["id"], player_id=gran.id)


@pytest.mark.parametrize(
    ("terms", "words"),
    [
        ({"rounds": 0}, "rounds must be from 1 to 50"),
        ({"rounds": 51}, "rounds must be from 1 to 50"),
        ({"table_size": 6}, "table_size must be from 2 to 5"),
        ({"turn_seconds": -1}, "turn_seconds must be from"),
        ({"round_seconds": 10**8}, "round_seconds must be from"),
        ({"player_ids": []}, "at least two players"),
        ({"player_ids": ["someone", "else"]}, "not a member"),
    ],
)
def test_bad_terms_are_refused_with_their_cause(gran, school, terms, words):
    gran.add_pupils(group_id=school["id"], names=["Mia", "Leo"])

    with refused("INVALID_INPUT", words):
        season_of(gran, school, **terms)

    assert not Season.objects.exists()


class Killed(BaseException):
    pass


def test_a_worker_that_dies_while_dealing_deals_each_table_once_to_those_who_are_left(
    gran, school, pupils, clock, monkeypatch
):
    pupils += pupils_of(gran, school, "Ida", "Max")
    season, deal = season_of(gran, school, *pupils), season_games.deal

    def deal_and_die(*arguments, **options):
        game_id = deal(*arguments, **options)
        if Game.objects.filter(ended_at=None).count() == 2:
            raise Killed
        return game_id

    with monkeypatch.context() as patch, suppress(Killed):
        patch.setattr(season_games, "deal", deal_and_die)
        patch.setattr(rounds, "_TABLES_AT_ONCE", 1)
        resign_round(gran, season, *pupils)
    (dealt,) = names_at(gran, season)
    gone = next(each for each in pupils if each.get_me()["display_name"] not in dealt)
    gran.remove_member(group_id=school["id"], player_id=gone.id)

    clock.run(seconds=rounds.CLAIM.seconds)

    seated = [name for table in names_at(gran, season) for name in table]
    assert (len(seated), len(set(seated)), seated.count("bot"), sum(stars(gran, season).values())) == (6, 6, 1, 9)


def test_a_game_whose_end_nobody_passed_on_is_counted_within_the_hour(gran, mum, bob, league, clock):
    season = season_of(gran, league, mum, bob, rounds=1)
    move_once(mum, bob)
    bob.resign(str(Game.objects.get().id))
    Game.objects.update(end_noted=True)

    clock.run(hours=1)

    assert (read(gran, season)["status"], stars(gran, season)) == ("FINISHED", {"Mum": 3, "Bob": 0})


def test_a_repeated_start_gives_the_season_as_it_stands_with_todays_names(gran, mum, bob, league):
    once = key()
    season = season_of(gran, league, mum, bob, **once)
    assert running_game(bob)["season_id"] == season["id"]
    bob.update_me(display_name="Rob")
    resign_round(gran, season, mum, bob)

    assert season_of(gran, league, mum, bob, **once) == read(gran, season) != season


def test_a_guardian_outside_the_group_reads_the_standings_and_watches_their_childs_table(
    gran, mum, kit, school, pupils
):
    season = season_of(gran, let_in(gran, school, kit, by=mum), kit, *pupils[:3])

    assert stars(mum, season) == stars(kit, season) and len(tables(kit, season)) == 2
    assert [each["id"] for each in tables(mum, season)] == [running_game(kit)["id"]]


@pytest.mark.once
def test_reading_a_season_takes_the_same_statements_in_any_round(gran, school, pupils):
    season, counts = season_of(gran, school, *pupils, rounds=5), set()
    for _ in range(4):
        with CaptureQueriesContext(connection) as seen:
            read(gran, season), tables(gran, season)
        counts.add(len(seen))
        resign_round(gran, season, *pupils)

    assert len(counts) == 1


@pytest.mark.once
@settings(derandomize=True, max_examples=60)
@given(
    st.lists(st.builds(Tally, st.integers(0, 4), st.integers(-2, 2), st.integers(0, 3), st.integers(0, 3)), max_size=12)
)
def test_a_rank_is_one_more_than_the_number_who_are_ahead(tallies):
    ahead = [sum((other.stars, other.score) > (each.stars, each.score) for other in tallies) for each in tallies]

    assert standings.ranks(tallies) == [count + 1 for count in ahead]


def test_a_request_tends_only_so_many_tables_and_the_sweep_does_the_rest(gran, school, pupils, clock, monkeypatch):
    monkeypatch.setattr(rounds, "_TABLES_IN_A_REQUEST", 1)

    def before_and_after_the_sweep(**wanted):
        before = Game.objects.filter(**wanted).count()
        rounds.advance_due(now=clock.now)
        return before, Game.objects.filter(**wanted).count()

    season = season_of(gran, school, *pupils[:4])
    assert before_and_after_the_sweep(status="ACTIVE") == (1, 2)
    gran.end_round(season_id=season["id"], round=1)
    assert before_and_after_the_sweep(bots_finish=True) == (1, 2)
    gran.cancel_season(season_id=season["id"])
    assert before_and_after_the_sweep(status="CANCELLED") == (1, 2)
