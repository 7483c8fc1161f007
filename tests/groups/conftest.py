"""A family with a league, and a teacher with a class."""

import pytest

from tests.support.families import adult, child_of
from tests.support.groups import group_of, let_in, pupils_of


@pytest.fixture
def gran(api, clock):
    return adult(api, "Gran")


@pytest.fixture
def mum(api, clock):
    return adult(api, "Mum")


@pytest.fixture
def kit(mum):
    return child_of(mum)


@pytest.fixture
def league(gran, mum, kit, bob):
    """Gran runs it. Mum, her child Kit and the guest Bob are in it."""
    return let_in(gran, group_of(gran, mum, bob), kit, by=mum)


@pytest.fixture
def school(gran):
    return group_of(gran, name="Class 2")


@pytest.fixture
def pupils(gran, school):
    return pupils_of(gran, school, "Mia", "Leo", "Zoe", "Sam")
