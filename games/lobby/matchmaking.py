"""Matching strangers into games, in the order that they ask."""

from datetime import datetime, timedelta

from django.conf import settings
from django.db import transaction

from games.engine.rules import Rules
from games.lobby import inviting, seating, services, setups
from games.lobby.setups import Setup
from games.models import Game, GameStatus, MatchQueue, Seat, Unrated
from games.models.origins import Origin
from games.selectors import views
from games.selectors.tables import Table
from games.selectors.views import GameView
from games.writes import changes, locks, timers
from ohno_service.base.errors import Forbidden, InvalidInput
from ohno_service.base.reasons import Reason
from ohno_service.base.unset import Unset
from players import contact
from players.accounts.models import Player
from players.accounts.selectors.actors import Actor
from players.accounts.services import locks as player_locks
from players.social.selectors import blocks


@transaction.atomic
def find_game(
    actor: Actor,
    seats: int,
    turn_seconds: int | Unset | None,
    *,
    rated: bool,
    quick: bool,
    bots_after_seconds: int | None,
    now: datetime,
) -> GameView:
    """Seat a player in a lobby with strangers, and open one if none is waiting.

    Rated games, quick games and the rest each have their own queues.
    A player who asks again while waiting gets the same game. The repeated call can still set `bots_after_seconds`.
    """
    setup = Setup(seats, turn_seconds, rules=Rules(hints=not rated, quick=quick))
    _check(setup, rated, bots_after_seconds)
    player = player_locks.player(actor.player_id)
    if not settings.STRANGERS:
        raise Forbidden("This server has no matchmaking. An invite code still works.", reason=Reason.STRANGERS_OFF)
    if not contact.may_meet_strangers(player, now=now):
        reason = Reason.NEEDS_CONSENT if player.is_child else Reason.NEEDS_A_PARENT
        raise Forbidden("Playing with strangers needs a parent's consent. An invite code still works.", reason=reason)

    if player.vacation_until and player.vacation_until > now:
        raise Forbidden("You are on vacation. End it to be matched with other players.", reason=Reason.ON_VACATION)
    queue = f"{seats}:{setups.turn_seconds(setup)}:{'rated' if rated else 'quick' if quick else 'casual'}"
    MatchQueue.objects.select_for_update().get_or_create(name=queue)
    table = _own_lobby(queue, player, now)
    if table is None:
        services.require_room(player)
        table = _join_oldest(queue, player, now) or _open(queue, setup, rated, player, now)
    if bots_after_seconds is not None:
        seat = table.seat_of(player.id)
        seat.bots_at = now + timedelta(seconds=bots_after_seconds)
        seat.save(update_fields=["bots_at"])
    inviting.review(table, now=now)
    changes.conclude(table, now=now)
    return views.of_table(table, player.id, now=now)


def _check(setup: Setup, rated: bool, bots_after_seconds: int | None) -> None:
    setups.check(setup)
    if rated and setup.rules.quick:
        raise InvalidInput("A quick game is never rated.", reason=Reason.QUICK_IS_NOT_RATED, field="rated")
    if rated and bots_after_seconds is not None:
        raise InvalidInput("A rated game has no bots.", reason=Reason.RATED_TERMS, field="bots_after_seconds")
    if rated and setups.turn_seconds(setup) is None:
        raise InvalidInput("A rated game needs a clock.", reason=Reason.RATED_TERMS, field="turn_seconds")
    if bots_after_seconds is not None and not 0 <= bots_after_seconds < timers.LOBBY_LIFE.total_seconds():
        raise InvalidInput(
            f"bots_after_seconds must be 0 or more, and under {timers.LOBBY_LIFE.days} days.",
            field="bots_after_seconds",
        )


def _own_lobby(queue: str, player: Player, now: datetime) -> Table | None:
    seats = Seat.objects.filter(player=player, game__queue=queue, game__status=GameStatus.WAITING.value)
    for game_id in seats.filter(game__expires_at__gt=now).values_list("game_id", flat=True):
        table = locks.table(game_id)
        if table.game.status == GameStatus.WAITING and table.find_seat(player.id):
            return table
    return None


def _join_oldest(queue: str, player: Player, now: datetime) -> Table | None:
    """Seat a player in the queue's oldest lobby that they may join, and return it, or None.

    This may lock several games in turn. That cannot deadlock, because only the holder of the queue's lock ever holds
    two of its games.
    """
    waiting = Game.objects.filter(queue=queue, status=GameStatus.WAITING.value, expires_at__gt=now)
    open_to_me = waiting.exclude(seats__player__in=blocks.apart_from([player.id]))
    for game_id in open_to_me.order_by("created_at").values_list("id", flat=True)[:20]:
        table = locks.table(game_id)
        if table.game.status == GameStatus.WAITING:
            inviting.drop_the_unfit(table, now=now)
            if table.game.status == GameStatus.WAITING:
                seating.seat_person(table, player, now=now)
                return table
            changes.conclude(table, now=now)
    return None


def _open(queue: str, setup: Setup, rated: bool, player: Player, now: datetime) -> Table:
    table = services.open_table(setup, player, origin=Origin.MATCH, queue=queue, rated=rated, now=now)
    if rated:
        Unrated.objects.create(game=table.game)
    return table
