"""Reading who is whose guardian.

Each guardianship is a `Guardian` row, which is deleted when either player is.
"""

from collections import defaultdict
from collections.abc import Collection
from uuid import UUID

from django.db.models import F, Q, QuerySet

from players.accounts.models import Player
from players.families.models import Guardian

# Matches the guardianships of adults other than the first guardian, on whose account the child is.
FURTHER = ~Q(adult__account=F("child__account"))


def of(child_id: UUID) -> list[Player]:
    """Return a child's guardians in the order that they were added, with their accounts loaded."""
    return of_each([child_id])[child_id]


def of_each(child_ids: Collection[UUID]) -> dict[UUID, list[Player]]:
    """Return each child's guardians in the order that they were added. Any other id gives an empty list."""
    found = defaultdict(list)
    for row in Guardian.objects.filter(child__in=child_ids).select_related("adult__account").order_by("number"):
        found[row.child_id].append(row.adult)
    return found


def children_of(adult_id: UUID) -> QuerySet[Player]:
    """Return the children whose guardian this player is."""
    return Player.objects.filter(id__in=Guardian.objects.filter(adult=adult_id).values("child"))


def is_guardian(adult_id: UUID, child_id: UUID) -> bool:
    return Guardian.objects.filter(adult=adult_id, child=child_id).exists()


def family_ids(player: Player) -> set[UUID]:
    """Return the ids of a player, of everyone on their account, and of their guardians or children."""
    everyone = Player.objects.values_list("id")
    own = everyone.filter(account=player.account_id) if player.account_id else everyone.none()
    adults = Guardian.objects.filter(child=player).values_list("adult")
    children = Guardian.objects.filter(adult=player).values_list("child")
    return {row[0] for row in own.union(adults, children)}


def siblings_hidden_from(child_id: UUID, guardian_ids: Collection[UUID]) -> set[UUID]:
    """Return the ids of the children on a child's account who must be hidden from one of these guardians.

    A further guardian must not learn of the first guardian's other children, unless they are a guardian of those too.
    """
    if not Guardian.objects.filter(FURTHER, child=child_id, adult__in=guardian_ids).exists():
        return set()
    siblings = Player.objects.filter(account__players=child_id, is_child=True).values_list("id", flat=True)
    return {key for key, adults in of_each(list(siblings)).items() if set(guardian_ids) - {each.id for each in adults}}
