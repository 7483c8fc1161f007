"""The last step of every write to a game."""

from collections.abc import Sequence
from datetime import datetime, timedelta

from games.models import DueFor
from games.selectors import pending
from games.selectors.tables import Table
from games.services import announce, store, timers
from ohno_service.base import sql, wake
from players.notifications import inbox
from players.notifications.models import Notification

BOTS_JOB = "bots"


def conclude(table: Table, *, tell: Sequence[Notification] = (), visible: bool = True, now: datetime) -> None:
    """Set the next due time, write the rows and the notifications, and wake whoever waits.

    With `visible` off and no new action, nobody else can tell that anything was written.
    """
    game = table.game
    move_is_ready = pending.has_planned_move(table) and not timers.is_timing_out(game, now)
    told = [*tell, *announce.of_events(table, now=now)]
    if game.caller is not None and not move_is_ready:
        store.set_plan(table, game.caller, ())  # Whatever is left of it is illegal now, so it is dropped.
        told += announce.of_turn(table, now=now)
    for order, entry in enumerate(reversed(told)):  # So that "newest first" shows one change's entries in their order.
        entry.created_at -= timedelta(microseconds=order)
    timers.reschedule(table, move_is_ready=move_is_ready, now=now)

    topics: list[str] = []
    if visible or table.new_actions:
        game.updated_at = now
        topics = [wake.topic("game", game.id), *(wake.topic("player", player_id) for player_id in table.people)]
    with sql.together():
        store.save(table)
        inbox.write(told)
    announce.of_closed_lobby(table, now=now)
    wake.after_commit(topics=topics, jobs=[BOTS_JOB] if game.due_for == DueFor.BOT else [])
