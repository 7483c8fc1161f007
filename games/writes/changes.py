"""The last step of every write to a game."""

from collections.abc import Mapping, Sequence
from datetime import datetime, timedelta
from uuid import UUID

from games.models import DueFor
from games.selectors import pending
from games.selectors.tables import Table
from games.writes import announce, store, timers
from ohno_service.base.db import sql
from ohno_service.base.jobs import wake
from ohno_service.updates import change_records
from ohno_service.updates.models import FeedItem
from players.notifications import inbox
from players.notifications.models import Notification

BOTS_JOB = "bots"


def conclude(
    table: Table,
    *,
    tell: Sequence[Notification] = (),
    visible: bool = True,
    unheard_by: Mapping[UUID | None, str] | None = None,
    now: datetime,
) -> None:
    """Save a changed table: set its next due time, write its rows and notifications, and wake its streams.

    `tell` holds further inbox entries to write. If `visible` is False and there is no new action, the other players
    cannot tell that anything was written. `unheard_by` names a player's client that need not be woken, unless the
    game ends.
    """
    game = table.game
    move_is_ready = pending.has_planned_move(table) and not timers.is_timing_out(game, now)
    told = [*tell, *announce.of_events(table, now=now)]
    if game.caller is not None and not move_is_ready:
        store.set_plan(table, game.caller, ())  # No move left in the plan can be played, so drop it.
        told += announce.of_turn(table, now=now)
    for order, entry in enumerate(reversed(told)):  # So that "newest first" shows one change's entries in their order.
        entry.created_at -= timedelta(microseconds=order)
    timers.reschedule(table, move_is_ready=move_is_ready, now=now)

    topics: list[str] = []
    if visible or table.new_actions:
        game.updated_at = now
        clients = unheard_by if unheard_by and not game.ended_at else {}
        topics = [
            wake.topic("game", game.id),
            *([wake.topic("tables", game.group_id)] if game.group_id else []),
            *(wake.topic("player", key, clients.get(key, "")) for key in table.people),
        ]
    records = [] if table.new_actions else _count_change(table, visible, now)
    with sql.together():
        store.save(table)
        inbox.write(told)
        change_records.write(records)
    announce.of_closed_lobby(table, now=now)
    wake.after_commit(topics=topics, jobs=[BOTS_JOB] if game.due_for == DueFor.BOT else [])


def _count_change(table: Table, visible: bool, now: datetime) -> list[FeedItem]:
    """Raise the revision for a change that is not an action, for each player who can see it.

    Return a change record for each player whose hand changed, if the change is private.
    """
    table.game.public_changes += visible
    records = []
    for seat in (table.seats[number] for number in table.changed_hands):
        table.hands[seat.number].private_changes += 1
        if seat.player_id and not visible:
            about = {"row_id": table.game.id, "revision": table.revision_for(seat)}
            records.append(FeedItem(player_id=seat.player_id, kind=change_records.Kind.GAME.value, at=now, **about))
    return records
