"""Staff who are logged in, and players on one API: the dashboard does not care which."""

import pytest

from ohno_service.staff.models import Role
from tests.dashboard.desk import Desk
from tests.support.browser import chromium, open_page  # noqa: F401
from tests.support.clients import Person
from tests.support.tables import USUAL, start


@pytest.fixture(autouse=True)
def no_second_factor(settings):
    """A test of it turns it on."""
    settings.REQUIRE_SECOND_FACTOR = False


@pytest.fixture
def api(db, settings):
    settings.SANDBOX = True
    return Person("rest")


@pytest.fixture
def game(ann, bob):
    return start(ann, bob, deck=USUAL)


@pytest.fixture
def viewer(db):
    return Desk.of("vera", Role.VIEWER)


@pytest.fixture
def support(db):
    return Desk.of("sam", Role.SUPPORT)


@pytest.fixture
def admin(db):
    return Desk.of("ada", Role.ADMIN)
