"""Making and undoing blocks. Call each function with the blocker locked."""

from datetime import datetime
from uuid import UUID

from django.db.models import Exists, OuterRef, Q

from ohno_service.base.errors import Forbidden, InvalidInput
from ohno_service.base.jobs import followups
from ohno_service.base.models import Fact
from ohno_service.base.reasons import Reason
from players import contact
from players.accounts.models import Player
from players.families import guardians, news
from players.families.models import Guardian
from players.groups import selectors as group_selectors
from players.notifications.kinds import ChildChange
from players.social.models import Block


def add(blocker: Player, other: Player, *, by: UUID, now: datetime) -> None:
    """Block a player. `by` is the id of the blocker, or of the guardian who does it for them."""
    _require_blockable(blocker, other)
    rows = Block.objects.filter(blocker=blocker, blocked=other)
    earlier = rows.values_list("name_seen", flat=True).first()
    name = other.display_name if contact.names_seen_by(blocker.id, [other.id]) else earlier or ""
    about = {"blocker": blocker, "blocked": other, "made_by_id": None if by == blocker.id else by}
    if Block.objects.get_or_create(**about, defaults={"name_seen": name, "created_at": now})[1]:
        _tell(blocker.id, by, ChildChange.BLOCKED, now)


def undo(blocker_id: UUID, other_id: UUID, *, by: UUID, now: datetime) -> None:
    """Undo the blocker's own block, and the one that `by` made for them. Another guardian's block stays.

    If that leaves nothing for `by` to undo, they are refused.
    """
    rows = Block.objects.filter(blocker=blocker_id, blocked=other_id)
    others = rows.filter(made_by__isnull=False).exclude(made_by=by).exists()
    undone, _ = rows.filter(Q(made_by=by) if others else Q()).delete()
    if undone:
        _tell(blocker_id, by, ChildChange.UNBLOCKED, now)
    elif others:
        raise Forbidden("Another guardian made this block, and only they can undo it.", reason=Reason.NOT_YOUR_BLOCK)


def forget_guardian(child_id: UUID, guardian_id: UUID) -> None:
    """Keep the blocks that a former guardian made, as the child's own, so that any guardian can undo them."""
    own = Block.objects.filter(blocker=child_id, made_by=None)
    theirs = Block.objects.filter(blocker=child_id, made_by=guardian_id)
    own.filter(blocked__in=theirs.values("blocked")).delete()
    theirs.update(made_by=None, name_seen="")  # The child would see it, and it may be why the block was made.


def drop_within_family(player_id: UUID) -> None:
    """Delete any block between a player and their guardians or children, since those cannot block each other."""
    down = Guardian.objects.filter(adult=OuterRef("blocker"), child=OuterRef("blocked"))
    up = Guardian.objects.filter(adult=OuterRef("blocked"), child=OuterRef("blocker"))
    Block.objects.filter(Exists(down) | Exists(up), Q(blocker=player_id) | Q(blocked=player_id)).delete()


def _require_blockable(blocker: Player, other: Player) -> None:
    if blocker.is_child and guardians.is_guardian(other.id, blocker.id):
        raise InvalidInput(
            "A child cannot block their own parent.", reason=Reason.THAT_IS_YOUR_PARENT, field="player_id"
        )
    if other.is_child and guardians.is_guardian(blocker.id, other.id):
        raise InvalidInput(
            "A parent cannot block their own child.", reason=Reason.THAT_IS_YOUR_CHILD, field="player_id"
        )
    if blocker.pupil_of and group_selectors.pupils_of(other.id).filter(id=blocker.id).exists():
        raise Forbidden("A pupil can report their group's organiser, but not block them.", reason=Reason.NOT_FOR_PUPILS)


def _tell(blocker_id: UUID, by: UUID, change: ChildChange, now: datetime) -> None:
    """Notify the other guardians, and have the apps sent everything again in which a name may have changed."""
    news.changed(blocker_id, by, change, now=now)
    for fact in (Fact.PROFILE_CHANGED, Fact.READER_CHANGED):
        followups.note(fact, blocker_id, now=now)
