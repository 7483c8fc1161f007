"""Who is whose guardian. Nothing else compares accounts to find that out."""

from collections import defaultdict
from collections.abc import Collection
from uuid import UUID

from django.db.models import QuerySet

from players.accounts.models import Player
from players.families.models import Answer, Guardian


def of(child_id: UUID) -> list[Player]:
    """Return a child's guardians, with their accounts: the first, and then the others in the order that they came."""
    return of_each([child_id])[child_id]


def of_each(child_ids: Collection[UUID]) -> dict[UUID, list[Player]]:
    """Return the guardians of each of these children, as `of` does. Anyone who is no child has none."""
    children = Player.objects.filter(id__in=child_ids, is_child=True, deleted_at=None)
    firsts = children.filter(account__players__is_child=False).values_list("id", "account__players")
    others = Guardian.objects.filter(child__in=children).order_by("created_at", "id").values_list("child", "adult")
    pairs = [*firsts, *others]
    adults = Player.objects.filter(deleted_at=None).select_related("account").in_bulk({adult for _, adult in pairs})
    found = defaultdict(list)
    for child_id, adult_id in pairs:
        if adult_id in adults:
            found[child_id].append(adults[adult_id])
    return found


def children_of(adult_id: UUID) -> QuerySet[Player]:
    """Return the children whose guardian this player is."""
    first = Player.objects.filter(
        is_child=True, account__in=Player.objects.filter(id=adult_id, is_child=False).values("account")
    )
    further = Guardian.objects.filter(adult=adult_id).values("child")
    return Player.objects.filter(id__in=first.values("id").union(further), deleted_at=None)


def is_guardian(adult_id: UUID, child_id: UUID) -> bool:
    return children_of(adult_id).filter(id=child_id).exists()


def family_ids(player: Player) -> set[UUID]:
    """Return the ids of a player, of everyone on their account, and of their further guardians or children."""
    own = (
        Player.objects.filter(account=player.account_id).values_list("id")
        if player.account_id
        else Player.objects.none().values_list("id")
    )
    adults = Guardian.objects.filter(child=player, adult__deleted_at=None).values_list("adult")
    children = Guardian.objects.filter(adult=player, child__deleted_at=None).values_list("child")
    return {row[0] for row in own.union(adults, children)}


def siblings_hidden_from(child_id: UUID, guardian_ids: Collection[UUID]) -> set[UUID]:
    """Return the other children on a child's account whom one of these guardians is not to learn of."""
    if not Guardian.objects.filter(child=child_id, adult__in=guardian_ids).exists():
        return set()
    siblings = Player.objects.filter(account__players=child_id, is_child=True).values_list("id", flat=True)
    return {key for key, adults in of_each(list(siblings)).items() if set(guardian_ids) - {each.id for each in adults}}


def answers() -> QuerySet[Answer]:
    """Return the answers that count. Release 1.2.0 leaves those of a guardian whom it deletes."""
    return Answer.objects.filter(guardian__deleted_at=None)
