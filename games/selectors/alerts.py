"""Whether a notification is still worth an alert."""

from games.engine.events import SeatStatus
from games.models import GameStatus, Seat
from games.selectors import invitations
from players.notifications.kinds import NotificationKind as Kind
from players.notifications.models import Notification


def is_current(notification: Notification) -> bool:
    """Asked just before sending. `notification.turn` is how many moves had been played when it was written."""
    kind = notification.kind
    if notification.game_id is None or kind == Kind.GAME_OVER:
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
