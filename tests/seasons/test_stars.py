"""Stars and stickers are for playing."""

import pytest

from games.engine.events import SeatStatus
from games.engine.state import EndReason, Result
from ohno_service.seasons import standings
from tests.support.clock import sweep
from tests.support.groups import move_once, read, running_game, season_of, tables

PLAYING, AWAY, RESIGNED = SeatStatus.PLAYING, SeatStatus.AWAY, SeatStatus.RESIGNED


@pytest.mark.once
@pytest.mark.parametrize(
    ("statuses", "idle", "scores", "stars"),
    [
        ([PLAYING] * 3, set(), (5, 3, 2), [3, 1, 1]),
        ([PLAYING] * 3, {2}, (5, 3, 2), [3, 1, 0]),
        ([AWAY, PLAYING, PLAYING], {0}, (5, 2, 3), [0, 1, 3]),
        ([PLAYING] * 3, {0}, (5, 3, 3), [0, 3, 3]),
        ([PLAYING, RESIGNED, PLAYING], {0}, (5, 4, 1), [0, 0, 3]),
        ([PLAYING] * 2, {0, 1}, (5, 3), [0, 0]),
    ],
)
def test_the_stars_of_a_win_for_an_idle_seat_go_to_the_best_who_played(statuses, idle, scores, stars):
    result = Result(winner_seat=0, scores=scores, end_reason=next(iter(EndReason)), tie_break=())

    tallies = standings.of_game(statuses, idle, result)

    assert [each.stars for each in tallies] == stars
    assert {tallies[seat] for seat in idle} <= {standings.Tally()}


def test_a_pupil_who_is_off_sick_earns_nothing_and_costs_nothing(gran, school, pupils, clock):
    here, sick = pupils[:2]
    season = season_of(gran, school, here, sick, rounds=6, turn_seconds=60)
    for number in range(1, 7):
        if not running_game(here)["my_turn"]:
            clock.run(seconds=61)
        move_once(here)
        gran.end_round(season_id=season["id"], round=number)
        clock.run(seconds=1)

    ahead, behind = read(gran, season)["standings"]
    scores = [
        table["result"]["scores"][seat["seat"]]
        for number in range(1, 7)
        for table in tables(gran, season, round=number)
        for seat in table["seats"]
        if seat["player"]["id"] == here.id
    ]
    assert (ahead["player"]["id"], ahead["stars"], ahead["score"]) == (here.id, 18, sum(scores))
    assert [behind[name] for name in ("stars", "wins", "games", "score")] == [0] * 4
    earned = [{each["sticker"] for each in one.list_stickers()["items"] if each["earned_at"]} for one in (here, sick)]
    assert earned[0] >= {"FIRST_GAME", "FINISHED_SEASON"} and earned[1] == set()


def test_a_move_by_a_plan_counts(gran, school, pupils):
    season = season_of(gran, school, *pupils[:2], rounds=1)
    first, second = sorted(pupils[:2], key=lambda each: not running_game(each)["my_turn"])
    game = running_game(first)
    first.set_plan(game, moves=[next(each for each in game["legal_moves"] if each["type"] == "ASK")])

    second.resign(game)
    sweep()

    assert [each["stars"] for each in read(gran, season)["standings"]] == [3, 0]


def test_only_an_organiser_sees_who_has_yet_to_sign_in_and_hears_when_they_do(gran, school, pupils):
    (card,) = gran.add_pupils(group_id=school["id"], names=["Late"])["items"]
    token = gran.sync()["token"]

    def absent(reader):
        found = reader.list_group_members(group_id=school["id"])["items"]
        return [each["player"]["display_name"] for each in found if not each["signed_in"]]

    assert (absent(gran), absent(pupils[0])) == (["Late"], [])

    gran.signed_in(gran.pair_device(code=card["login_code"])).sign_out()

    assert (absent(gran), gran.sync(since=token)["news"]["group_ids"]) == ([], [school["id"]])
