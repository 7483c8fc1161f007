"""Making, joining, starting and leaving a game."""

from collections.abc import Sequence
from datetime import datetime
from uuid import UUID

from django.db import transaction

from games.engine.events import SeatStatus
from games.engine.rules import MAX_SEATS, MIN_SEATS
from games.lobby import inviting, seating, setups
from games.lobby.setups import Setup
from games.models import UNFINISHED, DueFor, Game, GameStatus, InvitationStatus, PlayedBy, Seat, codec
from games.models.origins import Origin
from games.selectors import tables, views
from games.selectors.tables import Table
from games.selectors.views import GameView
from games.writes import changes, locks, timers
from ohno_service.base import errors, ids, text, throttle
from ohno_service.base.reasons import Reason
from players.accounts.models import Player
from players.accounts.selectors.actors import Actor
from players.accounts.services import locks as player_locks

MAX_UNFINISHED_GAMES = 200
WRONG_CODES = throttle.Limit("wrong invite codes", most=20, seconds=600)
WRONG_CODES_PER_ADDRESS = throttle.by_address("wrong invite codes", "wrong_invite_codes", 600)


@transaction.atomic
def create_game(actor: Actor, setup: Setup, key: str | None = None, *, now: datetime) -> GameView:
    key = None if key is None else ids.digest(text.check_key(key))
    # Locking the host serialises requests with the same key, and protects the count of their unfinished games.
    invited = [ids.parse(player_id, "player") for player_id in setup.invite[:MAX_SEATS]]
    people = player_locks.players(actor.player_id, *invited)
    host = people.get(actor.player_id) or player_locks.player(actor.player_id)
    if key and (earlier := Game.objects.filter(host=host, create_key=key).first()):
        if earlier.create_digest != _digest(setup):
            raise errors.IdempotencyKeyReused("This key was already used for a different game.")
        return views.of_table(tables.load(earlier.id), host.id, now=now)

    setups.check(setup)
    require_room(host)
    table = open_table(setup, host, now=now)
    table.game.create_key, table.game.create_digest = key, _digest(setup)
    for player_id in invited:
        inviting.invite(table, host, people.get(player_id), now=now)
    seating.deal_if_full(table, now=now)
    changes.conclude(table, now=now)
    return views.of_table(table, host.id, now=now)


def join_game(actor: Actor, invite_code: str, *, now: datetime) -> GameView:
    throttle.spend(WRONG_CODES, str(actor.player_id), now=now)
    throttle.spend(WRONG_CODES_PER_ADDRESS, actor.address, now=now)
    code = ids.read_code(text.storable(invite_code, "invite_code"), length=8)
    game_id = Game.objects.filter(invite_code=code).values_list("id", flat=True).first()
    if game_id is None:
        raise _no_such_code()
    throttle.refund(WRONG_CODES, str(actor.player_id), now=now)
    throttle.refund(WRONG_CODES_PER_ADDRESS, actor.address, now=now)

    with transaction.atomic():
        player = player_locks.player(actor.player_id)
        table = locks.table(game_id)
        if table.game.invite_code != code:  # Renewed while we waited for the lock.
            raise _no_such_code()
        return sit_down(table, player, now=now)


@transaction.atomic
def start_game(actor: Actor, game_id: str | UUID, order: Sequence[str] | None = None, *, now: datetime) -> GameView:
    """Deal to the players who are present.

    Starting a game that is already running changes nothing, so a retry is safe.
    """
    table = hosted_table(actor, game_id)
    if table.game.status == GameStatus.WAITING:  # A review may still be due, and none runs after the deal.
        inviting.drop_the_unfit(table, now=now)
    seats = None if order is None else seating.in_order(table, _read_order(table, order))
    if table.game.status != GameStatus.ACTIVE or seats not in (None, table.seats):
        seating.require_waiting(table, now)
        if len(table.seats) < MIN_SEATS:
            raise errors.InvalidInput(
                "A game needs at least two players. Wait for someone to join.", reason=Reason.NEEDS_TWO_PLAYERS
            )
        seating.deal_cards(table, seats or seating.usual_order(table), PlayedBy.PLAYER, now=now)
        changes.conclude(table, now=now)
    return views.of_table(table, actor.player_id, now=now)


@transaction.atomic
def leave_game(actor: Actor, game_id: str | UUID, *, now: datetime) -> GameView:
    table, seat = locks.table_for(actor, game_id)
    if table.dealt:
        raise errors.GameNotActive(
            "This game has been dealt, so it is too late to leave. You can resign.", reason=Reason.ALREADY_DEALT
        )
    if table.game.status == GameStatus.WAITING:
        seating.unseat(table, seat, PlayedBy.PLAYER, now=now)
        inviting.mark(table, actor.player_id, InvitationStatus.DECLINED, now=now)
        inviting.review(table, now=now)
        changes.conclude(table, now=now)
    return views.of_table(table, actor.player_id, now=now)


def hosted_table(actor: Actor, game_id: str | UUID) -> Table:
    table, _ = locks.table_for(actor, game_id)
    if table.game.host_id != actor.player_id:
        raise errors.Forbidden("Only the host may do this.", reason=Reason.HOST_ONLY)
    return table


def open_table(setup: Setup, first: Player, *, origin: Origin = Origin.CODE, now: datetime, **columns: object) -> Table:
    """Create a lobby with its first person and its bots.

    Nobody else can see the row yet, so it needs no lock. `columns` are further values for the game's row, such as its
    match queue or its season.
    """
    game = Game.objects.create(
        **columns,
        origin=origin.value,
        host=first if origin.has_host else None,
        invite_code=seating.new_invite_code() if origin.has_code else None,
        seat_count=setup.seats,
        auto_start=setup.auto_start,
        rules=codec.RULES.dump(setup.rules),
        turn_seconds=setups.turn_seconds(setup),
        expires_at=now + timers.LOBBY_LIFE,
        due_at=now + timers.LOBBY_LIFE,
        due_for=DueFor.CLOCK.value,
        created_at=now,
        updated_at=now,
    )
    table = Table(game)
    if shuffle := setups.chosen_shuffle(setup):
        seating.keep_shuffle(table, shuffle)
    seating.seat_person(table, first, now=now)
    for level in setup.bots:
        seating.seat_bot(table, level, now=now)
    return table


def sit_down(table: Table, player: Player, *, inviter: Player | None = None, now: datetime) -> GameView:
    """Seat a player in a lobby, unless they already sit there. Call it with the player and the table locked."""
    if table.find_seat(player.id) is None:
        seating.require_free_seat(table, now)
        inviting.require_welcome(table, player, inviter=inviter, now=now)
        require_room(player)
        inviting.introduce(table, player, inviter, now=now)
        seating.seat_person(table, player, now=now)
        inviting.mark(table, player.id, InvitationStatus.ACCEPTED, now=now)
        inviting.review(table, now=now)
        changes.conclude(table, now=now)
    return views.of_table(table, player.id, now=now)


def require_room(player: Player) -> None:
    seats = Seat.objects.filter(player=player, game__status__in=UNFINISHED).exclude(status=SeatStatus.RESIGNED)
    if seats.count() >= MAX_UNFINISHED_GAMES:
        raise errors.TooManyGames(f"You have {MAX_UNFINISHED_GAMES} unfinished games. Finish, leave or resign one.")


def _no_such_code() -> errors.NotFound:
    return errors.NotFound("No game has that invite code.", reason=Reason.WRONG_INVITE_CODE, field="invite_code")


def _digest(setup: Setup) -> str:
    """Hash a setup, to check that a retry asks for the same game.

    Only the values are hashed, and house rules only if they differ from the default. A retry therefore still matches
    after an upgrade that adds a house rule.
    """
    changed_rules = sorted(codec.RULES.dump(setup.rules).items() - codec.RULES.dump(type(setup.rules)()).items())
    decks = [",".join(deck or ()) for deck in (setup.deck, setup.tie_break_deck)]
    asked = (
        setup.seats,
        setups.turn_seconds(setup),
        ",".join(setup.bots),
        changed_rules,
        setup.auto_start,
        decks,
        setup.invite,
    )
    return ids.digest(repr(asked))


def _read_order(table: Table, order: Sequence[str]) -> list[UUID]:
    present = {str(seat.player_id): seat.player_id for seat in table.seats if seat.player_id}
    typed = [player_id.strip().lower() for player_id in order]
    if sorted(typed) != sorted(present):
        raise errors.InvalidInput("order must list the id of each person at the table, once.", field="order")
    return [present[player_id] for player_id in typed]
