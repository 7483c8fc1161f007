"""Fixtures for every test, and the choice of which tests to run."""

import os
import shutil

import pytest
import time_machine

from games.writes import changes
from ohno_service.base import throttle
from ohno_service.flows import old_apps
from tests import tiers
from tests.support import commits, saves
from tests.support.clients import Person
from tests.support.clock import START, Clock
from tests.support.families import adult, child_of

# The programs that the tests with each marker need.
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


def pytest_addoption(parser: pytest.Parser) -> None:
    passes = tiers.QUICK_PASSES + tiers.FULL_PASSES
    parser.addoption("--ci-pass", choices=passes, help="Run one pass of CI. A missing program fails its tests.")


def pytest_configure(config: pytest.Config) -> None:
    ci_pass = config.getoption("--ci-pass")
    if ci_pass and has_services() != (ci_pass in tiers.POSTGRES_PASSES):
        wanted = "unset" if has_services() else "set"
        raise pytest.UsageError(f"The pass {ci_pass} needs DATABASE_URL and REDIS_URL to be {wanted}.")


def has_services() -> bool:
    return bool(os.environ.get("DATABASE_URL") and os.environ.get("REDIS_URL"))


def left_out(config: pytest.Config) -> dict[str, str]:
    """Return the markers whose tests this run leaves out, each with its reason. A pass of CI leaves out none."""
    if config.getoption("--ci-pass"):
        return {}
    reasons = {
        marker: f"needs {' and '.join(programs)}"
        for marker, programs in PROGRAMS.items()
        if not all(map(shutil.which, programs))
    }
    if not has_services():
        reasons["postgres"] = "needs DATABASE_URL and REDIS_URL"
    if not os.environ.get("OHNO_TEST_SLOW"):
        reasons["slow"] = "`make test-all` runs them"
    return reasons


def pytest_terminal_summary(terminalreporter: pytest.TerminalReporter, config: pytest.Config) -> None:
    for marker, why in left_out(config).items():
        terminalreporter.write_line(f"left out: tests marked {marker} ({why})")


@pytest.hookimpl(tryfirst=True)  # So that `-m slow` sees the marks that this adds.
def pytest_collection_modifyitems(config: pytest.Config, items: list[pytest.Item]) -> None:
    ci_pass, markers = config.getoption("--ci-pass"), left_out(config)
    kept, dropped = [], []
    for item in items:
        in_pass = not ci_pass or ci_pass in tiers.passes_of(item)
        if (tiers.is_a_twin(item) or item.get_closest_marker("browser")) and not item.get_closest_marker("always"):
            item.add_marker(pytest.mark.slow)
        (kept if in_pass and not any(map(item.get_closest_marker, markers)) else dropped).append(item)
    config.hook.pytest_deselected(items=dropped)
    items[:] = kept


@pytest.fixture(autouse=True)
def no_rate_limits(settings):
    """A test of a limit turns them back on."""
    settings.RATE_LIMITS = False
    throttle.forget()
    old_apps.forget()


@pytest.fixture(autouse=True)
def work_after_commits(monkeypatch):
    commits.follow(monkeypatch)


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
