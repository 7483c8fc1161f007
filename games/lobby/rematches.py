"""Starting a new game with the players of one that is over."""

from datetime import datetime
from uuid import UUID

from django.db import transaction

from games.lobby import inviting, services
from games.lobby.setups import Setup
from games.models import UNFINISHED, Game, GameStatus, InvitationStatus, codec
from games.selectors import tables, views
from games.selectors.tables import Table
from games.selectors.views import GameView
from games.writes import announce, changes, locks
from ohno_service.base.errors import Forbidden, GameNotOver, InvalidInput
from ohno_service.base.reasons import Reason
from players import contact
from players.accounts.models import Player
from players.accounts.selectors.actors import Actor
from players.accounts.services import locks as player_locks


@transaction.atomic
def rematch(actor: Actor, game_id: str | UUID, *, now: datetime) -> GameView:
    """Open a game's rematch, or join it if another player has already opened it.

    The lock on the old game ensures that everyone who asks gets the same new game. That lock is always taken before the
    new game's.
    """
    seen, _ = tables.load_for(actor, game_id)
    people = player_locks.players(*seen.people)  # Deleted players are not among them.
    old, _ = locks.table_for(actor, game_id)
    if old.game.status in UNFINISHED:
        raise GameNotOver()
    if not old.dealt or actor.player_id not in people:
        raise InvalidInput("This game was never dealt, so it has no rematch.", reason=Reason.NEVER_DEALT)
    me = people.pop(actor.player_id)

    # A rematch that was cancelled before its deal may be asked for afresh.
    standing = Game.objects.exclude(status=GameStatus.CANCELLED.value, dealt_at=None)
    if old.game.rematch_id and standing.filter(id=old.game.rematch_id).exists():
        new = locks.table(old.game.rematch_id)
        if new.game.status == GameStatus.WAITING and not new.find_seat(me.id):
            new.game.seat_count = max(new.game.seat_count, len(new.seats) + 1)  # They may have declined earlier.
            announce.of_invitations(new.game.invitations.filter(status=InvitationStatus.OPEN.value), now=now)
        return services.sit_down(new, me, now=now)

    new = _open(old, me, list(people.values()), now)
    old.game.rematch_id = new.game.id
    changes.conclude(old, now=now)
    return views.of_table(new, me.id, now=now)


def _open(old: Table, me: Player, others: list[Player], now: datetime) -> Table:
    others = [other for other in others if not other.suspended_at and contact.may_meet(me, [other], now=now)]
    bots = tuple(seat.level for seat in old.seats if seat.level)
    if not (others or bots):
        raise Forbidden("A rematch of this game is not possible.", reason=Reason.NO_REMATCH)
    services.require_room(me)

    setup = Setup(1 + len(others) + len(bots), old.game.turn_seconds, bots, codec.RULES.load(old.game.rules))
    new = services.open_table(setup, me, origin=old.origin.rematch, now=now)
    for other in others:
        inviting.send(new, me, other, now=now)
    inviting.review(new, now=now)
    changes.conclude(new, now=now)
    return new
