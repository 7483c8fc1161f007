"""Races need real commits. They run on both databases, and Postgres is the judge."""

import pytest

from tests.support.clients import Person


@pytest.fixture
def api(transactional_db, settings):
    settings.SANDBOX = True
    return Person("rest")
