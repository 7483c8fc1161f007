"""Deleting players. One transaction removes their data, and each of their games then gets its own transaction."""

from collections.abc import Callable, Sequence
from datetime import datetime
from functools import partial
from typing import Any
from uuid import UUID

from django.contrib.admin.models import LogEntry
from django.db import transaction
from django.db.models import QuerySet

from games.lobby import invitations, reviews
from games.watching import services as watching
from ohno_service.base.jobs import followups, wake
from ohno_service.base.models import Fact
from ohno_service.base.reasons import Reason
from ohno_service.flows import departures, families, links, staff_text
from ohno_service.flows.address_moves import services as address_moves
from ohno_service.updates import change_records
from players import contact
from players.accounts.models import Account, Device, Player, Receipt
from players.accounts.selectors.actors import Actor
from players.accounts.services import devices, studio_events
from players.families import guardians, guardianships
from players.families import selectors as family_selectors
from players.groups import services as groups
from players.notifications import inbox
from players.sign_in import apple
from players.sign_in.models import EmailCode

Rule = Callable[[QuerySet[Any], datetime], object]


def delete(rows: QuerySet[Any], now: datetime) -> None:
    rows.delete()


def keep(rows: QuerySet[Any], now: datetime) -> None:
    """Leave the rows as they are, because they hold only the id of a player whose data has been cleared."""


def _end_friendships(rows: QuerySet[Any], now: datetime, *, other: str) -> None:
    """Delete friendships and requests, and have them leave the screens of the `other` side, where it could see them."""
    seen = rows.filter(requester_approved=True) if other == "addressee_id" else rows
    change_records.write_for_each(change_records.Kind.FRIENDS, seen, other, other, now=now)
    rows.delete()


RULES: dict[str, Rule] = {
    "players.Device.player": keep,  # `blank` has revoked them, with the reason.
    "players.Membership.player": groups.discard,
    "seasons.Entry.player": keep,
    "seasons.Sticker.player": delete,
    "players.Consent.child": delete,
    "players.Pairing.child": delete,
    "players.Guardian.child": delete,
    "players.Guardian.adult": delete,
    "players.GuardianCode.child": delete,
    "players.GuardianCode.made_by": delete,
    "players.Answer.child": delete,
    "players.Answer.guardian": delete,
    "players.Receipt.player": delete,
    "players.EmailCode.asked_by": delete,
    "players.AddressMove.player": address_moves.discard,
    "players.Identity.account": delete,
    "players.ReviewCode.parent": lambda rows, now: rows.update(parent=None),  # Its next use makes a new family.
    "players.AppleGrant.account": lambda rows, now: rows.update(account=None, due_at=now, tries=0),
    "players.Player.account": keep,  # Each is blanked in turn.
    "players.Departure.player": keep,
    "players.Departure.heir": keep,
    "notifications.Notification.player": lambda rows, now: inbox.erase_some(rows),  # `departures` erases the rest.
    # `departures` clears these three. Here, two deletions would take each other's rows in opposite orders.
    "notifications.Notification.actor": keep,
    "players.Acquaintance.player": keep,
    "players.Acquaintance.other": keep,
    "notifications.Notification.child": lambda rows, now: inbox.erase(rows),
    "notifications.Feed.player": delete,
    "notifications.FeedItem.player": delete,
    "notifications.Preference.player": delete,
    "notifications.KeptMessage.player": delete,
    "games.Game.host": keep,
    "games.Seat.player": keep,  # `departures` resigns them.
    "games.Invitation.inviter": invitations.discard,
    "games.Invitation.invitee": invitations.discard,
    "games.Reaction.recipient": delete,
    "games.Cheer.sender": lambda rows, now: watching.discard(rows, now),
    "games.Cheer.recipient": delete,
    "games.Rating.player": delete,
    "players.FriendCode.player": delete,
    "players.Friendship.requester": partial(_end_friendships, other="addressee_id"),
    "players.Friendship.addressee": partial(_end_friendships, other="requester_id"),
    "players.Block.blocker": delete,
    "players.Block.blocked": delete,
    "players.Report.reporter": lambda rows, now: rows.update(reporter=None),
    "players.Report.reported": lambda rows, now: rows.exclude(closed_at=None).delete(),  # Open reports expire later.
    "studio.KeyUse.player": delete,
    "dashboard.AuditEntry.player": keep,  # Its free text is cleared by `staff_text`.
    **dict.fromkeys(links.OF_STAFF + links.OF_A_GUARDIAN, keep),
}


def delete_me(actor: Actor, *, now: datetime) -> None:
    contact.require_adult(actor)
    delete_account(actor.account_id, now=now)


@transaction.atomic
def delete_child(actor: Actor, child_id: str | UUID, *, now: datetime) -> None:
    """Delete a child, as their first guardian."""
    blank(_lock_child(family_selectors.own_child(actor, child_id).id, actor, now), now=now)


@transaction.atomic
def delete_player(player_id: UUID, *, now: datetime) -> None:
    """Delete a child alone, or an adult as `delete_account` does."""
    player = Player.objects.get(id=player_id)
    if player.account_id and not player.is_child:
        delete_account(player.account_id, now=now)
        return
    blank(_lock_child(player_id, None, now), now=now)


def lock_for_deletion(player: Player) -> None:
    """Take the locks on players that `delete_player` needs, for a caller that must hold them earlier."""
    if player.account_id and not player.is_child:
        guardianships.lock_household(player.account_id)
    else:
        guardianships.lock(player.id)


@transaction.atomic
def delete_account(account_id: UUID, *, now: datetime) -> None:
    """Delete an account, with those of its children who have no other guardian. The others are handed over."""
    blank(_lock_account(account_id, now), now=now)


def _lock_child(child_id: UUID, actor: Actor | None, now: datetime) -> list[Player]:
    """Lock a child who is to be deleted, and tell their other guardians."""
    child = guardianships.lock(child_id).get(child_id)
    if child is None:
        return []
    if actor:
        families.require_first(actor, child)
    others = [each for each in guardians.of(child_id) if not actor or each.id != actor.player_id]
    guardianships.tell_parted(child, others, now=now)
    return [child]


def _lock_account(account_id: UUID, now: datetime) -> list[Player]:
    """Lock an account's players and hand over the children who stay. Return the players who are left."""
    locked = guardianships.lock_household(account_id)
    members = Player.objects.filter(account=account_id).order_by("id")
    for adult_id in members.filter(is_child=False).values_list("id", flat=True):
        children = list(guardians.children_of(adult_id).values_list("id", flat=True))
        reviews.flag([adult_id, *children], now=now)
        for child_id, adults in guardians.of_each(children).items():
            if len(adults) > 1:
                families.part(locked[child_id], adult_id, by=adult_id, now=now)
    return list(members)


def blank(players: Sequence[Player], *, heir: Player | None = None, now: datetime) -> None:
    """Clear the data of players whom the caller has locked.

    After the commit they leave their games, or hand them to `heir`. An adult must come with all the children on their
    account, because the account is deleted too. A pupil's account holds only the pupil.
    """
    accounts = Account.objects.filter(
        id__in=[each.account_id for each in players if each.pupil_of or not each.is_child]
    )
    list(accounts.select_for_update().values_list("id"))
    lobbies = reviews.flag([player.id for player in players], now=now)
    groups.lock_all_of([player.id for player in players])
    for player in players:  # First, while a child's event can still name their guardians.
        studio_events.gone(player, heir, now=now)
    for player in players:
        if heir is None:
            staff_text.forget(player)
        devices.revoke(Device.objects.filter(player=player), Reason.PLAYER_MERGED if heir else Reason.PLAYER_DELETED)
        for link, rule in RULES.items():
            rule(links.rows(link, player), now)
        # `departures` replaces the support code. Changing a unique column here would block every foreign key to the
        # row until the commit, and so deadlock with a worker whose rows we wait for.
        cleared = Player(
            id=player.id, support_code=player.support_code, created_at=now, last_seen_at=now, deleted_at=now
        )
        cleared.save(force_update=True)
    # Only now, so that the wake-ups which close everyone's streams are sent before this slower work starts.
    for player in players:
        departures.begin(player, heir, now=now)
        followups.note(Fact.PROFILE_CHANGED, player.id, now=now)
    # These receipts stay, so that a retry of their write does not run it again.
    Receipt.objects.filter(about__in=[player.id for player in players]).update(about=None, answer=b"")
    # These two models identify a person without a foreign key.
    EmailCode.objects.filter(email__in=accounts.values("email")).delete()
    LogEntry.objects.filter(object_id__in=[str(each.pk) for each in (*players, *accounts)]).delete()
    accounts.delete()
    wake.after_commit(jobs=[apple.JOB])
    reviews.run(lobbies, now=now)
