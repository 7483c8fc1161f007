"""Setting a player's vacation, which stops their clocks and has a yearly allowance."""

import math
from datetime import datetime, timedelta
from uuid import UUID

from django.db import transaction

from ohno_service.base.errors import InvalidInput
from ohno_service.base.reasons import Reason
from players.accounts.models import Player
from players.accounts.selectors import profiles
from players.accounts.services import locks


@transaction.atomic
def set_vacation(player_id: UUID, until: datetime | None, *, now: datetime) -> Player:
    """Start or change a player's vacation, or end it if `until` is None.

    The whole vacation is taken from the allowance at once. Any part that goes unused is given back.
    """
    if until is not None and until.tzinfo is None:
        raise InvalidInput("until needs an offset from UTC, as in 2030-07-01T08:00:00Z.", field="until")
    if until is not None and until <= now:
        raise InvalidInput("until must lie in the future.", reason=Reason.VACATION_IN_THE_PAST, field="until")
    player = locks.player(player_id)
    unused = max((player.vacation_until or now) - now, timedelta())
    available = min(profiles.vacation_left(player, now) + unused, profiles.VACATION_PER_YEAR)
    wanted = (until or now) - now
    if wanted > available:
        raise InvalidInput(
            f"Only {available.days} days and {available.seconds // 3600} hours of vacation are left.",
            reason=Reason.VACATION_USED_UP,
            field="until",
            params={"days": available.days},
        )

    player.vacation_until = now + wanted if until else None
    player.vacation_year = now.year
    # Rounded up, or a vacation that is renewed several times a second would cost nothing.
    player.vacation_seconds_used = math.ceil((profiles.VACATION_PER_YEAR - available + wanted).total_seconds())
    player.save()
    return player
