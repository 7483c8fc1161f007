"""The arena command."""

from collections import Counter
from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from games.management.arena import Tally
from games.management.commands.arena import Command

pytestmark = pytest.mark.once


def run(*arguments):
    """Each player's name, wins, rate and interval."""
    out = StringIO()
    call_command(Command(), *arguments, stdout=out)
    return [line.split()[:6] for line in out.getvalue().splitlines()[2:]]


def test_a_seed_gives_the_same_table_on_any_number_of_processes_and_in_any_letter_case():
    table = run("normal", "easy", "random", "--games=45", "--processes=1")

    assert [row[0] for row in table] == ["normal", "easy", "random"]
    assert sum(int(row[1]) for row in table) == 45
    assert run("NORMAL", " Easy", "random", "--games=45", "--processes=2") == table
    assert run("normal", "easy", "random", "--games=45", "--processes=1", "--seed=1") != table


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["expert"], "2 to 5 players"),
        (["easy"] * 6, "2 to 5 players"),
        (["expert", "wizard"], "no player 'wizard'"),
        (["easy:pigeon", "easy"], "no habit 'pigeon'"),
        (["--games=0"], "--games must be from 1"),
        (["--games=1000001"], "--games must be from 1"),
        (["--processes=-1"], "--processes must be from 1"),
    ],
)
def test_bad_arguments_are_refused_with_their_cause(arguments, cause):
    with pytest.raises(CommandError, match=cause):
        run(*arguments)


def test_the_interval_is_wilsons_and_times_are_quantiles():
    tally = Tally(games=100, wins=50, microseconds=Counter({9000: 2, 1000: 98}))

    assert tally.interval() == pytest.approx((0.4038, 0.5962), abs=1e-4)
    assert (tally.milliseconds(0.5), tally.milliseconds(0.99)) == (1, 9)


def test_a_plan_or_the_quick_game_saves_most_of_the_visits_of_a_player_by_post():
    def visits(habit, *more):
        return float(run(f"memory:{habit}", "memory", "--games=20", "--processes=1", *more)[-1][3].rstrip(","))

    assert visits("sure") < visits("post") / 2
    assert visits("sure", "--quick") < visits("post", "--quick") < visits("post") / 2
