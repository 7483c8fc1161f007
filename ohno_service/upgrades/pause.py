"""Giving the pause of an upgrade back to everything that has a deadline."""

import logging
from datetime import datetime

from django.db import transaction

from games.play import outages
from ohno_service.base.models import Heartbeat

logger = logging.getLogger(__name__)

# This heartbeat exists from just before a migration until the service has started again.
_MARK = "paused for an upgrade"


def begin(*, now: datetime) -> None:
    """Mark the service as paused. Call it before migrating, so that a crash on the way cannot lose the mark."""
    Heartbeat.objects.get_or_create(name=_MARK, defaults={"at": now})


def end(*, now: datetime) -> None:
    """Add the pause, if there was one, to turns, rounds and the lives of lobbies and idle games.

    The pause runs from the last sweep of the clocks until `now`. Call it with the migration lock held.
    """
    mark = Heartbeat.objects.filter(name=_MARK).first()
    if mark is None:
        return
    # The mark goes and the heartbeat moves in the same commit, so the time is given once, and not again as an outage.
    with transaction.atomic():
        beat, _ = Heartbeat.objects.select_for_update().get_or_create(name=outages.HEARTBEAT, defaults={"at": mark.at})
        mark.delete()
        if now > beat.at:
            logger.info("The upgrade paused the service for %s, so running clocks get that time back", now - beat.at)
            outages.extend_all(now - beat.at, now=now)
            Heartbeat.objects.filter(name__in=[outages.HEARTBEAT, outages.WEB_HEARTBEAT]).update(at=now)
