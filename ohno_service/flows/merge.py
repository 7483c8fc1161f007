"""Merging a guest into another player. What is worth keeping moves to that heir, and the rest is erased."""

from collections.abc import Callable
from contextlib import suppress
from datetime import datetime

from django.db import IntegrityError, transaction
from django.db.models import Exists, OuterRef, Q, UniqueConstraint

from games.lobby import reviews
from ohno_service.base.jobs import followups
from ohno_service.base.models import Fact
from ohno_service.flows import erase, links
from ohno_service.updates import change_records
from ohno_service.updates.models import Feed, FeedItem
from players.accounts.models import Player
from players.groups import services as groups
from players.groups.models import Membership
from players.notifications import inbox
from players.notifications.models import Notification
from players.social.services import blocks, friends

Rule = Callable[[str, Player, Player], None]


def move(link: str, guest: Player, heir: Player) -> None:
    """Move a guest's rows to the heir.

    A row stays behind if it would break a unique constraint, or would link the heir to themselves.
    """
    column, rows = links.field(link), links.rows(link, guest)
    for other in column.model._meta.fields:
        if other.related_model is Player:
            rows = rows.exclude(**{other.attname: heir.id})
    change = {column.attname: links.target(link, heir)}
    for rule in column.model._meta.constraints:
        if isinstance(rule, UniqueConstraint) and column.name in rule.fields:
            alike, applies = (
                {name: OuterRef(name) for name in rule.fields if name != column.name},
                rule.condition or Q(),
            )
            rows = rows.exclude(applies & Q(Exists(column.model._base_manager.filter(applies, **alike, **change))))
    try:
        with transaction.atomic():
            rows.update(**change)
    except IntegrityError:  # The column itself is unique, or the heir has just got a conflicting row.
        for key in list(rows.values_list("pk", flat=True)):
            with suppress(IntegrityError), transaction.atomic():
                rows.filter(pk=key).update(**change)


def move_friendship(link: str, guest: Player, heir: Player) -> None:
    """Move a guest's friendships. If the heir is a child, their parent has yet to approve each."""
    if heir.is_child:
        links.rows(link, guest).update(**{f"{links.field(link).name}_approved": False})
    move(link, guest, heir)


def move_membership(link: str, guest: Player, heir: Player) -> None:
    """Move a guest's group memberships or season entries, unless the heir is a child.

    Only a guardian may enter a child in a group.
    """
    if not heir.is_child:
        joined = Membership.objects.filter(player=guest, joined=True).values("group")
        Membership.objects.filter(player=heir, joined=False, group__in=joined).delete()
        move(link, guest, heir)


def leave(link: str, guest: Player, heir: Player) -> None:
    """Leave the rows with the guest, so that `erase.RULES` deals with them."""


RULES: dict[str, Rule] = {
    "players.Device.player": leave,
    "players.Membership.player": move_membership,
    "seasons.Entry.player": move_membership,
    "seasons.Sticker.player": move,
    "players.Consent.child": leave,
    "players.Pairing.child": leave,
    # A guest has no address, and so is nobody's guardian.
    "players.Guardian.child": leave,
    "players.Guardian.adult": leave,
    "players.GuardianCode.child": leave,
    "players.GuardianCode.made_by": leave,
    "players.Answer.child": leave,
    "players.Answer.guardian": leave,
    "players.Receipt.player": leave,
    "players.EmailCode.asked_by": leave,
    "players.AddressMove.player": leave,
    "players.Identity.account": leave,
    "players.ReviewCode.parent": leave,
    "players.AppleGrant.account": leave,
    "players.Player.account": leave,
    "players.Departure.player": leave,
    "players.Departure.heir": leave,
    "notifications.Notification.player": move,
    "notifications.Notification.actor": move,
    "players.Acquaintance.player": move,
    "players.Acquaintance.other": move,
    "notifications.Notification.child": leave,
    "notifications.Feed.player": leave,
    "notifications.FeedItem.player": leave,
    "notifications.Preference.player": leave,
    "notifications.KeptMessage.player": leave,
    "games.Game.host": leave,  # These two are handed over by `departures`, under each game's lock.
    "games.Seat.player": leave,
    "games.Invitation.inviter": move,
    "games.Invitation.invitee": move,
    "games.Reaction.recipient": leave,
    "games.Cheer.sender": leave,
    "games.Cheer.recipient": leave,
    "games.Rating.player": move,
    "players.FriendCode.player": move,
    "players.Friendship.requester": move_friendship,
    "players.Friendship.addressee": move_friendship,
    "players.Block.blocker": move,
    "players.Block.blocked": move,
    "players.Report.reporter": move,
    "players.Report.reported": move,
    "studio.KeyUse.player": leave,
    "dashboard.AuditEntry.player": move,
    **dict.fromkeys(links.OF_STAFF + links.OF_A_GUARDIAN, leave),
}


def absorb(guest: Player, heir: Player, *, now: datetime) -> None:
    """Merge a locked guest into a locked heir. The guest's games follow after the commit."""
    lobbies = reviews.flag([guest.id, heir.id], now=now)  # Now, because games are locked before deliveries.
    groups.lock_all_of([guest.id, heir.id])
    if heir.is_child:
        inbox.erase(Notification.objects.filter(player=guest).exclude(group_id=None))
    if Feed.objects.filter(player=heir).exists():  # However old they are, the guest's entries are new to the heir.
        told = Notification.objects.filter(player=guest).values_list("id", flat=True)
        change_records.write(
            [FeedItem(player=heir, kind=change_records.Kind.NOTIFICATION.value, row_id=each, at=now) for each in told]
        )
    for link, rule in RULES.items():
        rule(link, guest, heir)
    erase.blank([guest], heir=heir, now=now)
    for fact in (Fact.PROFILE_CHANGED, Fact.READER_CHANGED):  # The heir now knows the guest's contacts.
        followups.note(fact, heir.id, now=now)
    blocks.drop_within_family(heir.id)
    groups.recheck(heir, now=now)
    friends.recheck(heir, now=now)
    reviews.run(lobbies, now=now)
