"""Friends and children for stories that are about something else."""

from django.utils import timezone

from players.accounts.models import Account
from players.families.models import Consent
from tests.support import families


def befriend(one, other):
    one.add_friend(friend_code=other.get_friend_code()["code"])
    assert other.add_friend(player_id=one.id)["status"] == "FRIENDS"


def child_of(parent):
    """Add a child to a parent, skipping the mail that confirms the parent's address."""
    Account.objects.filter(players=parent.id).update(email=f"{parent.id}@example.com")
    return families.child_of(parent)


def allow(child, kind):
    Consent.objects.create(child_id=child.id, kind=kind, given_at=timezone.now())


def forbid(child, kind):
    Consent.objects.filter(child_id=child.id, kind=kind).update(withdrawn_at=timezone.now())


def consent(parent, child, kind, agreed=True):
    parent.set_child_consent(child_id=child.id, kind=kind, agreed=agreed)


def matched(one, other, **wishes):
    """Match two strangers, and return their dealt game as the second sees it."""
    one.find_game(seats=2, **wishes)
    return other.find_game(seats=2, **wishes)


def adopt(guest, parent, child):
    return guest.signed_in(guest.pair_device(code=parent.create_pairing_code(child_id=child.id)["code"]))
