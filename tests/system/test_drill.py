"""A short fault drill. `make drill` runs the long one."""

import pytest

from benchmarks.drill import slips
from benchmarks.drill.run import drill


@pytest.mark.postgres
@pytest.mark.slow
@pytest.mark.deploy
@pytest.mark.git
@pytest.mark.timeout(480)
def test_nothing_is_lost_under_one_of_each_fault_and_the_checker_finds_planted_ones():
    outcome = drill(moves=400, faults=7, seed=1)

    assert (outcome.complaints, outcome.missed_plants) == ({}, [])
    assert (len(outcome.faults), len(outcome.records.moves) >= 400) == (9, True)
    assert outcome.studio.taken


@pytest.mark.postgres
@pytest.mark.slow
@pytest.mark.deploy
@pytest.mark.git
@pytest.mark.timeout(480)
@pytest.mark.parametrize(("database", "count"), [("embedded", 4), ("Postgres", 3)])
def test_an_operators_slip_loses_no_account_leaves_no_false_copy_and_is_named_by_the_doctor(database, count):
    outcome = slips.drill(database, seed=1)

    assert (outcome.complaints, outcome.missed_plants) == ({}, [])
    assert (len(outcome.slips), outcome.taps >= 10) == (count, True)
