"""Clearing a deleted player out of the notes and reasons that staff have typed."""

import re

from django.db.models import Q

from ohno_service.staff.models import AuditEntry
from players.accounts.models import Player

REMOVED = "[removed]"


def forget(player: Player) -> None:
    """Remove a player from the reasons and notes in the audit log.

    Text about them or their games is removed whole, as it may hold an earlier name. Elsewhere only their name and email
    address are removed. So is the name that they gave to a group which staff have closed.
    """
    entries = AuditEntry.objects
    entries.filter(Q(player=player) | Q(game_id__in=player.seats.values("game_id"))).update(reason=REMOVED)
    email = player.account.email if player.account and not player.is_child else None
    for words in filter(None, (email, player.display_name)):
        _remove(words)
    if not player.is_child:
        for entry in entries.filter(action="close_group", details__named_by=str(player.id)):
            entries.filter(id=entry.id).update(details={"group": entry.details["group"]})


def forget_address(email: str) -> None:
    """Remove an address that no account will hold, so that no later deletion could find it."""
    _remove(email)


def _remove(words: str) -> None:
    entries = AuditEntry.objects
    whole = re.compile(rf"(?<![A-Za-z0-9]){re.escape(words)}(?![A-Za-z0-9])", re.IGNORECASE)
    for entry_id, reason in entries.filter(reason__icontains=words).values_list("id", "reason"):
        if whole.search(reason):
            entries.filter(id=entry_id, reason=reason).update(reason=whole.sub(REMOVED, reason))
