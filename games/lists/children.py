"""Listing a child's games for their guardian, without any hand."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from uuid import UUID

from django.db.models import Exists, OuterRef, QuerySet

from games.engine.events import SeatStatus
from games.engine.state import Result
from games.lists import selectors
from games.models import GameStatus, Seat, codec
from games.selectors import views
from games.selectors.tables import Table
from games.selectors.views import SeatView
from ohno_service.base.paging import Page
from players import contact
from players.accounts.selectors.actors import Actor
from players.families import selectors as family_selectors
from players.social.models import Block


@dataclass(frozen=True, slots=True)
class ChildGame:
    """A child's game, without their cards: the parent may be sitting at the same table."""

    id: UUID
    """The game's id."""
    status: GameStatus
    """Where the game stands."""
    child_seat: int
    """The child's seat."""
    caller_seat: int | None
    """Whose turn it is. Null unless ACTIVE."""
    deadline: datetime | None
    """When the Caller's time runs out. Null when no clock runs."""
    seats: tuple[SeatView, ...]
    """The child and their opponents."""
    result: Result | None
    """Null unless FINISHED."""
    created_at: datetime
    """When the game was made."""


def child_games(actor: Actor, child_id: str | UUID, cursor: str | None, limit: int | None) -> Page[ChildGame]:
    child = family_selectors.own_child(actor, child_id)
    page = selectors.tables_of(child.id, None, None, cursor, limit)
    return Page(of_tables(page.items, actor, child.id), page.cursors, page.more)


def seats_beside_the_blocked(child_id: UUID) -> QuerySet[Seat]:
    """Return a child's seats in the running games that they share with someone blocked, if neither has resigned."""
    blocked = Block.objects.filter(blocker=child_id).values("blocked")
    beside = Seat.objects.filter(game=OuterRef("game"), player__in=blocked).exclude(status=SeatStatus.RESIGNED.value)
    running = Seat.objects.filter(Exists(beside), player=child_id, game__status=GameStatus.ACTIVE.value)
    return running.exclude(status=SeatStatus.RESIGNED.value)


def of_tables(found: Sequence[Table], guardian: Actor, child_id: UUID) -> list[ChildGame]:
    visible = contact.visible_profiles((each for table in found for each in table.seated), guardian, child_id)
    return [of_table(table, child_id, views.seat_views(table, visible, table.hand_counts)) for table in found]


def of_table(table: Table, child_id: UUID, seats: tuple[SeatView, ...]) -> ChildGame:
    game = table.game
    return ChildGame(
        id=game.id,
        status=GameStatus(game.status),
        child_seat=table.seat_of(child_id).number,
        caller_seat=game.caller,
        deadline=game.deadline,
        seats=seats,
        result=codec.RESULT.load(game.result),
        created_at=game.created_at,
    )
