"""Players and their ties written straight to the database, for scenes that need many combinations."""

from django.utils import timezone

from players.accounts.models import Account, Player
from players.families.models import Guardian
from players.social.models import Friendship


def player(name, **columns):
    """Create a player, on an account of their own unless `account` is given."""
    if "account" not in columns:
        columns["account"] = Account.objects.create()
    now = timezone.now()
    return Player.objects.create(display_name=name, created_at=now, last_seen_at=now, **columns)


def deleted_player(name):
    return player(name, account=None, deleted_at=timezone.now())


def child(name, *guardians, **columns):
    """Create a child of these guardians, on the account of the first."""
    made = player(name, account=guardians[0].account, is_child=True, **columns)
    for number, adult in enumerate(guardians):
        Guardian.objects.create(child=made, adult=adult, number=number, created_at=timezone.now())
    return made


def friend(name, of, *, accepted=True, **columns):
    """Create a player who has asked `of` to be their friend."""
    made, approved = player(name, **columns), {"requester_approved": True, "addressee_approved": True}
    Friendship.objects.create(requester=made, addressee=of, accepted=accepted, created_at=timezone.now(), **approved)
    return made
