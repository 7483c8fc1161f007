"""Real servers. Tests here talk to them over the network, and never through this process's own database."""

from uuid import uuid4

import pytest

from tests.support.services import Postgres, Redis, migrate


@pytest.fixture(scope="session")
def own_postgres(tmp_path_factory):
    """One that a test may stop."""
    with Postgres("fsync=off", "ssl=on") as postgres:
        migrate(DATABASE_URL=postgres.create_database("migrated"), OHNO_DATA_DIR=tmp_path_factory.mktemp("data"))
        yield postgres


@pytest.fixture
def own_redis():
    with Redis() as redis:
        yield redis


@pytest.fixture
def deployment(own_postgres, own_redis, tmp_path):
    """The settings of a deployment whose database is migrated, and has no rows."""
    return {
        "DATABASE_URL": own_postgres.create_database(f"db_{uuid4().hex}", "migrated"),
        "REDIS_URL": own_redis.url,
        "OHNO_DATA_DIR": tmp_path,
        "OHNO_MIN_TURN_SECONDS": 1,
        "OHNO_SANDBOX": 1,
        "OHNO_RATE_LIMITS": "off",
    }
