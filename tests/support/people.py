"""Friends and children for stories that are about something else."""

from django.utils import timezone

from players.models import Account, Consent
from tests.support import families


def befriend(one, other):
    one.add_friend(friend_code=other.get_friend_code()["code"])
    assert other.add_friend(player_id=one.id)["status"] == "FRIENDS"


def child_of(parent):
    """Skips the mail that confirms the parent's address."""
    Account.objects.filter(players=parent.id).update(email=f"{parent.id}@example.com")
    return families.child_of(parent)


def allow(child, kind):
    Consent.objects.create(child_id=child.id, kind=kind, given_at=timezone.now())


def forbid(child, kind):
    Consent.objects.filter(child_id=child.id, kind=kind).update(withdrawn_at=timezone.now())
