"""Friends and children for stories that are about something else."""

from django.utils import timezone

from players.models import Consent, Player
from players.services import devices


def befriend(one, other):
    one.add_friend(friend_code=other.get_friend_code()["code"])
    assert other.add_friend(player_id=one.id)["status"] == "FRIENDS"


def child_of(parent, name="Kid"):
    now = timezone.now()
    account = Player.objects.get(id=parent.id).account
    child = Player.objects.create(account=account, is_child=True, display_name=name, created_at=now, last_seen_at=now)
    return parent.signed_in({"token": devices.sign_in(child, now=now).token, "player": {"id": str(child.id)}})


def allow(child, kind):
    Consent.objects.create(child_id=child.id, kind=kind, given_at=timezone.now())


def forbid(child, kind):
    Consent.objects.filter(child_id=child.id, kind=kind).update(withdrawn_at=timezone.now())
