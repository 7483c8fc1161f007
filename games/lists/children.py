"""Listing a child's games for their guardian, without any hand."""

from dataclasses import dataclass
from datetime import datetime
from uuid import UUID

from games.engine.state import Result
from games.lists import selectors
from games.models import GameStatus, codec
from games.selectors import views
from games.selectors.tables import Table
from games.selectors.views import SeatView
from ohno_service.base.paging import Page
from players.accounts.selectors.actors import Actor
from players.families import guardians
from players.families import selectors as family_selectors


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
    hidden = guardians.siblings_hidden_from(child.id, [actor.player_id])
    page = selectors.tables_of(child.id, None, None, cursor, limit)
    return page.map(lambda table: of_table(as_strangers(table, child.id, hidden), child.id))


def as_strangers(table: Table, child_id: UUID, others: set[UUID]) -> Table:
    """Change a loaded table so that the child does not know `others`, and return it.

    The child's guardian then sees those players under their made-up names. Nothing is stored.
    """
    table.known_pairs -= {frozenset((child_id, each)) for each in others}
    return table


def of_table(table: Table, child_id: UUID) -> ChildGame:
    game = table.game
    return ChildGame(
        id=game.id,
        status=GameStatus(game.status),
        child_seat=table.seat_of(child_id).number,
        caller_seat=game.caller,
        deadline=game.deadline,
        seats=views.seats(table, child_id),
        result=codec.RESULT.load(game.result),
        created_at=game.created_at,
    )
