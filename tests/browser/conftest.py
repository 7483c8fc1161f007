"""A real server, and phones with real Chromium."""

from functools import partial
from uuid import uuid4

import pytest
from playwright.sync_api import expect

from tests.browser import screens
from tests.browser.phones import Phone, profile_of, starting_with
from tests.support.browser import PHONE, chromium, open_page  # noqa: F401
from tests.support.clients import OverHttp, Person
from tests.support.families import child_of
from tests.support.services import Server
from tests.support.tables import USUAL, start

expect.set_options(timeout=30_000)


@pytest.fixture(scope="package")
def server(tmp_path_factory):
    with Server(OHNO_DATA_DIR=tmp_path_factory.mktemp("data"), OHNO_SANDBOX=1, OHNO_RATE_LIMITS="off") as running:
        yield running
        assert "Traceback" not in running.log


@pytest.fixture
def api(server):
    return Person("rest", OverHttp(server.url))


@pytest.fixture
def game(ann, bob):
    return start(ann, bob, deck=USUAL)


@pytest.fixture
def email():
    return f"{uuid4().hex}@example.com"


@pytest.fixture
def mum(api, email):
    guest = api.guest("Mum")
    guest.start_email_login(email=email)
    guest.confirm_email_login(email=email, **api.get_sandbox_email_code(email=email))
    return guest


@pytest.fixture
def kit(mum):
    return child_of(mum)


@pytest.fixture
def tour(phone, api, mum, kit):
    """`tour(**options)` goes through every screen."""
    return partial(screens.tour, phone, api, mum, kit)


@pytest.fixture
def phone(open_page, server):  # noqa: F811
    """`phone()` is a newcomer's, and `phone(ann, game)` has Ann at that table. Breaking the policy fails the test."""
    blocked = []

    def phone(person=None, game=None, pace="instant", beside=(), kept=None, **options):
        page = open_page(server.url, **{**PHONE, **options})
        profiles = person and profile_of(person, *beside)
        page.add_init_script(starting_with(**{"preferences": {"pace": pace}, "profiles": profiles, **(kept or {})}))
        page.on("console", lambda said: "Content Security Policy" in said.text and blocked.append(said.text))
        return Phone(page).visit(f"games/{game['id']}" if game else "")

    yield phone
    assert blocked == []
