"""Starting, stopping and completing the move of an address.

A move is the easiest way to steal a family. So the old address and the whole family are told, any of them can stop it
until it is complete, and only a sign-in by a code to the new address completes it.
"""

from dataclasses import dataclass
from datetime import datetime, timedelta
from uuid import UUID

from django.conf import settings
from django.db import IntegrityError, transaction
from django.db.models import Q, QuerySet

from ohno_service.base.errors import Forbidden, InvalidInput
from ohno_service.base.jobs import wake
from ohno_service.base.reasons import Reason
from ohno_service.flows import staff_text
from ohno_service.staff.models import AuditEntry
from players.accounts.models import Account, Player
from players.accounts.selectors.actors import Actor
from players.accounts.services import emails, locks
from players.families import guardians
from players.notifications import inbox
from players.notifications.kinds import NotificationKind as Kind
from players.notifications.models import Notification
from players.sign_in import codes, moves
from players.sign_in.models import AddressMove, MoveEnd

MAIL_JOB = "send_move_mail"
WAIT = timedelta(days=7)
WAIT_WITH_NO_MAIL = timedelta(days=14)
WAIT_AFTER_AN_OUTAGE = timedelta(days=2)
# How long the new address has to sign in, and how long the notice is tried.
LIFE = timedelta(days=14)
# After an outage this long, the database may have been restored from before the move was stopped.
LONG_OUTAGE = timedelta(hours=1)


@dataclass(frozen=True, slots=True)
class StoppedMoves:
    """What stopping did."""

    count: int
    """How many moves were stopped. It is 0 if they had been stopped or completed already."""


@transaction.atomic
def start(player_id: UUID, typed: str, *, now: datetime) -> AddressMove:
    """Begin to move an adult's account, and tell the family. The wait starts when the old address has been mailed."""
    player, new_email = locks.player(player_id), codes.read_email(typed)
    if player.is_child or not (player.account and player.account.email):
        raise InvalidInput("Only an adult who has an address can be moved to another.")
    if not settings.MAIL_IS_SET_UP:
        raise InvalidInput("The old address cannot be told, because no mail leaves this server. Set EMAIL_URL first.")
    if Account.objects.filter(email=new_email).exists():
        raise InvalidInput("An account has that address already. If it is an empty one of theirs, delete it first.")
    for stale in AddressMove.objects.filter(player=player, ended_at=None).exclude(old_email=player.account.email):
        end(stale, MoveEnd.CHANGED, now=now)
    addresses = {"old_email": player.account.email, "new_email": new_email}
    try:
        with transaction.atomic():
            move = AddressMove.objects.create(player=player, created_at=now, checked_at=now, mail_at=now, **addresses)
    except IntegrityError:
        raise InvalidInput("A move of this account, or to that address, is under way already.") from None
    warn(move, now=now)
    return move


def warn(move: AddressMove, *, now: datetime) -> None:
    """Tell the family of a move, in place of any earlier warning, and have the mail that it owes sent."""
    inbox.erase(warnings(move.player_id))
    _tell(move.player, Kind.ADDRESS_MOVING, now)
    wake.after_commit(jobs=[MAIL_JOB])


def stop_mine(actor: Actor, *, now: datetime) -> StoppedMoves:
    """Stop every move in the actor's family."""
    found = list(moves.concerning(actor).order_by("player").values_list("id", flat=True))
    return StoppedMoves(sum(stop(each, MoveEnd.BY_DEVICE, now=now) for each in found))


@transaction.atomic
def stop(move_id: UUID, how: MoveEnd, *, now: datetime) -> bool:
    """End a move, and return whether it was still open."""
    if move := lock(AddressMove.objects.filter(id=move_id)):
        end(move, how, now=now)
    return move is not None


def settle_for(email: str, *, now: datetime) -> None:
    """Act on the proof that someone reads this address, before they are signed in with it.

    A move from it is stopped, since that mailbox is not lost. A move to it is completed. If that move must still wait,
    the sign-in is refused, because it would make an empty account that took the address.
    """
    for move in AddressMove.objects.filter(Q(old_email=email) | Q(new_email=email), ended_at=None):
        if move.old_email == email:
            stop(move.id, MoveEnd.OLD_USED, now=now)
        else:
            _complete(move.id, now)


def lock(among: QuerySet[AddressMove]) -> AddressMove | None:
    """Lock the player of a move, and return the move if it is still open."""
    found = among.filter(ended_at=None)
    locks.players(*found.values_list("player", flat=True))
    return found.select_related("player__account").first()


def obstacle(move: AddressMove) -> MoveEnd | None:
    """Return why an open move can no longer be completed, if it cannot."""
    if not moves.under_way().filter(id=move.id).exists():
        return MoveEnd.CHANGED
    if Account.objects.filter(email=move.new_email).exists():
        return MoveEnd.TAKEN
    return MoveEnd.LAPSED if move.checked_at > (move.ready_at or move.created_at) + LIFE else None


def end(move: AddressMove, how: MoveEnd, *, now: datetime) -> None:
    """End a locked move, take back its warnings, and write how it ended in the audit log."""
    staff_text.forget_address(move.old_email if how is MoveEnd.MOVED else move.new_email)
    AddressMove.objects.filter(id=move.id).update(ended_at=now, end=how.value, mail_at=None, old_email="", new_email="")
    inbox.erase(warnings(move.player_id))
    if how is not MoveEnd.BY_STAFF:  # The repair writes its own entry.
        AuditEntry.objects.create(at=now, action="address_move_ended", player=move.player, details={"end": how.value})


def discard(rows: QuerySet[AddressMove], now: datetime) -> None:
    """Delete the moves of a player who is being deleted."""
    for move in rows.filter(ended_at=None):
        staff_text.forget_address(move.new_email)
        inbox.erase(warnings(move.player_id))
    rows.delete()


def warnings(player_id: UUID) -> QuerySet[Notification]:
    about = Q(player=player_id, actor=None) | Q(actor=player_id)
    return Notification.objects.filter(about, kind=Kind.ADDRESS_MOVING.value)


@transaction.atomic
def _complete(move_id: UUID, now: datetime) -> None:
    if (move := lock(AddressMove.objects.filter(id=move_id))) is None:
        return
    if why := obstacle(move):
        end(move, why, now=now)
        return
    if not move.is_ready or now - move.checked_at > LONG_OUTAGE:
        raise Forbidden(
            "An account is being moved to this address, and its wait is not over. A mail will say when it is.",
            reason=Reason.ADDRESS_MOVE_WAITS,
            field="email",
        )
    player = move.player
    assert player.account_id is not None
    emails.replace(player.account_id, move.old_email, move.new_email, None, now=now, language=player.language)
    end(move, MoveEnd.MOVED, now=now)
    _tell(player, Kind.ADDRESS_MOVED, now)


def _tell(adult: Player, kind: Kind, now: datetime) -> None:
    """Notify an adult, their children, and those children's other guardians."""
    children = list(guardians.children_of(adult.id).values_list("id", flat=True))
    # Another guardian knows this adult's name only through the child whom they share.
    others = {each.id: child for child, adults in guardians.of_each(children).items() for each in adults}
    told = {**dict.fromkeys(children), **{each: child for each, child in others.items() if each != adult.id}}
    family = [inbox.entry(each, kind, actor=adult, child_id=child, now=now) for each, child in told.items()]
    inbox.write([inbox.entry(adult.id, kind, now=now), *family])
