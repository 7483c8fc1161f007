"""Working out who is notified of a change to a game or to its invitations."""

from collections.abc import Iterable, Iterator
from datetime import datetime
from uuid import UUID

from django.db.models import QuerySet

from games.engine import events
from games.engine.events import CancelReason, SeatStatus
from games.models import GameStatus, Invitation, InvitationStatus, PlayedBy, Seat
from games.selectors.tables import Table
from ohno_service.updates import change_records
from players.notifications import inbox
from players.notifications.kinds import NotificationKind as Kind
from players.notifications.models import Notification


def entries(
    table: Table, kind: Kind, seats: Iterable[Seat], *, by: int | None = None, now: datetime
) -> list[Notification]:
    """Return an unsaved inbox entry for each person at these seats, leaving out deleted players.

    `by` is the number of the seat that caused it.
    """
    game, told = table.game, []
    for seat in seats:
        if seat.player_id and table.people[seat.player_id].deleted_at is None:
            told.append(inbox.entry(seat.player_id, kind, game.id, game.moves, version=game.version, now=now))
            if by not in (None, seat.number):
                _credit(told[-1], table, table.seats[by or 0])
    return told


def of_invitations(rows: QuerySet[Invitation], *, now: datetime) -> None:
    """Write a change record for the inviter and the invitee of each of these invitations."""
    for row_id, *people in rows.values_list("id", "inviter_id", "invitee_id"):
        change_records.note(change_records.Kind.INVITATION, row_id, people, now=now)


def of_closed_lobby(table: Table, *, now: datetime) -> None:
    """Write change records for a lobby's open invitations, if it has just been dealt or cancelled."""
    ended = any(isinstance(each, events.Cancelled) for each in table.new_events) and not table.dealt
    if ended or any(isinstance(each, events.Dealt) for each in table.new_events):
        of_invitations(Invitation.objects.filter(game=table.game, status=InvitationStatus.OPEN.value), now=now)


def of_events(table: Table, *, now: datetime) -> list[Notification]:
    return [
        entry
        for kind, seats in _audiences(table)
        for entry in entries(table, kind, seats, by=_last_to_act(table), now=now)
    ]


def of_turn(table: Table, *, now: datetime) -> list[Notification]:
    """Return the YOUR_TURN entry for the Caller, and record that they have been told.

    The list is empty if they already know of this turn, or if the game is not waiting for a person.
    """
    game = table.game
    if game.caller is None or table.calling_person is None or game.told_turn == game.turns:
        return []
    game.told_turn = game.turns
    mover = (game.caller - 1) % len(table.seats) if game.turns > 1 else None
    return entries(table, Kind.YOUR_TURN, [table.seats[game.caller]], by=mover, now=now)


def _last_to_act(table: Table) -> int | None:
    """Return the number of the seat that caused the newest action, if one did.

    A deal counts as caused by the player whose joining filled the lobby, or by the host who started the game.
    """
    action = table.new_actions[-1]
    if action.seat is not None or (action.by == PlayedBy.SYSTEM and table.game.status != GameStatus.ACTIVE):
        return action.seat
    joined = [UUID(e.player_id) for e in table.new_events if isinstance(e, events.Joined) and e.player_id]
    who = joined[-1] if joined else table.game.host_id if action.by == PlayedBy.PLAYER else None
    seat = table.find_seat(who) if who else None
    return seat.number if seat else None


def _credit(entry: Notification, table: Table, seat: Seat) -> None:
    if not (seat.player_id and table.people[seat.player_id].deleted_at):
        entry.actor_id, entry.picture = seat.player_id, table.pictures()[seat.number].value


def _audiences(table: Table) -> Iterator[tuple[Kind, list[Seat]]]:
    for event in table.new_events:
        match event:
            case events.Dealt():
                yield Kind.GAME_STARTED, table.seats
            case events.Cancelled(reason=CancelReason.HOST_LEFT):
                yield Kind.GAME_OVER, [seat for seat in table.seats if seat.player_id != table.game.host_id]
            case events.Finished() | events.Cancelled():
                yield Kind.GAME_OVER, table.seats
            case events.SeatChanged(status=SeatStatus.AWAY):
                yield Kind.SEAT_AWAY, [table.seats[event.seat]]
            case events.SeatChanged(status=SeatStatus.RESIGNED) if table.game.status == GameStatus.ACTIVE:
                yield Kind.OPPONENT_LEFT, [seat for seat in table.seats if seat.status != SeatStatus.RESIGNED]
