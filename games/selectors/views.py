"""Building a game's view for one seat, field by field so that no secret is copied by accident."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from uuid import UUID

from django.conf import settings

from games.engine import scoring, views
from games.engine.cards import Card
from games.engine.events import BotLevel, CancelReason, SeatStatus
from games.engine.moves import Move
from games.engine.rules import Rules
from games.engine.state import CardSet, Result
from games.models import GameStatus, Seat, codec
from games.selectors import tables
from games.selectors.tables import Table
from ohno_service.base import paging
from players import contact
from players.accounts.models import Avatar
from players.accounts.selectors.actors import Actor
from players.accounts.selectors.profiles import PlayerView


@dataclass(frozen=True, slots=True)
class SeatView:
    """One place at the table."""

    seat: int
    """Its number, from 0. Provisional until the deal. Play passes to the next number."""
    player: PlayerView | None
    """The person. Null for a bot."""
    bot: BotLevel | None
    """The bot's level. Null for a person, even while a bot stands in."""
    status: SeatStatus
    """Who plays it."""
    hand_count: int
    """How many cards it holds."""
    sets: tuple[CardSet, ...]
    """Its sets, in the order that they were laid."""
    points: int
    """How many of its sets are uncovered."""
    id: UUID = UUID(int=0)  # noqa: RUF009 - a UUID is immutable.
    """The seat's id. It stays when the deal gives the seat another number."""
    picture: Avatar = Avatar.STAR
    """The player's avatar, or else another, so that no two seats at a table are alike. A bot's also differs from
    the avatars that the players' families had when they sat down, if one was left."""


@dataclass(frozen=True, slots=True)
class Pause:
    """A stretch in which a clock stands still."""

    start: datetime
    """When it stops."""
    end: datetime
    """When it runs again."""


@dataclass(frozen=True, slots=True)
class GameView:
    """A game, as my seat sees it."""

    id: UUID
    """The game's id."""
    status: GameStatus
    """Where the game stands."""
    version: int
    """The number of the last action. Send it with a move."""
    invite_code: str | None
    """Lets others join. Null once dealt or over, in a rematch, and in a game that the service fills."""
    invite_url: str | None
    """A link to share that holds the invite code."""
    host_id: UUID | None
    """The player who made the game. Null in a game that the service fills."""
    seat_count: int
    """How many seats there are, filled or not."""
    auto_start: bool
    """Whether it is dealt as soon as it is full."""
    rules: Rules
    """The house rules."""
    rules_version: int | None
    """The version of the rules that it was dealt under. Null before the deal."""
    turn_seconds: int | None
    """The time for each move. Null for no clock."""
    my_seat: int | None
    """My seat. Null only in the answer to leaving."""
    my_turn: bool
    """Whether the game is waiting for my move."""
    caller_seat: int | None
    """Whose turn it is. Null unless ACTIVE."""
    mid_turn: bool
    """Whether the Caller is going on after a move, and so may no longer play an Oh NO! card."""
    deadline: datetime | None
    """When the Caller's time runs out, with every known pause counted in. Null when no clock runs."""
    paused_until: datetime | None
    """When the Caller's clock starts again, if it stands still now."""
    expires_at: datetime | None
    """When a lobby, or a game with no clock, is cancelled if nothing happens."""
    pile_count: int
    """Cards left in the pile. 0 before the deal."""
    hand: tuple[Card, ...]
    """My cards, sorted."""
    legal_moves: tuple[Move, ...]
    """Empty unless it is my turn."""
    plan: tuple[Move, ...]
    """What is left of my plan. Nobody else sees it."""
    seen_version: int
    """The last action that I have seen, where the recap starts."""
    seats: tuple[SeatView, ...]
    """The filled seats, in order."""
    commitment: str | None
    """The hash that binds the service to its shuffle. Null before the deal."""
    result: Result | None
    """Null unless FINISHED."""
    cancel_reason: CancelReason | None
    """Null unless CANCELLED."""
    among_strangers: bool
    """Whether the service brought these players together."""
    rated: bool
    """Whether it counts towards ratings."""
    muted: bool
    """Whether I have turned off its reactions and nudges."""
    rematch_id: UUID | None
    """The rematch that someone has asked for, if anyone has."""
    created_at: datetime
    """When the game was made."""
    pauses_allowed: bool = True
    """Whether quiet hours and vacations stop its clock. Not among strangers with turns under an hour."""
    next_pause: Pause | None = None
    """The next time before the deadline that the Caller's clock will stop. No update is sent when it does."""
    sure_moves_first: bool = False
    """Whether sure moves are played ahead of my plan."""
    revision: int = 0
    """Rises with a move, a name, a clock or my plan, but not as a pause starts or ends. Keep a stored copy only if
    its revision is higher: an equal one must be replaced."""
    updated_at: datetime = paging.EPOCH
    """When it last changed in a way that everyone at the table can see."""
    ended_at: datetime | None = None
    """When it finished or was cancelled. Null until then."""
    season_id: UUID | None = None
    """The season whose round it is part of, if any."""


def game(actor: Actor, game_id: str | UUID, *, now: datetime) -> GameView:
    table, _ = tables.load_for(actor, game_id)
    return of_table(table, actor.player_id, now=now)


def of_table(table: Table, player_id: UUID, *, now: datetime) -> GameView:
    row, me = table.game, table.find_seat(player_id)
    mine = views.view(table.state, me.number) if me and table.dealt else None
    my_turn = me is not None and me.person_is_playing and row.caller == me.number
    code = row.invite_code if me and row.status == GameStatus.WAITING else None
    return GameView(
        id=row.id,
        status=GameStatus(row.status),
        version=row.version,
        invite_code=code,
        invite_url=f"{settings.PUBLIC_URL}/join/{code}" if code else None,
        host_id=row.host_id,
        seat_count=row.seat_count,
        auto_start=row.auto_start,
        rules=mine.rules if mine else codec.RULES.load(row.rules),
        rules_version=row.rules_version,
        turn_seconds=row.turn_seconds,
        my_seat=me.number if me else None,
        my_turn=my_turn,
        caller_seat=row.caller,
        mid_turn=row.mid_turn,
        deadline=row.deadline,
        paused_until=paused_until(row.pauses, row.deadline, now),
        expires_at=row.expires_at,
        pile_count=row.pile_count,
        hand=mine.hand if mine else (),
        legal_moves=mine.legal_moves if mine and my_turn else (),
        plan=codec.MOVES.load(table.hands[mine.seat].plan) if mine else (),
        seen_version=table.hands[mine.seat].seen_version if mine else 0,
        seats=seats(table, player_id),
        commitment=row.commitment or None,
        result=codec.RESULT.load(row.result),
        cancel_reason=CancelReason(row.cancel_reason) if row.cancel_reason else None,
        among_strangers=row.among_strangers,
        rated=row.rated,
        muted=table.hands[mine.seat].muted if mine else False,
        rematch_id=row.rematch_id,
        created_at=row.created_at,
        pauses_allowed=row.pauses_allowed,
        next_pause=next_pause(row.pauses, row.deadline, now),
        sure_moves_first=bool(mine and table.hands[mine.seat].plan and table.hands[mine.seat].sure_moves_first),
        revision=table.revision_for(me),
        updated_at=row.updated_at,
        ended_at=row.ended_at,
        season_id=row.season_id,
    )


def seats(table: Table, reader_id: UUID) -> tuple[SeatView, ...]:
    """Return the public view of each seat, with the names that this reader may see."""
    people = table.people.items()
    visible = {key: contact.visible_profile(each, typed=table.sees_name(reader_id, key)) for key, each in people}
    return seat_views(table, visible, table.hand_counts)


def seat_views(table: Table, visible: Mapping[UUID, PlayerView], hand_counts: Sequence[int]) -> tuple[SeatView, ...]:
    """Return the view of each seat, for a player or a watcher.

    The caller supplies `hand_counts`, because a watcher's table is loaded without its hands.
    """

    def view(seat: Seat, picture: Avatar, hand_count: int) -> SeatView:
        sets = table.state.sets[seat.number] if table.hands else codec.SETS.load(seat.sets)
        return SeatView(
            seat=seat.number,
            player=visible[seat.player_id] if seat.player_id else None,
            bot=seat.level,
            status=SeatStatus(seat.status),
            hand_count=hand_count,
            sets=sets,
            points=scoring.points(sets),
            id=seat.id,
            picture=picture,
        )

    return tuple(map(view, table.seats, table.pictures(), hand_counts))


def paused_until(pauses: object, deadline: datetime | None, now: datetime) -> datetime | None:
    if pauses is None or deadline is None or deadline <= now:
        return None
    until = codec.PAUSES.load(pauses).until(now)
    return min(until, deadline) if until else None


def next_pause(pauses: object, deadline: datetime | None, now: datetime) -> Pause | None:
    coming = codec.PAUSES.load(pauses).coming(now) if pauses else None
    return Pause(coming[0], min(coming[1], deadline)) if coming and deadline and coming[0] < deadline else None
