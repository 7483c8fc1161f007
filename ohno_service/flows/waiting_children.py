"""Telling guardians that a game waits for a child whom no push or mail can reach."""

from datetime import datetime, timedelta
from uuid import UUID

from django.conf import settings
from django.db.models import F, Max, Q, QuerySet

from games.engine.events import SeatStatus
from games.models import Action, PlayedBy, Seat
from games.selectors import alerts
from ohno_service.base.jobs import followups
from ohno_service.base.models import Fact
from players.accounts.services import locks
from players.families import guardians
from players.families.models import TURNS, Answer
from players.notifications import inbox
from players.notifications.delivery import waiting_children
from players.notifications.kinds import NotificationKind as Kind
from players.notifications.models import Notification, Status

ALERTS_PER_DAY = 2


def tell_guardians(entry_id: UUID, *, now: datetime) -> None:
    """Pass an entry of a child's inbox on to their guardians, if a game still waits and nothing has reached the child.

    While the child is playing, this is put off until they have stopped.
    """
    entry = Notification.objects.filter(id=entry_id).select_related("player").first()
    if not (entry and _is_unanswered(entry)) or waiting_children.is_reached(entry, now=now):
        return
    if playing_until := _playing_until(entry, now):
        followups.schedule(Fact.CHILD_WAITED_FOR, {entry_id: playing_until}, now=now)
        return
    # Locked and read again, so that nothing is written for a guardian who has just gone, and the counts hold.
    present = locks.players(entry.player_id, *(each.id for each in guardians.of(entry.player_id)))
    declined = Answer.objects.filter(child=entry.player_id, kind=TURNS, agreed=False).values_list("guardian", flat=True)
    for guardian in guardians.of(entry.player_id):
        if guardian.id in present and guardian.id not in declined:
            _tell(guardian.id, entry, now)


def _is_unanswered(entry: Notification) -> bool:
    """Return whether the child has yet to act on an entry.

    Looking at a turn does not answer it. A turn against bots alone keeps nobody waiting.
    """
    if entry.player.suspended_at or not alerts.is_current(entry):
        return False
    if entry.kind != Kind.YOUR_TURN:
        return not entry.read
    people = Seat.objects.filter(game=entry.game_id, player__isnull=False).exclude(status=SeatStatus.RESIGNED.value)
    return people.exclude(player=entry.player_id).exists()


def _playing_until(entry: Notification, now: datetime) -> datetime | None:
    """Return when the child will no longer count as playing, or None if they have made no move lately in any game."""
    if settings.SANDBOX and entry.kind in (Kind.TURN_MISSED, Kind.SEAT_AWAY):
        return None  # Running a clock out stands for a long absence.
    since = now - waiting_children.PATIENCE
    moves = Action.objects.filter(
        game__seats__player=entry.player_id,
        seat=F("game__seats__number"),
        game__updated_at__gt=since,
        created_at__gt=since,
        by=PlayedBy.PLAYER.value,
    )
    last: datetime | None = moves.aggregate(at=Max("created_at"))["at"]
    return last and last + waiting_children.PATIENCE


def _tell(guardian_id: UUID, cause: Notification, now: datetime) -> None:
    """Write a guardian's entry, in place of any unread one about the same child and game."""
    told = Notification.objects.filter(player=guardian_id, kind=Kind.CHILD_WAITED_FOR.value)
    of_game = list(told.filter(game_id=cause.game_id))
    if replaced := [each.id for each in of_game if each.child_id == cause.player_id and not each.read]:
        inbox.set_read(guardian_id, replaced, now=now)
    # `turn` only has to make the entry unique. Two children of one guardian may sit at this table.
    nth = max((each.turn + 1 for each in of_game), default=0)
    about = {"child_id": cause.player_id, "version": cause.version, "invitation_id": cause.invitation_id}
    entry = inbox.entry(guardian_id, Kind.CHILD_WAITED_FOR, cause.game_id, nth, actor=None, now=now, **about)
    if cause.actor_id and cause.actor_id != guardian_id and cause.kind not in (Kind.TURN_MISSED, Kind.SEAT_AWAY):
        entry.actor_id, entry.picture = cause.actor_id, cause.picture
    if _alerts_today(told.filter(child=cause.player_id), now) >= ALERTS_PER_DAY:
        entry.dispatch_at = None
    inbox.write([entry])


def _alerts_today(entries: QuerySet[Notification], now: datetime) -> int:
    """Count the entries whose alert went in the last day, or is still to go."""
    went = Q(deliveries__status=Status.SENT, deliveries__finished_at__gt=now - timedelta(days=1))
    will_go = Q(read=False) & (Q(dispatch_at__isnull=False) | Q(deliveries__status=Status.PENDING))
    return entries.filter(went | will_go).distinct().count()
