"""The children's policy: who counts as a minor, and who may reach or see them."""

from datetime import datetime
from uuid import UUID

from django.db.models import Exists, OuterRef, Q, QuerySet

from ohno_service.base.errors import Forbidden
from players.models import Consent, ConsentKind, Player
from players.selectors.actors import Actor

AGE_OF_CONSENT = 13


def is_young(birth_year: int | None, *, now: datetime) -> bool:
    """We know no birthday, so this holds to the end of the year in which they turn 13."""
    return birth_year is not None and birth_year >= now.year - AGE_OF_CONSENT


def is_minor(player: Player, *, now: datetime) -> bool:
    """A guest who has once given a young birth year gains nothing by changing or clearing it."""
    return player.is_child or is_young(player.birth_year, now=now) or is_young(player.latest_birth_year, now=now)


def may_meet_strangers(player: Player, *, now: datetime) -> bool:
    """Whoever was given an invite code is no stranger."""
    return _allows(player, ConsentKind.STRANGERS, now)


def may_be_listed(player: Player, *, now: datetime) -> bool:
    return _allows(player, ConsentKind.PUBLIC_LISTS, now)


def may_get_pushes(player: Player, device_id: UUID, *, now: datetime) -> bool:
    return _allows(player, ConsentKind.PUSHES, now, device_id)


def may_meet_again(one: Player, other: Player, *, only_as_strangers: bool, now: datetime) -> bool:
    """Having been matched with a child does not make anyone less of a stranger."""
    return not only_as_strangers or (may_meet_strangers(one, now=now) and may_meet_strangers(other, now=now))


def needs_approval(player: Player, friend: Player) -> bool:
    return player.is_child and player.account_id != friend.account_id


def require_may_befriend(player: Player, other: Player, *, now: datetime) -> None:
    """A young guest has no parent here to approve. The other side is refused in words that give no age away."""
    if is_minor(player, now=now) and not player.is_child:
        raise Forbidden("Friends need a parent's approval. Ask a parent to add you to their family.")
    if is_minor(other, now=now) and not other.is_child:
        raise Forbidden("You cannot be friends with this player.")


def minors(*, now: datetime) -> QuerySet[Player]:
    """`is_minor` as a query."""
    return Player.objects.filter(_minor(now))


def listable(*, now: datetime) -> QuerySet[Player]:
    """`may_be_listed` as a query."""
    agreed = Exists(standing().filter(child=OuterRef("pk"), kind=ConsentKind.PUBLIC_LISTS.value))
    return Player.objects.filter(~_minor(now) | agreed, deleted_at=None)


def require_adult(actor: Actor) -> None:
    """Refuses a child's token. A young guest passes: with no parent here, they look after their own data."""
    if actor.is_child:
        raise Forbidden("Only a parent may do this.")


def standing() -> QuerySet[Consent]:
    return Consent.objects.filter(withdrawn_at=None)


def _allows(player: Player, kind: ConsentKind, now: datetime, device_id: UUID | None = None) -> bool:
    if player.deleted_at:
        return False
    return not is_minor(player, now=now) or standing().filter(child=player, kind=kind, device_id=device_id).exists()


def _minor(now: datetime) -> Q:
    year = now.year - AGE_OF_CONSENT
    return Q(is_child=True) | Q(birth_year__gte=year) | Q(latest_birth_year__gte=year)
