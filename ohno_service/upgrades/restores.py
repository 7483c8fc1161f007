"""Noticing at a start that the database is a restored copy, so that no app keeps what the restore has undone."""

import logging
from datetime import datetime

from django.db import connection, transaction

from games.play import outages
from ohno_service.base import identity
from ohno_service.base.db import sql
from ohno_service.base.models import Heartbeat, ServiceState
from ohno_service.flows.address_moves import waiting
from ohno_service.updates import numbering
from ohno_service.upgrades import pause

logger = logging.getLogger(__name__)

EMBEDDED = "embedded"
# What `ohno backup` writes as a copy's location. No database that is being served has it.
IN_A_BACKUP = "backup"
# Restoring a dump makes each table anew, in this cluster or another. A replica has the same two numbers.
_OF_POSTGRES = "SELECT system_identifier || '/' || 'base_servicestate'::regclass::oid FROM pg_control_system()"


def notice(*, now: datetime) -> None:
    """If this is another copy than the one that was last served, end every cursor and mark a pause for the clocks.

    Call it with the migration lock held.
    """
    here = str(sql.run(sql.database(), _OF_POSTGRES, [])[0][0]) if connection.vendor == "postgresql" else EMBEDDED
    if (before := identity.state().location) == here:
        return
    with transaction.atomic():
        ServiceState.objects.update(location=here)
        if before:
            swept_at = Heartbeat.objects.filter(name=outages.HEARTBEAT).values_list("at", flat=True).first()
            logger.warning("The database has been restored or moved, so every app will read everything again")
            ServiceState.objects.update(restored_at=now, restored_from=swept_at)
            numbering.end_every_cursor(now=now)
            waiting.ask_again(now=now)
            pause.begin(now=now)
