"""Revoking a server key that may have leaked, with every way in that its holder could have left behind.

No account is lost by it. Only a player whom the studio knows by an id of its own can have been signed in by a key.
That id stays, so a new key signs them in again, and they can then let their children and pupils back in.
"""

from dataclasses import asdict, dataclass
from datetime import datetime
from uuid import UUID

from django.db import transaction
from django.db.models import Q, QuerySet

from ohno_service.base.jobs import followups
from ohno_service.base.models import Fact
from ohno_service.flows import rechecks
from ohno_service.studio.models import UNKNOWN_KEY, ServerKey
from ohno_service.studio.services import keys, webhooks
from players import contact
from players.accounts.models import Account, Device, Player
from players.accounts.services import devices
from players.families.models import Guardian, GuardianCode, Pairing
from players.groups import pupils
from players.groups import services as groups
from players.groups.models import GroupRole, Membership
from players.sign_in.models import AppleGrant, EmailCode, Identity, Provider

_AT_ONCE = 500
_LABELS = {
    "tokens": "Tokens, with the devices that were paired from them and their children's",
    "webhooks": "Webhooks",
    "addresses": "Email addresses that it set, or that were added with those tokens",
    "identities": "Sign-ins with Apple or Google that were added with those tokens",
    "codes": "Pairing and guardian codes that have not been used",
    "cards": "Pupils' login cards that those tokens could read, which organisers must print again",
}


@dataclass(frozen=True, slots=True)
class Ended:
    """How many things of each kind end with a key."""

    tokens: int
    webhooks: int
    addresses: int
    identities: int
    codes: int
    cards: int

    def lines(self) -> list[str]:
        """Return a line for the tokens, the webhooks, and each other kind of which there are any."""
        shown = {name: count for name, count in asdict(self).items() if count or name in ("tokens", "webhooks")}
        return [f"{_LABELS[name]}: {count:,}." for name, count in shown.items()]


@dataclass(frozen=True, slots=True)
class _Traces:
    """The rows that a key's holder may have made or read."""

    adults: QuerySet[Player]
    devices: QuerySet[Device]
    addresses: QuerySet[Account]
    identities: QuerySet[Identity]
    pairings: QuerySet[Pairing]
    guardian_codes: QuerySet[GuardianCode]
    cards: QuerySet[Membership]


def foresee(key: ServerKey) -> Ended:
    """Count what revoking a key would end."""
    found = _traces(key)
    return Ended(
        tokens=found.devices.count(),
        webhooks=len(webhooks.known_to(key)),
        addresses=found.addresses.count(),
        identities=found.identities.count(),
        codes=found.pairings.count() + found.guardian_codes.count(),
        cards=found.cards.count(),
    )


def shared_children(key: ServerKey) -> int:
    """Count the children of a key's players who have a further guardian. Revoking the key removes no guardian."""
    children = Guardian.objects.filter(adult__in=_traces(key).adults).values("child")
    return Guardian.objects.filter(child__in=children, number__gt=0).values("child").distinct().count()


@transaction.atomic
def revoke(key_id: UUID, *, now: datetime) -> Ended:
    """Stop a live or retired key, end what it left behind, and return how much that was."""
    key = ServerKey.objects.select_for_update(no_key=True).get(id=key_id)
    if key.revoked_at:
        return Ended(**key.ended)
    found = _traces(key)
    _lock(found)
    ended = foresee(key)
    _sign_out(found.devices)
    found.pairings.delete()
    found.guardian_codes.delete()
    _remove_ways_in(found, now)
    groups.lock(list(found.cards.values_list("group", flat=True).distinct()))
    for card in list(found.cards):
        pupils.replace_card(card, now=now)
    webhooks.end_with(key, now=now)
    keys.retire(key.id, now=now)
    ServerKey.objects.filter(id=key.id).update(revoked_at=now, ended=asdict(ended))
    return ended


def _traces(key: ServerKey) -> _Traces:
    marks = [key.id, UNKNOWN_KEY] if key.made_unknown else [key.id]
    adults = Player.objects.filter(id__in=key.uses.values("player"))
    organised = Membership.objects.filter(player__in=adults, role=GroupRole.ORGANISER.value).values("group")
    cards = Membership.objects.filter(group__in=organised, group__closed_at=None, role=GroupRole.PUPIL.value)
    by_card = Device.objects.filter(player__in=cards.values("player"))
    return _Traces(
        adults=adults,
        devices=Device.objects.filter(server_key__in=marks) | by_card,
        addresses=Account.objects.filter(email_server_key__in=marks, players__in=adults),
        identities=Identity.objects.filter(server_key__in=marks, account__players__in=adults),
        pairings=Pairing.objects.filter(server_key__in=marks),
        guardian_codes=GuardianCode.objects.filter(made_by__in=adults),
        cards=cards,
    )


def _lock(found: _Traces) -> None:
    """Lock everyone whom a key's tokens could sign in, so that no sign-in that is under way outlives the key."""
    children = Guardian.objects.filter(adult__in=found.adults).values("child")
    everyone = Q(id__in=found.adults) | Q(id__in=children) | Q(id__in=found.cards.values("player"))
    list(Player.objects.filter(everyone).select_for_update(no_key=True).order_by("id").values_list("id"))


def _sign_out(chosen: QuerySet[Device]) -> None:
    while devices.revoke(chosen[:_AT_ONCE]):
        pass


def _remove_ways_in(found: _Traces, now: datetime) -> None:
    """Remove the addresses and identities, and protect again anyone whom only those showed to be an adult."""
    losing = found.adults.filter(Q(account__in=found.addresses) | Q(account__in=found.identities.values("account")))
    were_adults = [each.id for each in losing if not contact.is_minor(each, now=now)]
    with_apple = found.identities.filter(provider=Provider.APPLE.value).values("account")
    AppleGrant.objects.filter(account__in=with_apple).update(account=None, due_at=now, tries=0)
    found.identities.delete()
    EmailCode.objects.filter(email__in=found.addresses.values("email")).delete()
    found.addresses.update(email=None, email_server_key=None)
    for player_id in were_adults:
        if contact.is_minor(Player.objects.get(id=player_id), now=now):
            rechecks.apply(player_id, now=now)
            for fact in (Fact.PROFILE_CHANGED, Fact.READER_CHANGED):
                followups.note(fact, player_id, now=now)
