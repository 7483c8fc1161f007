"""Deciding who may be invited to a locked lobby, and who may stay in it."""

import math
from datetime import datetime, timedelta
from itertools import takewhile
from uuid import UUID

from django.conf import settings
from django.db.models import QuerySet

from games.engine.events import BotLevel, CancelReason
from games.engine.rules import MIN_SEATS
from games.lobby import seating, selectors
from games.models import GameStatus, Invitation, InvitationStatus, PlayedBy
from games.selectors.tables import Table
from games.writes import announce, store
from ohno_service.base import throttle
from ohno_service.base.errors import Forbidden, InvalidInput, RateLimited
from ohno_service.base.reasons import Reason
from players import contact
from players.accounts.models import Player
from players.groups import selectors as group_selectors
from players.notifications import inbox
from players.notifications.kinds import NotificationKind
from players.notifications.models import Notification
from players.social.selectors import blocks, friends
from players.social.services import acquaintances

INVITATIONS = throttle.Limit("invitations", most=100, seconds=3600)
MATCH_BOT = BotLevel.NORMAL

# Limits on the invitations from one player to another, counted since the last one that was accepted.
_MOST_UNANSWERED, _UNANSWERED_WITHIN = 5, timedelta(days=1)
_MOST_DECLINED, _DECLINED_WITHIN = 3, timedelta(days=7)
# How often one player may be invited to one game, by anyone.
_MOST_TO_A_GAME = 3


def invite(table: Table, inviter: Player, invitee: Player | None, *, now: datetime) -> Invitation:
    """Check that a player may be invited, and send the invitation.

    Every refusal by the contact policy has the same words, so that the inviter cannot detect a block.
    """
    throttle.spend(INVITATIONS, str(inviter.id), now=now)
    if invitee and table.find_seat(invitee.id):
        raise InvalidInput("That player is already at this table.", reason=Reason.ALREADY_AT_TABLE, field="player_id")
    if invitee is None or not _may_invite(table, inviter, invitee, now):
        raise Forbidden(
            "You cannot invite this player. Invite family, a friend or a recent opponent, or share the code.",
            reason=Reason.CANNOT_INVITE,
        )
    return send(table, inviter, invitee, now=now)


def send(table: Table, inviter: Player, invitee: Player, *, now: datetime) -> Invitation:
    """Open an invitation, and notify the invitee.

    If the invitee already has an open invitation to this lobby, it passes to this inviter with no new notification.
    """
    _refuse_pestering(table, inviter, invitee, now)
    was_open = _still_open(table).filter(invitee=invitee)
    is_news = not was_open.exists()
    announce.of_invitations(was_open.exclude(inviter=inviter), now=now)
    nth = _times_told(table, invitee, now) if is_news else 0
    row, _ = Invitation.objects.update_or_create(
        game=table.game,
        invitee=invitee,
        defaults={"inviter": inviter, "status": InvitationStatus.OPEN.value, "created_at": now},
    )
    if is_news:
        kind = NotificationKind.INVITED
        inbox.write([inbox.entry(invitee.id, kind, table.game.id, nth, actor=inviter, invitation_id=row.id, now=now)])
    announce.of_invitations(Invitation.objects.filter(id=row.id), now=now)
    return row


def _times_told(table: Table, invitee: Player, now: datetime) -> int:
    """Return how often a player has been notified of an invitation to this game, and mark those entries read.

    Raise RateLimited if one more would pass the limit for one game.
    """
    entries = Notification.objects.filter(game_id=table.game.id, player=invitee, kind=NotificationKind.INVITED)
    earlier = list(entries.values_list("id", flat=True))
    if len(earlier) >= _MOST_TO_A_GAME:
        words = "This player has been invited to this game several times. Share the code, or make a new game."
        wait = (table.game.expires_at or now) - now
        raise RateLimited(words, reason=Reason.INVITED_TOO_OFTEN, retry_after=math.ceil(wait.total_seconds()))
    if earlier:
        inbox.set_read(invitee.id, earlier, now=now)
    return len(earlier)


def require_welcome(table: Table, player: Player, *, inviter: Player | None, now: datetime) -> None:
    """Raise Forbidden if a player may not sit at this table. The message reveals neither a block nor an age."""
    if _was_removed(table, player) or not _is_welcome(table, player, inviter, now):
        raise Forbidden("You cannot join this game.", reason=Reason.CANNOT_JOIN)


def introduce(table: Table, player: Player, inviter: Player | None, *, now: datetime) -> None:
    """Make a newcomer an acquaintance of the players in a lobby that has an invite code.

    Call it before the newcomer sits down. There are three exceptions:
    - The newcomer does not become an acquaintance of whoever invited them.
    - Members of one group do not become acquaintances, because that would outlast their membership.
    - A newcomer whom a stranger invited can now see the code, so from then on the code introduces nobody.
    """
    if _introduces(table, player, inviter):
        mates = group_selectors.groupmates(player.id, list(table.people))
        company = [each for each in table.seated if each != inviter and each.id not in mates]
        shown = selectors.may_have_seen(player.id, [each.id for each in company])
        acquaintances.note_meeting(player, [each for each in company if each.id in shown], now=now)
        acquaintances.introduce(player.id, [each.id for each in company])
    else:
        table.game.code_introduces = False


def fits(table: Table, player: Player, apart: set[UUID], now: datetime) -> bool:
    """Return whether a player may sit at this kind of table, whoever else is there."""
    if player.id in apart or player.deleted_at or player.suspended_at:
        return False
    on_vacation = player.vacation_until is not None and player.vacation_until > now
    return not table.origin.is_public or (not on_vacation and contact.may_meet_strangers(player, now=now))


def mark(table: Table, player_id: UUID, status: InvitationStatus, *, now: datetime) -> None:
    """Set the status of a player's invitation to this lobby, if they have one.

    If it was open, both the inviter and the invitee get an update.
    """
    row = Invitation.objects.filter(game=table.game, invitee_id=player_id)
    announce.of_invitations(row.filter(status=InvitationStatus.OPEN.value), now=now)
    row.update(status=status.value)


def tell_removed(table: Table, player: Player, host: Player | None, *, now: datetime) -> None:
    """Notify a player that they were removed from a lobby. `host` is None if the contact policy removed them."""
    if not player.deleted_at:
        nth = table.game.version % 2**15  # Makes the entry unique, so that a second removal is not skipped.
        inbox.write(
            [inbox.entry(player.id, NotificationKind.REMOVED_FROM_LOBBY, table.game.id, nth, actor=host, now=now)]
        )


def review(table: Table, *, now: datetime) -> None:
    """Apply the contact policy to a lobby, add any bots that are due, and deal if it is full.

    Call it after any change to the lobby, or to whom its players may meet.
    """
    if table.game.status == GameStatus.WAITING:
        drop_the_unfit(table, now=now)
    if table.game.status != GameStatus.WAITING:
        return
    awaited = _keep_welcome_invitations(table, now)
    if table.origin.has_fixed_company:
        _fit_rematch(table, awaited, now)
    elif any(seat.bots_at and seat.bots_at <= now for seat in table.seats):
        while len(table.seats) < table.game.seat_count:
            seating.seat_bot(table, MATCH_BOT, now=now)
    # A deleted player is about to leave or hand over their seat, and the lobby is reviewed again when they do.
    if table.game.status == GameStatus.WAITING and not any(each.deleted_at for each in table.seated):
        seating.deal_if_full(table, now=now)


def drop_the_unfit(table: Table, *, now: datetime) -> None:
    """Unseat every player who may no longer be in this lobby.

    If two players may not meet, the host stays. If neither is the host, the one who joined first stays. Someone
    who goes because of a block could come back as a new guest, so the lobby then gets a new code.
    """
    game, origin = table.game, table.origin
    code, had_strangers = game.invite_code, table.has_strangers
    kept: list[Player] = []
    for player in sorted(table.seated, key=lambda each: each.id != game.host_id):
        if player.deleted_at and origin.keeps_seats_for_heirs:
            continue  # Their departure is under way, and may hand the seat to an heir.
        fit = not origin.is_for_strangers or fits(table, player, set(), now)
        if fit and contact.may_meet(player, kept, now=now):
            kept.append(player)
        elif game.status == GameStatus.WAITING:
            seating.unseat(table, table.seat_of(player.id), PlayedBy.SYSTEM, now=now)
            mark(table, player.id, InvitationStatus.WITHDRAWN, now=now)
            if game.invite_code and blocks.apart_from([player.id]) & {each.id for each in kept}:
                game.invite_code = seating.new_invite_code()
            if game.host_id != player.id:
                tell_removed(table, player, None, now=now)
    # A code introduces nobody once a stranger has seen it. Only those who are left have seen a new one.
    game.code_introduces &= not (had_strangers if game.invite_code == code else table.has_strangers)


def _keep_welcome_invitations(table: Table, now: datetime) -> int:
    """Close the invitations that could not be accepted now, and return how many stay open."""
    kept = 0
    for row in _still_open(table).select_related("inviter", "invitee"):
        if table.find_seat(row.invitee_id):
            mark(table, row.invitee_id, InvitationStatus.ACCEPTED, now=now)
        elif _is_welcome(table, row.invitee, row.inviter, now):
            kept += 1
        else:
            mark(table, row.invitee_id, InvitationStatus.WITHDRAWN, now=now)
    return kept


def _still_open(table: Table) -> QuerySet[Invitation]:
    return Invitation.objects.filter(game=table.game, status=InvitationStatus.OPEN)


def _is_welcome(table: Table, player: Player, inviter: Player | None, now: datetime) -> bool:
    company = [each for each in {*table.seated, inviter} if each and not each.deleted_at]
    introduced = _introduces(table, player, inviter)
    return fits(table, player, set(), now) and contact.may_meet(player, company, introduced=introduced, now=now)


def _introduces(table: Table, player: Player, inviter: Player | None) -> bool:
    if not table.origin.has_code or not table.game.code_introduces or table.has_strangers:
        return False
    return inviter is None or bool(contact.known_to(inviter.id, [player.id], for_good=True))


def _fit_rematch(table: Table, awaited: int, now: datetime) -> None:
    """Resize a rematch to those seated plus the `awaited` invitees, or cancel it if that is too few."""
    if len(table.seats) + awaited < MIN_SEATS:
        store.append(table, PlayedBy.SYSTEM, [store.cancel(table, CancelReason.NOBODY_LEFT, now=now)], now=now)
    elif table.game.seat_count != len(table.seats) + awaited:
        table.game.seat_count = len(table.seats) + awaited
        announce.of_invitations(_still_open(table), now=now)  # Each shows the size of the table.


def _may_invite(table: Table, inviter: Player, invitee: Player, now: datetime) -> bool:
    if not _is_welcome(table, invitee, inviter, now):
        return False
    if table.game.host_id != inviter.id and _was_removed(table, invitee):
        return False
    if friends.circle(inviter).filter(id=invitee.id).exists() or group_selectors.groupmates(inviter.id, [invitee.id]):
        return True
    return bool(selectors.how_they_met(inviter.id, invitee.id, since=now - selectors.RECENT))


def _refuse_pestering(table: Table, inviter: Player, invitee: Player, now: datetime) -> None:
    if not settings.RATE_LIMITS:
        return
    sent = Invitation.objects.filter(inviter=inviter, invitee=invitee, created_at__gt=now - _DECLINED_WITHIN)
    newest_first = sent.exclude(game=table.game).order_by("-created_at").values_list("status", "created_at")
    unheeded = list(takewhile(lambda row: row[0] != InvitationStatus.ACCEPTED, newest_first))
    declined = [at for status, at in unheeded if status == InvitationStatus.DECLINED]
    for times, most, within in (
        (declined, _MOST_DECLINED, _DECLINED_WITHIN),
        ([at for _, at in unheeded], _MOST_UNANSWERED, _UNANSWERED_WITHIN),
    ):
        if len(times) >= most and (wait := times[most - 1] + within - now) > timedelta():
            words = "You have invited this player several times. Wait for them to invite you, or share the code."
            raise RateLimited(words, reason=Reason.INVITED_TOO_OFTEN, retry_after=math.ceil(wait.total_seconds()))


def _was_removed(table: Table, player: Player) -> bool:
    return Invitation.objects.filter(game=table.game, invitee=player, status=InvitationStatus.REMOVED).exists()
