"""The settings that add that migration."""

from ohno_service.settings import *  # noqa: F403

MIGRATION_MODULES = {"games": "benchmarks.drill.next_release.migrations"}
