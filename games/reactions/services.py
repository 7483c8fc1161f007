"""Sending reactions and nudges, and muting a game.

None of these is an action, so they leave the game's version alone and make no move stale.
"""

from datetime import datetime

from django.db import transaction

from games.models import Emote, Reaction, Seat
from games.play import absences
from games.reactions import selectors
from games.reactions.selectors import ReactionView
from games.selectors import tables, views
from games.selectors.tables import Table
from games.selectors.views import GameView
from games.writes import announce, changes, locks
from ohno_service.base import errors, throttle
from ohno_service.base.jobs import wake
from ohno_service.base.reasons import Reason
from players import contact
from players.accounts.selectors.actors import Actor
from players.accounts.services import locks as player_locks
from players.notifications.kinds import NotificationKind

REACTIONS = throttle.Limit("reactions", most=10, seconds=60)


@transaction.atomic
def react(actor: Actor, game_id: str, emote: Emote, *, now: datetime) -> ReactionView:
    """Send a reaction to the other players in a game. The sender is not told who has muted or blocked them."""
    table, seat = tables.load_for(actor, game_id)
    _require_dealt(table)
    throttle.spend(REACTIONS, str(actor.player_id), now=now)
    recipients = [actor.player_id, *(other.player_id for other in _listeners(table, actor, now) if other.player_id)]
    # Lock the recipients, so that no row is written for a player who has just been deleted.
    present = player_locks.players(*recipients)
    if actor.player_id not in present:
        raise errors.Unauthenticated("This player has been deleted.")
    rows = Reaction.objects.bulk_create(
        Reaction(
            game=table.game,
            seat=seat.number,
            recipient_id=player_id,
            emote=emote.value,
            seen=player_id == actor.player_id,
            created_at=now,
        )
        for player_id in recipients
        if player_id in present
    )
    wake.after_commit(topics=[wake.topic("player", player_id) for player_id in recipients])
    return selectors.view(rows[0])


@transaction.atomic
def nudge(actor: Actor, game_id: str, *, now: datetime) -> None:
    table, seat = locks.table_for(actor, game_id)
    absences.require_active(table)
    game = table.game
    if table.calling_person is None or game.caller == seat.number or not seat.person_is_playing:
        raise errors.Forbidden(
            "You can nudge only a person whose move you are waiting for.", reason=Reason.NOT_WAITING_FOR_THEM
        )
    if game.nudged_turn == game.turns:
        raise errors.RateLimited(
            "The Caller has already been nudged this turn.",
            reason=Reason.ALREADY_NUDGED,
            retry_after=game.turn_seconds or 3600,
        )
    game.nudged_turn = game.turns
    caller = [other for other in _listeners(table, actor, now) if other.number == game.caller]
    changes.conclude(
        table,
        tell=announce.entries(table, NotificationKind.NUDGED, caller, by=seat.number, now=now),
        visible=False,
        now=now,
    )


@transaction.atomic
def set_muted(actor: Actor, game_id: str, muted: bool, *, now: datetime) -> GameView:
    table, seat = locks.table_for(actor, game_id)
    _require_dealt(table)
    if table.hands[seat.number].muted != muted:
        table.hands[seat.number].muted = muted
        table.changed_hands.add(seat.number)
        changes.conclude(table, visible=False, now=now)
    return views.of_table(table, actor.player_id, now=now)


def _require_dealt(table: Table) -> None:
    if not table.dealt:
        raise errors.GameNotActive("Reactions start with the deal.")


def _listeners(table: Table, sender: Actor, now: datetime) -> list[Seat]:
    """Return the seats of the other people who have not muted the game, and whom the sender may contact."""
    me = table.people[sender.player_id]
    return [
        seat
        for seat, hand in zip(table.seats, table.hands, strict=True)
        if seat.player_id and (other := table.people[seat.player_id]) != me and not (hand.muted or other.deleted_at)
        if contact.may_meet(me, [other], now=now)
    ]
