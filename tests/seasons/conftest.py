"""Seasons are played by the groups of tests/groups."""

from tests.groups.conftest import gran, kit, league, mum, pupils, school  # noqa: F401
