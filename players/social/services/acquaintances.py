"""Recording that players have come to know each other, or are strangers again."""

from collections.abc import Collection, Sequence
from datetime import datetime
from uuid import UUID

from ohno_service.base.jobs import followups
from ohno_service.base.models import Fact
from players import contact
from players.accounts.models import Player
from players.families import guardians
from players.social.models import Acquaintance


def introduce(player_id: UUID, other_ids: Collection[UUID]) -> None:
    pairs = [pair for other_id in other_ids for pair in ((player_id, other_id), (other_id, player_id))]
    rows = [Acquaintance(player_id=one, other_id=other) for one, other in sorted(pairs)]
    Acquaintance.objects.bulk_create(rows, ignore_conflicts=True)


def introduce_relatives(player: Player, others: Collection[Player]) -> None:
    """Record that a child has sat down with a guardian, or with a child they know who shares one.

    `contact.out_of_sight` depends on it.
    """
    near = [each.id for each in others if any(one.is_child and not one.pupil_of for one in (player, each))]
    if near and (relatives := guardians.relatives_among(player.id, near)):
        introduce(player.id, contact.known_to(player.id, relatives))


def note_meeting(player: Player, others: Sequence[Player], *, now: datetime) -> None:
    """Have names sent to the apps again where a player and one of the others saw made-up names until now.

    Call it before writing the row that makes them know each other.
    """
    known = contact.known_to(player.id, [other.id for other in others])
    for other in others:
        if other.id not in known:
            followups.note(Fact.PROFILE_CHANGED, player.id, other.id, now=now)


def note_parting(player: Player, other: Player, *, now: datetime) -> None:
    """Have two players' names sent to the apps again, if they now see each other's made-up names.

    Call it after deleting the row that made them know each other.
    """
    note_meeting(player, [other], now=now)
