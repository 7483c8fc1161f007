"""The sentences in which a repair's page says what it will do, and to whom."""

from collections.abc import Callable
from datetime import datetime

from django.utils import timezone, translation

from ohno_service.dashboard import words
from ohno_service.flows.consequences import effects, rehearsal
from ohno_service.flows.consequences.snapshots import Scope
from players.accounts.models import Player
from players.accounts.selectors import accounts
from players.families import guardians
from players.sign_in.models import Identity


def rehearsed(scope: Scope, action: Callable[[datetime], object]) -> list[str]:
    """Run a change, roll it back, and return what it did. Staff see the names that were typed."""
    now = timezone.now()
    changes = rehearsal.rehearse(scope, lambda: action(now), now=now)
    named = Player.objects.filter(id__in={each for change in changes for each in (*change.players, *change.others)})
    names = {player.id: words.name(player) for player in named}
    with translation.override("en"):
        return [effects.sentence(change, names) for change in changes]


def way_back(player: Player) -> str:
    """Return how a player could sign in again after losing every device."""
    if player.pupil_of:
        return "This is a pupil, whose card still signs in. Only an organiser of their group can replace it."
    if player.is_child:
        adults = ", ".join(words.isolated(words.name(each)) for each in guardians.of(player.id))
        return f"This is a child. A guardian has to pair each device again, and is not told: {adults}."
    if accounts.is_guest(player):
        return "This is a guest, who has no way to sign in again, and will lose their games."
    providers = set(Identity.objects.filter(account=player.account_id).values_list("provider", flat=True))
    ways = [
        *(["a code that is mailed to their address"] if player.account and player.account.email else []),
        *("the studio's server" if each == accounts.STUDIO else words.plain(each) for each in sorted(providers)),
    ]
    return f"They can sign in again only through {' or '.join(ways or ['the code that they were given'])}."
