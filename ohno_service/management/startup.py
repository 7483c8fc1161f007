"""Migrating the database and checking the secret key when a command starts. Many processes may do so at once."""

import logging

import psycopg
from django.conf import settings
from django.core.management import call_command
from django.core.management.commands import migrate
from django.db import OperationalError
from django.utils.crypto import salted_hmac

from ohno_service.base.db import sql
from ohno_service.base.models import ServiceState
from ohno_service.management import rotation
from ohno_service.upgrades import lock, schema, steps

logger = logging.getLogger(__name__)

_TRIES = 3


def prepare() -> None:
    """Apply any migrations and check the secret key, under a lock. If Postgres restarts meanwhile, try it all again."""
    for tries_left in reversed(range(_TRIES)):
        try:
            with lock.held():
                if schema.count_pending():
                    steps.before_migrating()
                    call_command(migrate.Command(), interactive=False, verbosity=0, skip_checks=True)
                _compare_secret_keys()
            return
        except (OperationalError, psycopg.OperationalError):
            if not tries_left:
                raise
            sql.drop_dead_connections()


def key_digest(key: str | None = None) -> str:
    return salted_hmac("ohno.key-digest", "", key, algorithm="sha256").hexdigest()


def _compare_secret_keys() -> None:
    state, _ = ServiceState.objects.get_or_create(id=1)
    before = {key_digest(key): key for key in settings.SECRET_KEY_FALLBACKS}.get(state.key_digest)
    if before:
        rotation.keep_vapid_key(before)
    elif state.key_digest not in ("", key_digest()):
        logger.warning(
            "OHNO_SECRET_KEY differs from that of the last process to start on this database. Set the same key on "
            "every machine. If you have just changed it, put the one before in OHNO_OLD_SECRET_KEYS, or second "
            "factors, Web Push and mailed links will fail."
        )
    ServiceState.objects.update(key_digest=key_digest())
