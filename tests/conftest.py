"""Fixtures for every test, and the choice of which tests one pass runs."""

import os

import pytest
import time_machine

from ohno_service.base import throttle
from tests.support.clients import Person
from tests.support.clock import START, Clock

ON_POSTGRES = bool(os.environ.get("DATABASE_URL") and os.environ.get("REDIS_URL"))


def pytest_collection_modifyitems(config, items):
    """Tests that need Postgres belong to the Postgres pass, where a missing service fails them."""
    left_out = [item for item in items if item.get_closest_marker("postgres") and not ON_POSTGRES]
    config.hook.pytest_deselected(items=left_out)
    items[:] = [item for item in items if item not in left_out]


@pytest.fixture(autouse=True)
def no_rate_limits(settings):
    """A test of a limit turns them back on."""
    settings.RATE_LIMITS = False
    throttle.forget()


@pytest.fixture(params=["rest", "graphql"])
def api(request, db, settings):
    """Nobody in particular, on each API in turn. The sandbox is on, so that a story can choose its deck."""
    settings.SANDBOX = True
    return Person(request.param)


@pytest.fixture
def ann(api):
    return api.guest("Ann")


@pytest.fixture
def bob(api):
    return api.guest("Bob")


@pytest.fixture
def cat(api):
    return api.guest("Cat")


@pytest.fixture
def clock():
    with time_machine.travel(START, tick=False) as traveller:
        yield Clock(traveller)
