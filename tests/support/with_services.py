"""Run a command with a throwaway Postgres and Redis: `python -m tests.support.with_services make test-all`."""

import os
import subprocess
import sys

from tests.support.services import Postgres, Redis

if __name__ == "__main__":
    with Postgres("fsync=off") as postgres, Redis() as redis:
        addresses = {"DATABASE_URL": postgres.create_database("ohno"), "REDIS_URL": redis.url}
        sys.exit(subprocess.run(sys.argv[1:], env=os.environ | addresses).returncode)
