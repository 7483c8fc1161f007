"""The settings of the drill's next release, which add its migration."""

from ohno_service.settings import *  # noqa: F403

MIGRATION_MODULES = {"games": "benchmarks.drill.next_release.migrations"}
