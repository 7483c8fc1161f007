"""What the inbox and its alerts need to know of games: whether an entry is still news, and what a push shows."""

from collections.abc import Collection, Sequence
from datetime import datetime
from typing import Any
from uuid import UUID

from django.db.models import F, Q
from django.utils import timezone

from games.engine.events import SeatStatus
from games.models import GameStatus, Seat
from games.selectors import invitations, tables
from players.models import Friendship
from players.notifications.kinds import NotificationKind as Kind
from players.notifications.models import Notification

_OF_GAME = ("status", "version", "moves", "caller")


def is_current(notification: Notification) -> bool:
    """Asked just before sending. `notification.turn` is how many moves had been played when it was written."""
    kind = notification.kind
    if kind in (Kind.FRIEND_REQUEST, Kind.APPROVAL_NEEDED):
        return not is_dealt_with(notification)
    if notification.game_id is None or kind in (Kind.GAME_OVER, Kind.INVITATION_DECLINED, Kind.REMOVED_FROM_LOBBY):
        return True
    if kind == Kind.INVITED:
        waiting = invitations.still_open(notification.created_at)
        return waiting.filter(game_id=notification.game_id, invitee_id=notification.player_id).exists()
    seats = Seat.objects.filter(game_id=notification.game_id, player_id=notification.player_id)
    seat = seats.select_related("game").first()
    if seat is None or seat.game.status != GameStatus.ACTIVE:
        return False

    nobody_moved = seat.game.moves == notification.turn
    match kind:
        case Kind.YOUR_TURN | Kind.TURN_REMINDER | Kind.NUDGED:
            return nobody_moved and seat.person_is_playing and seat.game.caller == seat.number
        case Kind.GAME_STARTED:
            # Once play has reached this seat, the alert about its turn says more.
            return seat.person_is_playing and (nobody_moved or seat.game.turns <= seat.number)
        case Kind.GAME_EXPIRING:
            return nobody_moved
        case Kind.TURN_MISSED:
            return seat.person_is_playing and seat.missed_turns > 0
        case Kind.SEAT_AWAY:
            return seat.status == SeatStatus.AWAY
    return seat.person_is_playing


def is_dealt_with(notification: Notification) -> bool:
    return bool(dealt_with([notification], now=timezone.now()))


def dealt_with(entries: Sequence[Notification], *, now: datetime) -> list[UUID]:
    """Those of one player's entries whose request has been met or has lapsed, or whose news they have seen."""
    if not entries:
        return []
    me, kinds = entries[0].player_id, {entry.kind for entry in entries}
    seats = Seat.objects.filter(player_id=me, game_id__in={entry.game_id for entry in entries})
    places = seats.values("game_id", "number", "status", "hand__seen_version", *(f"game__{each}" for each in _OF_GAME))
    by_game = {place["game_id"]: dict(place) for place in places}
    open_to_me = invitations.still_open(now).filter(invitee_id=me).values_list("game_id", flat=True)
    invited = set(open_to_me) if Kind.INVITED in kinds else set()
    asked = _friend_requests(me, entries) if kinds & {Kind.FRIEND_REQUEST, Kind.APPROVAL_NEEDED} else set()

    def waits(entry: Notification) -> bool:
        if entry.kind == Kind.INVITED:
            return entry.game_id in invited
        if entry.kind in (Kind.FRIEND_REQUEST, Kind.APPROVAL_NEEDED):
            return entry.actor_id is None or (entry.child_id or me, entry.actor_id) in asked
        return entry.game_id not in by_game or _waits_at_table(entry, by_game[entry.game_id])

    return [entry.id for entry in entries if not waits(entry)]


def company(notification: Notification) -> list[str]:
    """The pictures of the others at its table, if the player is there or invited."""
    found = tables.load_many([notification.game_id] if notification.game_id else [])
    if not found or notification.kind == Kind.REMOVED_FROM_LOBBY:
        return []
    seats = zip(found[0].seats, found[0].pictures(), strict=True)
    return [picture for seat, picture in seats if seat.player_id != notification.player_id]


def badge(player_ids: Collection[UUID]) -> int:
    """How many games wait for a move of these players."""
    return Seat.objects.filter(player__in=player_ids, status=SeatStatus.PLAYING.value, game__caller=F("number")).count()


def _waits_at_table(entry: Notification, place: dict[str, Any]) -> bool:
    active, nobody_moved = place["game__status"] == GameStatus.ACTIVE, place["game__moves"] == entry.turn
    unseen = (place["hand__seen_version"] or 0) < (entry.version or place["game__version"])
    match entry.kind:
        case Kind.YOUR_TURN | Kind.TURN_REMINDER | Kind.NUDGED:
            return bool(
                nobody_moved and place["status"] == SeatStatus.PLAYING and place["game__caller"] == place["number"]
            )
        case Kind.GAME_EXPIRING:
            return bool(active and nobody_moved)
        case Kind.SEAT_AWAY:
            return bool(active and place["status"] == SeatStatus.AWAY)
        case Kind.GAME_STARTED | Kind.TURN_MISSED | Kind.OPPONENT_LEFT:
            return bool(active and unseen)
        case Kind.GAME_OVER:
            return bool(unseen)
        case Kind.REMOVED_FROM_LOBBY:
            return False  # They are back at the table.
    return True


def _friend_requests(me: UUID, entries: Sequence[Notification]) -> set[tuple[UUID, UUID]]:
    """Pairs of me or a child of mine, and the player about whom an answer is awaited."""
    children = {entry.child_id for entry in entries if entry.child_id}
    to_answer = Q(addressee=me, accepted=False) | Q(addressee__in=children, addressee_approved=False)
    asked = Friendship.objects.filter(to_answer).values_list("addressee", "requester")
    asking = Friendship.objects.filter(requester__in=children, requester_approved=False)
    return {*asked, *asking.values_list("requester", "addressee")}
