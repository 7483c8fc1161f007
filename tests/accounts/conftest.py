"""A family for each story."""

import pytest

from tests.support.browser import chromium, open_page  # noqa: F401
from tests.support.families import adult, child_of


@pytest.fixture
def mum(api):
    return adult(api, "Mum")


@pytest.fixture
def kit(mum):
    return child_of(mum, "Kit")
