"""Migrating the database and checking the secret key when a command starts. Many processes may do so at once."""

import logging
import secrets
from contextlib import suppress
from pathlib import Path

import psycopg
from django.conf import settings
from django.core.management import call_command
from django.core.management.base import CommandError
from django.core.management.commands import migrate
from django.db import OperationalError, connection
from django.utils.crypto import salted_hmac

from ohno_service.base import identity
from ohno_service.base.db import sql
from ohno_service.base.models import ServiceState
from ohno_service.config import embedded
from ohno_service.management import rotation
from ohno_service.management.backups import copies
from ohno_service.upgrades import lock, schema, steps

logger = logging.getLogger(__name__)

_TRIES = 3
_ANOTHER_KEY = (
    "OHNO_SECRET_KEY differs from that of the last process to start on this database. Set the same key on every "
    "machine. If you have just changed it, put the one before in OHNO_OLD_SECRET_KEYS, or second factors, login cards, "
    "Web Push and mailed links will fail."
)


def prepare(*, key_is_lost: bool = False) -> None:
    """Apply any migrations and check the secret key, under a lock. If Postgres restarts meanwhile, try it all again."""
    for tries_left in reversed(range(_TRIES)):
        try:
            with lock.held():
                if schema.count_pending():
                    steps.before_migrating()
                    call_command(migrate.Command(), interactive=False, verbosity=0, skip_checks=True)
                _compare_secret_keys(key_is_lost)
                if connection.vendor == "sqlite":
                    _stamp_the_database()
            return
        except (OperationalError, psycopg.OperationalError):
            if not tries_left:
                raise
            sql.drop_dead_connections()


def key_digest(key: str | None = None) -> str:
    return salted_hmac("ohno.key-digest", "", key, algorithm="sha256").hexdigest()


def _compare_secret_keys(key_is_lost: bool) -> None:
    state = identity.state()
    before = {key_digest(key): key for key in settings.SECRET_KEY_FALLBACKS}.get(state.key_digest)
    if before:
        rotation.keep_vapid_key(before)
    elif state.key_digest not in ("", key_digest()):
        if settings.HTTPS and not key_is_lost:
            raise CommandError(f"{_ANOTHER_KEY} If the one before is lost, run `ohno reseal --key-is-lost`.")
        logger.warning(_ANOTHER_KEY)
    ServiceState.objects.update(key_digest=key_digest())


def _stamp_the_database() -> None:
    """Write a new random number into the embedded database's file and beside it, for `embedded.log_matches`."""
    path, stamp = Path(connection.settings_dict["NAME"]).with_name(embedded.STAMP), 1 + secrets.randbelow(2**31 - 1)
    path.unlink(missing_ok=True)
    copies.flush(path.parent)
    with connection.cursor() as cursor:
        cursor.execute(f"PRAGMA user_version = {stamp}")
        is_still_in_the_log = cursor.execute("PRAGMA wal_checkpoint(FULL)").fetchone()[0]
    if not is_still_in_the_log:
        with suppress(OSError):  # The disk may be full, and the service must start all the same.
            copies.write(path, str(stamp))
