"""Fixtures for every test, and the choice of which tests one pass runs."""

import os
import shutil

import pytest
import time_machine

from games.services import changes
from ohno_service.base import throttle
from ohno_service.flows import old_apps
from tests.support import saves
from tests.support.clients import Person
from tests.support.clock import START, Clock
from tests.support.families import adult, child_of

# `make test` needs only Python, so it leaves out tests whose programs are missing, and says so. With
# OHNO_TEST_EVERYTHING, as in CI, a missing program fails them. Postgres tests belong to the Postgres pass.
PROGRAMS = {
    "browser": ["chromium"],
    "compiler": ["cc"],
    "compose": ["docker-compose"],
    "curl": ["curl", "jq"],
    "deploy": ["caddy", "nginx", "prometheus", "promtool", "systemd-analyze"],
    "engines": ["firefox-esr", "WebKitWebDriver", "xvfb-run"],
    "git": ["git"],
    "node": ["npm"],
    "pgbouncer": ["pgbouncer"],
    "postgres": ["redis-server", "pg_dump"],
}
LEFT_OUT = {
    marker: f"needs {' and '.join(programs)}"
    for marker, programs in PROGRAMS.items()
    if not (all(map(shutil.which, programs)) or os.environ.get("OHNO_TEST_EVERYTHING"))
}
if not (os.environ.get("DATABASE_URL") and os.environ.get("REDIS_URL")):
    LEFT_OUT["postgres"] = "needs DATABASE_URL and REDIS_URL"
if not (os.environ.get("OHNO_TEST_EVERYTHING") or os.environ.get("OHNO_TEST_SLOW")):
    LEFT_OUT["slow"] = "`make test-all` runs them"


def pytest_terminal_summary(terminalreporter):
    for marker, why in LEFT_OUT.items():
        terminalreporter.write_line(f"left out: tests marked {marker} ({why})")


def api_of(item):
    return item.callspec.params.get("api") if hasattr(item, "callspec") else None


def is_a_twin(item):
    """Whether this tells on GraphQL a story that is told on REST too."""
    return api_of(item) == "graphql"


@pytest.hookimpl(tryfirst=True)  # So that `-m slow` sees the marks that this adds.
def pytest_collection_modifyitems(config, items):
    twinned = {item.function for item in items if is_a_twin(item)}
    for item in items:
        # The twin tells it on Postgres. Only the API's own tests need both APIs there.
        needs_both = item.path.parent.name == "api" or item.get_closest_marker("postgres")
        if api_of(item) == "rest" and item.function in twinned and not needs_both:
            item.add_marker(pytest.mark.once)
        if (is_a_twin(item) or item.get_closest_marker("browser")) and not item.get_closest_marker("always"):
            item.add_marker(pytest.mark.slow)
    left_out = [item for item in items if any(item.get_closest_marker(marker) for marker in LEFT_OUT)]
    config.hook.pytest_deselected(items=left_out)
    items[:] = [item for item in items if item not in left_out]


@pytest.fixture(autouse=True)
def no_rate_limits(settings):
    """A test of a limit turns them back on."""
    settings.RATE_LIMITS = False
    throttle.forget()
    old_apps.forget()


@pytest.fixture(autouse=True)
def lost_changes(monkeypatch):
    """Compares every saved table with a fresh read. It fails the test at its end, where no handler can hide it."""
    lost, conclude = [], changes.conclude

    def conclude_and_compare(table, **options):
        conclude(table, **options)
        lost.extend(saves.unsaved(table))

    monkeypatch.setattr(changes, "conclude", conclude_and_compare)
    yield lost
    assert lost == [], "store.save did not write these. Add the column to its lists, or mark the row as changed."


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
def mum(api):
    return adult(api, "Mum")


@pytest.fixture
def kit(mum):
    return child_of(mum, "Kit")


@pytest.fixture
def clock():
    with time_machine.travel(START, tick=False) as traveller:
        yield Clock(traveller)
