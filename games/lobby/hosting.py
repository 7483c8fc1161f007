"""What a host can do to a lobby: renew its code, remove a player, and add a bot."""

from collections.abc import Sequence
from datetime import datetime
from uuid import UUID

from django.db import transaction

from games.engine.events import BotLevel, Joined
from games.lobby import inviting, seating, services
from games.models import Invitation, InvitationStatus, PlayedBy, codec
from games.selectors import stored, views
from games.selectors.tables import Table
from games.selectors.views import GameView
from games.writes import changes, locks
from ohno_service.base import ids
from ohno_service.base.errors import Forbidden, InvalidInput, NotFound
from ohno_service.base.reasons import Reason
from players.accounts.selectors.actors import Actor


@transaction.atomic
def renew_invite_code(actor: Actor, game_id: str, *, now: datetime) -> GameView:
    """Give a lobby a new code. The old one and its link stop working, and those who have joined stay."""
    table = _lobby(actor, game_id, now)
    if not table.origin.has_code:
        raise Forbidden("A rematch has no invite code.", reason=Reason.TABLE_IS_FIXED)
    table.game.invite_code = seating.new_invite_code()
    return _done(table, actor, now)


@transaction.atomic
def remove_player(actor: Actor, game_id: str, player_id: str, *, now: datetime) -> GameView:
    """Remove a player or a bot from a lobby.

    A removed player cannot come back unless the host invites them. To remove a bot, pass its seat's id as `player_id`.
    """
    table, named = _lobby(actor, game_id, now), ids.parse(player_id, "player")
    bot = next((seat for seat in table.seats if seat.id == named and seat.player_id is None), None)
    if bot and not table.origin.has_fixed_company:
        seating.unseat(table, bot, PlayedBy.PLAYER, now=now)
        return _done(table, actor, now)
    seat = table.find_seat(named)
    if seat is None or seat.player_id is None:
        raise NotFound("That player is not at this table.", reason=Reason.NOT_AT_TABLE, field="player_id")
    if seat.player_id == actor.player_id:
        raise InvalidInput(
            "You are the host. To cancel the game, leave it.", reason=Reason.THAT_IS_YOU, field="player_id"
        )
    seating.unseat(table, seat, PlayedBy.PLAYER, now=now)
    inviting.tell_removed(table, table.people[seat.player_id], table.people[actor.player_id], now=now)
    removed = {"inviter_id": actor.player_id, "status": InvitationStatus.REMOVED.value, "created_at": now}
    Invitation.objects.update_or_create(game=table.game, invitee_id=seat.player_id, defaults=removed)
    return _done(table, actor, now)


@transaction.atomic
def add_bot(actor: Actor, game_id: str, level: BotLevel, *, now: datetime) -> GameView:
    table = _lobby(actor, game_id, now)
    if table.origin.has_fixed_company:
        raise Forbidden(
            "A rematch keeps its bots. Start it with those present, or make a new game.", reason=Reason.TABLE_IS_FIXED
        )
    seating.require_free_seat(table, now)
    seating.seat_bot(table, level, now=now)
    return _done(table, actor, now)


def _lobby(actor: Actor, game_id: str, now: datetime) -> Table:
    table = services.hosted_table(actor, game_id)
    seating.require_waiting(table, now)
    return table


def _done(table: Table, actor: Actor, now: datetime) -> GameView:
    inviting.review(table, now=now)
    changes.conclude(table, now=now)
    return views.of_table(table, actor.player_id, now=now)


def renew_codes(player_id: UUID, game_ids: Sequence[UUID], *, known_to: UUID | None = None, now: datetime) -> None:
    """Give a new code to each of these lobbies in which a player sits. Call it in a transaction.

    With `known_to`, only the lobbies in which that other player has ever sat get one.
    """
    for table in map(locks.table, game_ids):
        if table.game.invite_code and table.find_seat(player_id) and (not known_to or _has_sat(table, known_to)):
            table.game.invite_code = seating.new_invite_code()
            changes.conclude(table, now=now)


def _has_sat(table: Table, player_id: UUID) -> bool:
    actions = stored.of_game(table.game.id, 0, table.game.version)
    return any(Joined(str(player_id), None) in codec.EVENTS.load(each.events) for each in actions)
