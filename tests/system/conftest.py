"""Real servers. Tests here talk to them over the network, and never through this process's own database."""

from uuid import uuid4

import pytest

from tests.support.services import Postgres, Redis


@pytest.fixture(scope="session")
def own_postgres():
    """One that a test may stop."""
    with Postgres("fsync=off") as postgres:
        yield postgres


@pytest.fixture
def own_redis():
    with Redis() as redis:
        yield redis


@pytest.fixture
def deployment(own_postgres, own_redis, tmp_path):
    """The settings of a deployment with an empty database."""
    return {
        "DATABASE_URL": own_postgres.create_database(f"db_{uuid4().hex}"),
        "REDIS_URL": own_redis.url,
        "OHNO_DATA_DIR": tmp_path,
        "OHNO_MIN_TURN_SECONDS": 1,
        "OHNO_SANDBOX": 1,
        "OHNO_RATE_LIMITS": "off",
    }
