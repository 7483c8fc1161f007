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


def relatives_among(player_id: UUID, among: Collection[UUID]) -> set[UUID]:
    """Return the ids in `among` of a player's guardians and children, and of the children who share a guardian."""
    mine = Guardian.objects.filter(child=player_id)
    children = Guardian.objects.filter(Q(adult=player_id) | Q(adult__in=mine.values("adult")), child__in=among)
    return {row[0] for row in children.values_list("child").union(mine.filter(adult__in=among).values_list("adult"))}


def other_households(child_id: UUID, *guardian_ids: UUID) -> set[UUID]:
    """Return the ids of a child's other guardians and of their children, whom one of these guardians must not learn of.

    A child who has all these guardians too is not among them.
    """
    adults = Guardian.objects.filter(child=child_id).values("adult")
    pairs = set(Guardian.objects.filter(adult__in=adults).values_list("adult", "child"))
    children = {child for _, child in pairs if any((each, child) not in pairs for each in guardian_ids)}
    return ({adult for adult, _ in pairs} - set(guardian_ids) | children) - {child_id}
