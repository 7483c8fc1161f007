"""Steps on a locked lobby that concern who is invited and who is kept out."""

from datetime import datetime
from uuid import UUID

from games.engine.events import BotLevel, CancelReason
from games.engine.rules import MIN_SEATS
from games.models import GameStatus, Invitation, InvitationStatus, PlayedBy
from games.selectors import invitations
from games.selectors.tables import Table
from games.services import seating, store
from ohno_service.base import throttle
from ohno_service.base.errors import Forbidden, InvalidInput
from players.models import Player
from players.notifications import inbox
from players.notifications.kinds import NotificationKind
from players.selectors import blocks, contact, friends

INVITATIONS = throttle.Limit("invitations", most=100, seconds=3600)
MATCH_BOT = BotLevel.NORMAL


def invite(table: Table, inviter: Player, invitee: Player | None, *, now: datetime) -> Invitation:
    """Every reason to refuse a player gets the same words, so that a block is not announced."""
    throttle.spend(INVITATIONS, str(inviter.id), now=now)
    if invitee and table.find_seat(invitee.id):
        raise InvalidInput("That player is already at this table.")
    if invitee is None or not _may_invite(table, inviter, invitee, now):
        raise Forbidden(
            "You cannot invite this player. Invite family, a friend or a recent opponent, or share the code."
        )
    return send(table, inviter, invitee, now=now)


def send(table: Table, inviter: Player, invitee: Player, *, now: datetime) -> Invitation:
    """A player is told of one game once, however often they are invited to it."""
    row, _ = Invitation.objects.update_or_create(
        game=table.game,
        invitee=invitee,
        defaults={"inviter": inviter, "status": InvitationStatus.OPEN.value, "created_at": now},
    )
    inbox.write([inbox.entry(invitee.id, NotificationKind.INVITED, table.game.id, now=now)])
    return row


def require_welcome(table: Table, player: Player, *, now: datetime) -> None:
    if _was_removed(table, player) or not fits(table, player, blocks.apart_from(_seated(table)), now):
        raise Forbidden("You cannot join this game.")


def fits(table: Table, player: Player, apart: set[UUID], now: datetime) -> bool:
    if player.id in apart or player.deleted_at or player.suspended_at:
        return False
    return not table.game.among_strangers or contact.may_meet_strangers(player, now=now)


def mark(table: Table, player_id: UUID, status: InvitationStatus) -> None:
    Invitation.objects.filter(game=table.game, invitee_id=player_id).update(status=status.value)


def review(table: Table, *, now: datetime) -> None:
    """After any change to a lobby: deal it if its time has come."""
    if table.game.status == GameStatus.WAITING and table.game.among_strangers:
        drop_the_unfit(table, now=now)
    if table.game.status != GameStatus.WAITING:
        return
    if table.game.is_rematch:
        _fit_rematch(table, now)
    elif any(seat.bots_at and seat.bots_at <= now for seat in table.seats):
        while len(table.seats) < table.game.seat_count:
            seating.seat_bot(table, MATCH_BOT, now=now)
    if table.game.status == GameStatus.WAITING:
        seating.deal_if_full(table, now=now)


def drop_the_unfit(table: Table, *, now: datetime) -> None:
    """While they waited, someone may have been suspended, lost a parent's consent, or blocked an earlier seat."""
    people = Player.objects.in_bulk(_seated(table))
    kept: list[UUID] = []
    for player_id in _seated(table):
        if fits(table, people[player_id], blocks.apart_from(kept), now):
            kept.append(player_id)
        elif table.game.status == GameStatus.WAITING:
            seating.unseat(table, table.seat_of(player_id), PlayedBy.SYSTEM, now=now)


def _fit_rematch(table: Table, now: datetime) -> None:
    """A rematch has a seat for each person who may still say yes."""
    apart, awaited = blocks.apart_from(_seated(table)), 0
    for row in Invitation.objects.filter(game=table.game, status=InvitationStatus.OPEN).select_related("invitee"):
        if fits(table, row.invitee, apart, now):
            awaited += 1
        else:
            mark(table, row.invitee_id, InvitationStatus.WITHDRAWN)
    if len(table.seats) + awaited < MIN_SEATS:
        store.append(table, PlayedBy.SYSTEM, [store.cancel(table, CancelReason.NOBODY_LEFT, now=now)], now=now)
    else:
        table.game.seat_count = len(table.seats) + awaited


def _may_invite(table: Table, inviter: Player, invitee: Player, now: datetime) -> bool:
    if not fits(table, invitee, blocks.apart_from(_seated(table)), now):
        return False
    if table.game.host_id != inviter.id and _was_removed(table, invitee):
        return False
    if friends.circle(inviter).filter(id=invitee.id).exists():
        return True
    met = invitations.how_they_met(inviter.id, invitee.id, since=now - invitations.RECENT)
    return bool(met) and contact.may_meet_again(inviter, invitee, only_as_strangers=all(met), now=now)


def _was_removed(table: Table, player: Player) -> bool:
    return Invitation.objects.filter(game=table.game, invitee=player, status=InvitationStatus.REMOVED).exists()


def _seated(table: Table) -> list[UUID]:
    return [seat.player_id for seat in table.seats if seat.player_id]
