"""How each level and baseline plays, and their order."""

from random import Random

import pytest

from games.bots import baselines, levels
from games.engine.cards import Card
from games.engine.events import BotLevel
from games.engine.moves import ask, oh_no
from games.engine.rules import Rules
from games.management import arena
from tests.support import simulated
from tests.support.positions import Position

pytestmark = pytest.mark.once

EASY = levels.LEVELS[BotLevel.EASY]


def choices(strategy, table, name):
    return {strategy(table.view(name), table.seen_by(name), Random(seed)) for seed in range(30)}


def test_tidy_and_memory_cover_a_set_whenever_they_can():
    table = Position(a="fox oh_no", b="bear | lion")

    assert choices(baselines.play_random, table, "a") == {ask(1, Card.FOX), oh_no(1, Card.LION)}
    assert choices(baselines.play_tidy, table, "a") == {oh_no(1, Card.LION)}
    assert choices(baselines.play_memory, table, "a") == {oh_no(1, Card.LION)}


def test_normal_remembers_an_ask_and_easy_forgets_it():
    table = Position(a="fox", b="fox owl", c="bear")
    table.ask("a", "c", "fox")

    assert choices(levels.LEVELS[BotLevel.NORMAL], table, "b") == {ask(0, Card.FOX)}
    assert choices(EASY, table, "b") == set(table.legal_moves("b"))


def test_easy_spoils_a_set_only_of_someone_who_is_ahead_or_when_it_must():
    assert choices(EASY, Position(a="fox oh_no | owl", b="bear | lion"), "a") == {ask(1, Card.FOX)}
    assert choices(EASY, Position(a="fox oh_no", b="bear | lion"), "a") == {oh_no(1, Card.LION)}
    assert choices(EASY, Position(a="oh_no | owl", b="bear | lion"), "a") == {oh_no(1, Card.LION)}


@pytest.mark.parametrize("level", BotLevel)
def test_every_level_can_take_over_any_seat_at_any_moment_even_a_resigned_one(level):
    resigned_callers = 0
    for game in simulated.games(31)[::5] + simulated.games(16, quick=True)[::5]:
        for state, history in list(game.moments())[:-1]:
            view, seen = simulated.knowledge(state, history, state.caller)
            assert levels.choose(level, view, seen, Random(1)) in view.legal_moves
            resigned_callers += state.caller in state.resigned
    assert resigned_callers


@pytest.mark.parametrize(
    ("players", "games", "rules", "least"),
    [
        ("normal easy", 200, Rules(), 0.6),
        ("normal easy", 200, Rules(quick=True), 0.55),
        ("normal easy easy easy", 100, Rules(quick=True), 1.2 / 4),
        pytest.param("expert normal", 300, Rules(quick=True), 0.52, marks=pytest.mark.slow),
        ("expert normal normal normal", 60, Rules(quick=True), 1.2 / 4),
        pytest.param("expert normal", 100, Rules(), 0.52, marks=pytest.mark.slow),
        pytest.param("expert normal normal", 40, Rules(any_set_plays_again=False), 1.2 / 3, marks=pytest.mark.slow),
        ("expert normal normal normal normal", 40, Rules(), 1.2 / 5),
    ],
)
def test_each_level_beats_the_one_below(players, games, rules, least):
    match = arena.Match(tuple(players.split()), games, seed=0, rules=rules)

    assert sum(tallies[0].wins for tallies in arena.play(match, processes=1)) >= least * games
