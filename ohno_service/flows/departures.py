"""The second half of a deletion or a merge, which takes the player out of their games one at a time."""

from collections.abc import Callable, Collection
from datetime import datetime, timedelta
from functools import partial
from itertools import islice
from uuid import UUID

from django.db import transaction
from django.db.models import Q

from games.lists import selectors as list_selectors
from games.models import UNFINISHED, Seat
from games.play import handover, repairs
from ohno_service.base.jobs import sweeps
from ohno_service.base.jobs.due import Due
from ohno_service.flows import unread
from ohno_service.updates import change_records
from ohno_service.updates.models import FeedItem
from players.accounts.models import Departure, Player, new_support_code
from players.notifications import inbox
from players.notifications.models import KeptMessage, Notification
from players.social.models import Acquaintance

BATCH_SIZE = 20
GAMES_AT_ONCE = 250
# The request that began a departure has this long before the background work takes it up.
HEAD_START = timedelta(seconds=10)

_SWEEP = "finish removing player"

DUE = Due("players_departure", "due_at")


def begin(player: Player, heir: Player | None, *, now: datetime) -> None:
    """Record that a player has gone, and start on their games after the commit."""
    Departure.objects.create(player=player, heir=heir, due_at=now + HEAD_START)
    transaction.on_commit(lambda: settle(player.id, now=now), robust=True)


def settle(player_id: UUID, *, now: datetime) -> None:
    """Take a deleted player out of their games, or hand those to their heir. What fails is left to `settle_due`.

    Call it outside a transaction. It is safe to run twice at once.
    """
    pending = Departure.objects.filter(player_id=player_id)
    departure = pending.first()
    if departure is None:
        return
    steps = _steps(departure)
    left = dict(islice(steps.items(), GAMES_AT_ONCE))

    def take_out(game_id: UUID) -> None:
        left[game_id](now=now)
        del left[game_id]

    sweeps.each("take a departed player out of game", list(left), take_out, now=now)
    if left:
        pending.update(due_at=now + sweeps.RETRY_DELAY)
    elif len(steps) > GAMES_AT_ONCE:
        pending.update(due_at=now)
    else:
        sweeps.each("clear the last traces of player", [player_id], partial(_finish, now=now), now=now)


def settle_due(*, now: datetime) -> int:
    if not DUE.exists(now):
        return 0
    due = Departure.objects.filter(due_at__lte=now).order_by("due_at")
    return sweeps.each(_SWEEP, sweeps.due(_SWEEP, due, BATCH_SIZE, now=now), partial(settle, now=now), now=now)


def _finish(player_id: UUID, *, now: datetime) -> None:
    """Delete a departed player's remaining rows, and end the departure.

    This includes rows that a move, a join or a send was still writing when the player was deleted.
    """
    pending = Departure.objects.filter(player_id=player_id)
    pending.update(due_at=now + sweeps.RETRY_DELAY)
    for seat in Seat.objects.filter(player_id=player_id, game__status__in=UNFINISHED):
        # They have resigned already, so this only waits for the game's lock.
        repairs.withdraw_player(seat.game_id, player_id, now=now)
    inbox.erase(Notification.objects.filter(player_id=player_id))
    KeptMessage.objects.filter(player_id=player_id).delete()
    FeedItem.objects.filter(player_id=player_id).delete()
    _forget_as_actor(player_id, now)
    Acquaintance.objects.filter(Q(player=player_id) | Q(other=player_id)).delete()
    Player.objects.filter(id=player_id).update(support_code=new_support_code())
    pending.delete()


@transaction.atomic
def _forget_as_actor(player_id: UUID, now: datetime) -> None:
    """Remove a player from other players' inbox entries.

    Entries that have been dealt with are marked as read first, because that cannot be told once the player is removed.
    """
    entries = Notification.objects.filter(actor=player_id)
    for owner_id in set(entries.filter(read=False, game_id=None).values_list("player_id", flat=True)):
        unread.mark_dealt_with(owner_id, now=now)
    change_records.write_for_each(change_records.Kind.REVISED_ENTRY, entries, now=now)
    entries.update(actor=None, picture=None)


def under_way(player_ids: Collection[UUID]) -> list[UUID]:
    """Return the ids of those of these players who have been deleted, and may still have seats."""
    return list(Departure.objects.filter(player__in=player_ids, heir=None).values_list("player", flat=True))


def games_to_leave(player_id: UUID) -> list[UUID]:
    """Return the ids of the lobbies and running games that a departed player has yet to leave."""
    resigned = set(Seat.objects.filter(player_id=player_id, status="RESIGNED").values_list("game_id", flat=True))
    return [game_id for game_id in list_selectors.unfinished_ids(player_id) if game_id not in resigned]


def _steps(departure: Departure) -> dict[UUID, Callable[..., None]]:
    """Return what is left to do for each of a departed player's games, the running ones first."""
    player_id, heir = departure.player_id, departure.heir
    seats = Seat.objects.filter(player_id=player_id)
    running = games_to_leave(player_id)
    if heir is None or heir.deleted_at:
        return {game_id: partial(repairs.withdraw_player, game_id, player_id) for game_id in running}
    others = seats.exclude(game_id__in=running).exclude(game__seats__player=heir).values_list("game_id", flat=True)
    return {game_id: partial(handover.hand_over, game_id, player_id, heir.id) for game_id in (*running, *others)}
