from tests.system.conftest import deployment, own_postgres, own_redis  # noqa: F401
