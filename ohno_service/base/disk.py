"""Knowing that the database's disk is full, from its free space or from a write that has just failed."""

import logging
import shutil
import sqlite3
import time
from pathlib import Path

import psycopg
from django.db import connection

from ohno_service.base import redis_client

logger = logging.getLogger(__name__)

FULL = "Disk full: the database cannot be written. Free some space, and play goes on by itself."
# With less than this, some writes still fit into space that SQLite already has, and others do not.
_RESERVE_BYTES = 2**20
_REMEMBERED_SECONDS = 10
_KEY = "ohno:disk-full"

_failed_at = -float("inf")


def free_bytes() -> int | None:
    """Return the free space beside the embedded database, or None with Postgres, whose disk cannot be seen."""
    if connection.vendor != "sqlite":
        return None
    return shutil.disk_usage(Path(connection.settings_dict["NAME"]).parent).free


def is_full() -> bool:
    if _has_no_room() or time.monotonic() - _failed_at < _REMEMBERED_SECONDS:
        return True
    return bool(redis_client.attempt(lambda client: client.exists(_KEY)))


def note_failure(error: BaseException) -> bool:
    """Return whether a database error comes from a full disk. If so, log it, and remember it for a few seconds."""
    global _failed_at
    cause = error.__cause__
    said_so = isinstance(cause, psycopg.errors.DiskFull) or getattr(cause, "sqlite_errorcode", 0) == sqlite3.SQLITE_FULL
    if not (said_so or _has_no_room()):
        return False
    _failed_at = time.monotonic()
    redis_client.attempt(lambda client: client.set(_KEY, 1, ex=_REMEMBERED_SECONDS))
    logger.error(FULL)
    return True


def _has_no_room() -> bool:
    free = free_bytes()
    return free is not None and free < _RESERVE_BYTES
