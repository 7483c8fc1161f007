"""Updating a player's games after a change to the player.

The functions that work in batches take `after`, the id of the last game already handled. They return the `after` for
the next batch, or None when all is done.
"""

from datetime import datetime
from uuid import UUID

from django.db import OperationalError, transaction
from django.db.models import F, Q, QuerySet

from games.lobby import selectors as lobby_selectors
from games.models import Game, GameStatus, Seat
from games.selectors import pending, tables
from games.selectors.tables import Table
from games.writes import announce, changes, locks, timers
from ohno_service.base.jobs import sweeps, wake

_CLOCKS_AT_ONCE = 25
_GAMES_AT_ONCE = 100


def follow_clocks(player_id: UUID, after: UUID, *, since: datetime, now: datetime) -> UUID | None:
    """Apply a player's new quiet hours or vacation, set at `since`, to a batch of their running games.

    Call it in a transaction. Return the `after` for the next batch, or None when all is done. Games in which it is not
    their turn are locked too, because a move that read the old settings may be making them the Caller.
    """
    running = Seat.objects.filter(player_id=player_id, game__status=GameStatus.ACTIVE.value)
    game_ids = _lock_next(running, after, _CLOCKS_AT_ONCE)
    calling = running.filter(game__in=game_ids, game__caller=F("number")).values_list("game_id", flat=True)
    found = {table.game.id: table for table in tables.load_many(list(calling))}

    def follow(game_id: UUID) -> None:
        follow_clock(found[game_id], since=since, now=now)

    if sweeps.each("bring in line the clock of game", list(found), follow, now=now) < len(found):
        raise OperationalError("Not every clock could be changed.")  # So the whole batch is tried again.
    return game_ids[-1] if len(game_ids) == _CLOCKS_AT_ONCE else None


def follow_clock(table: Table, *, since: datetime, now: datetime) -> None:
    """Recompute a locked table's deadline with the pauses that its Caller set at `since`, and save any change."""
    game = table.game
    shown, cap = (game.deadline, game.pauses), game.deadline_cap
    timers.follow_pauses(table, now=since)
    visible = shown != (game.deadline, game.pauses)
    if visible or cap != game.deadline_cap or pending.has_planned_move(table):
        with transaction.atomic():
            changes.conclude(table, visible=visible, now=now)


def show_games(player_id: UUID, other_id: UUID | None, after: UUID, *, now: datetime) -> UUID | None:
    """Raise the revision of a batch of a player's games, so that apps get them again.

    With `other_id`, only the games that the two share are changed. Call it in a transaction. Return the `after` for the
    next batch, or None when all is done.
    """
    seats = Seat.objects.filter(player_id=player_id)
    game_ids = _lock_next(seats.filter(game__seats__player_id=other_id) if other_id else seats, after, _GAMES_AT_ONCE)
    counts = {"revision": F("revision") + 1, "public_changes": F("public_changes") + 1}
    Game.objects.filter(id__in=game_ids).update(updated_at=now, **counts)
    people = Seat.objects.filter(game__in=game_ids, player__isnull=False).values_list("player_id", flat=True)
    wake.after_commit(topics={wake.topic("player", str(each)) for each in people})
    return game_ids[-1] if len(game_ids) == _GAMES_AT_ONCE else None


def show_invitations(player_id: UUID, other_id: UUID | None, *, now: datetime) -> None:
    """Send a player's open invitations to the apps again. With `other_id`, send only those between the two."""
    rows = lobby_selectors.open_invitations(now)
    for each in filter(None, (player_id, other_id)):
        rows = rows.filter(Q(inviter=each) | Q(invitee=each))
    announce.of_invitations(rows, now=now)


def _lock_next(seats: QuerySet[Seat], after: UUID, most: int) -> list[UUID]:
    game_ids = list(seats.filter(game_id__gt=after).order_by("game_id").values_list("game_id", flat=True)[:most])
    locks.several(game_ids)
    return game_ids
