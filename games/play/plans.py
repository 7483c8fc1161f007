"""Setting a seat's plan, and marking how much of a game its player has seen."""

from collections.abc import Sequence
from datetime import datetime
from functools import partial
from uuid import UUID

from django.db import transaction

from games.engine.cards import Card
from games.engine.moves import DRAW, Move, MoveType
from games.models import Cheer, PlayedBy, Reaction
from games.play import absences, services
from games.play.advice import MAX_PLAN_MOVES
from games.selectors import pending, tables, views
from games.selectors.tables import Table
from games.selectors.views import GameView
from games.watching import services as watching
from games.writes import changes, locks, store
from ohno_service.base import errors
from ohno_service.base.db import sql
from ohno_service.base.reasons import Reason
from ohno_service.updates import change_records
from players.accounts.selectors.actors import Actor
from players.notifications import inbox

_UNSEEN = """SELECT id FROM games_reaction WHERE game_id = %s AND recipient_id = %s AND NOT seen
    UNION ALL SELECT id FROM games_cheer WHERE game_id = %s AND recipient_id = %s"""


def set_plan(
    actor: Actor, game_id: str | UUID, moves: Sequence[Move], *, sure_moves_first: bool = False, now: datetime
) -> GameView:
    """Replace a player's plan.

    If it is their turn, the plan is played at once. The sweep plays whatever is left of it later.
    """
    if len(moves) > MAX_PLAN_MOVES:
        raise errors.InvalidInput(
            f"A plan holds at most {MAX_PLAN_MOVES} moves.",
            reason=Reason.PLAN_TOO_LONG,
            field="moves",
            params={"most": MAX_PLAN_MOVES},
        )
    with transaction.atomic():
        table, seat = locks.table_for(actor, game_id)
        absences.require_active(table)
        if not seat.person_is_playing:
            raise errors.Forbidden(
                f"A bot is playing your seat, because its status is {seat.status}.", reason=Reason.BOT_HAS_YOUR_SEAT
            )
        for move in moves:
            _check(table, seat.number, move)
        if sure_moves_first and not table.state.rules.hints:
            raise errors.Forbidden(
                "Hints and the memory aid are off in this game, so sure moves cannot go first.", reason=Reason.HINTS_OFF
            )
        store.set_plan(table, seat.number, tuple(moves))
        if moves:
            table.hands[seat.number].sure_moves_first = sure_moves_first
        changes.conclude(table, visible=False, now=now)

    if table.game.caller == seat.number:
        transaction.on_commit(partial(_play_now, table, seat.number, now=now))
        table = tables.load(table.game.id)
    return views.of_table(table, actor.player_id, now=now)


def _play_now(table: Table, seat: int, *, now: datetime) -> None:
    while table.game.caller == seat and (planned := pending.planned_move(table)[0]):
        try:
            table, _ = services.submit(
                services.Command(table.game.id, planned, table.game.version, PlayedBy.PLAN), now=now
            )
        except (errors.StaleVersion, errors.GameNotActive):
            table = tables.load(table.game.id)  # A worker played that move first.


@transaction.atomic
def mark_seen(actor: Actor, game_id: str | UUID, version: int | None = None, *, now: datetime) -> GameView:
    """Mark a game as seen up to `version`, or up to its latest action if that is None.

    The next recap starts there. The mark never moves back. The game's reactions and cheers are marked seen too. A game
    that was never dealt has no recap, so its inbox entries are marked read instead.
    """
    table, seat = locks.table_for(actor, game_id)
    if version is not None and not 0 <= version <= table.game.version:
        raise errors.InvalidInput(f"version must be from 0 to {table.game.version}.", field="version")
    if table.dealt:
        store.set_seen(table, seat.number, table.game.version if version is None else version)
        _see_reactions(table, actor.player_id, now)
        if table.changed_hands:
            changes.conclude(table, visible=False, now=now)
    else:
        news = inbox.unread(actor.player_id).filter(game_id=table.game.id)
        inbox.set_read(actor.player_id, list(news.values_list("id", flat=True)), now=now)
    return views.of_table(table, actor.player_id, now=now)


def _see_reactions(table: Table, player_id: UUID, now: datetime) -> None:
    if found := sql.run(sql.database(), _UNSEEN, [table.game.id.hex, player_id.hex] * 2):
        unseen = Reaction.objects.filter(id__in=[row[0] for row in found])
        change_records.write_for_each(change_records.Kind.GONE_REACTION, unseen, "recipient_id", now=now)
        unseen.update(seen=True)
        watching.discard(Cheer.objects.filter(id__in=[row[0] for row in found]), now)


def _check(table: Table, seat: int, move: Move) -> None:
    """Refuse a planned move that could never be legal. Its legality is checked in full when it is to be played."""
    if move.type is MoveType.DRAW:
        if move != DRAW:
            raise errors.InvalidInput("A draw names no seat or card.", reason=Reason.ILLEGAL_MOVE)
    elif move.card is Card.OH_NO or move.card not in table.state.pack:
        raise errors.InvalidInput(
            f"A planned {move.type} needs one of the kinds in this game's pack as its card.", reason=Reason.ILLEGAL_MOVE
        )
    elif move.target_seat == seat or move.target_seat not in range(len(table.seats)):
        raise errors.InvalidInput(
            f"A planned {move.type} needs another player's seat as its target_seat.", reason=Reason.ILLEGAL_MOVE
        )
