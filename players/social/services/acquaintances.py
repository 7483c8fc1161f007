"""Recording that players have come to know each other, or are strangers again."""

from collections.abc import Collection, Sequence
from datetime import datetime
from uuid import UUID

from django.conf import settings

from ohno_service.base.jobs import followups
from ohno_service.base.models import Fact
from players import contact
from players.accounts.models import Player
from players.names import screen
from players.social.models import Acquaintance


def introduce(player_id: UUID, other_ids: Collection[UUID]) -> None:
    pairs = [pair for other_id in other_ids for pair in ((player_id, other_id), (other_id, player_id))]
    rows = [Acquaintance(player_id=one, other_id=other) for one, other in sorted(pairs)]
    Acquaintance.objects.bulk_create(rows, ignore_conflicts=True)


def note_meeting(player: Player, others: Sequence[Player], *, now: datetime) -> None:
    """Have names sent to the apps again where a player and one of the others saw made-up names until now.

    Call it before writing the row that makes them know each other.
    """
    hidden = [other for other in others if _hide_names(player, other, now)]
    known = contact.known_to(player.id, [other.id for other in hidden])
    for other in hidden:
        if other.id not in known:
            followups.note(Fact.PROFILE_CHANGED, player.id, other.id, now=now)


def note_parting(player: Player, other: Player, *, now: datetime) -> None:
    """Have two players' names sent to the apps again, if they now see each other's made-up names.

    Call it after deleting the row that made them know each other.
    """
    note_meeting(player, [other], now=now)


def _hide_names(one: Player, other: Player, now: datetime) -> bool:
    hidden = (contact.is_minor(each, now=now) or screen.is_unfit(each.display_name) for each in (one, other))
    return bool(settings.HIDE_STRANGERS_NAMES) or any(hidden)
