"""Several workers that rate the same games at the same instant."""

import pytest

from tests.support.clock import follow_up
from tests.support.races import at_once, committed_api  # noqa: F401

pytestmark = pytest.mark.both_databases


def test_workers_at_once_settle_each_rated_game_exactly_once(ann, bob):
    for _ in range(3):
        ann.find_game(seats=2, rated=True)
        bob.resign(bob.find_game(seats=2, rated=True))

    at_once(*[follow_up] * 4)

    assert (ann.get_rating()["games"], bob.get_rating()["games"]) == (3, 3)
