"""Reading an account: how it signs in, and what is known of its owner's age."""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import datetime
from uuid import UUID

from django.db.models import Exists, OuterRef, QuerySet

from players import contact
from players.accounts.models import Player
from players.accounts.selectors.actors import Actor
from players.sign_in import moves
from players.sign_in.models import Identity, Provider
from players.sign_in.moves import AddressMoveView

# The provider of the identities that hold the studio's own ids.
STUDIO = "STUDIO"


@dataclass(frozen=True, slots=True)
class AccountView:
    """How I sign in, and what I may do."""

    email: str | None
    """The confirmed address. Null if there is none, and always for a child."""
    providers: tuple[Provider, ...]
    """The providers that I can sign in with."""
    is_guest: bool
    """Whether this device's token is the only way in, so that losing it loses my games."""
    is_child: bool
    """Whether a parent runs this profile."""
    may_meet_strangers: bool
    """Whether I can be matched with people who have no invite code."""
    may_be_listed: bool
    """Whether I can appear in public lists."""
    is_minor: bool = False
    """Whether I am a child, or a guest whose birth year says under 13."""
    is_confirmed: bool = False
    """Whether I have confirmed an address, or the studio has vouched for me. Adding a child needs one of them."""
    needs_birth_year: bool = False
    """Whether nothing shows that I am an adult. If so, ask my birth year before my first game with strangers."""
    address_moves: tuple[AddressMoveView, ...] = ()
    """The moves to a new address that support has begun in my family, and that I can stop. Usually there are none."""


def guests() -> QuerySet[Player]:
    adults = Player.objects.filter(is_child=False, deleted_at=None, vouched=False)
    return adults.filter(account__email=None, account__identities=None)


def unproven() -> QuerySet[Player]:
    """Return the guests, and the studio's players for whom it has not vouched. Any of them may be a child."""
    own_way_in = Identity.objects.filter(account=OuterRef("account")).exclude(provider=STUDIO)
    return Player.objects.filter(~Exists(own_way_in), is_child=False, vouched=False, account__email=None)


def is_confirmed(player: Player) -> bool:
    """Return whether a player is an adult who has confirmed an address, or for whom the studio has vouched."""
    return not player.is_child and (player.vouched or bool(player.account and player.account.email))


def needs_birth_year(player: Player) -> bool:
    """Return whether a player could be a child for all that we know: they are `unproven`, and never gave a year."""
    gave_none = not (player.is_child or player.birth_year or player.latest_birth_year)
    return gave_none and not is_confirmed(player) and unproven().filter(id=player.id).exists()


def external_ids(player_ids: Collection[UUID]) -> dict[UUID, str]:
    """Return the studio's own id for each of these players who has one."""
    adults = {"account__players__in": player_ids, "account__players__is_child": False}
    return dict(Identity.objects.filter(provider=STUDIO, **adults).values_list("account__players", "subject"))


def by_external_id(external_id: str) -> Player | None:
    own = {"account__identities__provider": STUDIO, "account__identities__subject": external_id}
    return Player.objects.filter(is_child=False, **own).first()


def is_guest(player: Player) -> bool:
    return guests().filter(id=player.id).exists()


def account(actor: Actor, *, now: datetime) -> AccountView:
    player = Player.objects.select_related("account").get(id=actor.player_id)
    own = None if player.is_child else player.account
    providers = Identity.objects.filter(account=own).values_list("provider", flat=True) if own else ()
    return AccountView(
        email=own.email if own else None,
        providers=tuple(sorted({Provider(name) for name in providers if name != STUDIO})),
        is_guest=is_guest(player),
        is_child=player.is_child,
        may_meet_strangers=contact.may_meet_strangers(player, now=now),
        may_be_listed=contact.may_be_listed(player, now=now),
        is_minor=contact.is_minor(player, now=now),
        is_confirmed=is_confirmed(player),
        needs_birth_year=needs_birth_year(player),
        address_moves=moves.views(actor),
    )
