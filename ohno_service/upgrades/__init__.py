"""Upgrading with a short pause: stop the old release, migrate the database, and start the new one."""
