"""The argument types and helpers that the GraphQL fields of several features share."""

from typing import Annotated, Any

import strawberry

from games.engine.cards import Card
from games.engine.moves import Move, MoveType
from ohno_service.base.errors import InvalidInput
from ohno_service.base.unset import UNSET


def about(description: str) -> Any:
    return strawberry.argument(description=description)


GameId = Annotated[strawberry.ID, about("The game's id.")]
PlayerId = Annotated[strawberry.ID, about("The player's id.")]
First = Annotated[int | None, about("Items per page, up to 200. The default is 50.")]
AfterCursor = Annotated[str | None, about("The cursor of the last item that I have.")]
RetryKey = Annotated[str | None, about("Any text of 1 to 128 characters. Makes the request safe to send again.")]


@strawberry.input(description="One move.")
class MoveInput:
    type: MoveType = strawberry.field(description="What to do.")
    target_seat: int | None = strawberry.field(default=None, description="The seat to ask, or the set's owner.")
    card: Card | None = strawberry.field(default=None, description="The kind to ask for, or the set's kind.")

    def to_engine(self) -> Move:
        return Move(self.type, self.target_seat, self.card)


def given(value: Any, name: str, *, nullable: bool = False) -> Any:
    """Return an argument's value, or UNSET if it was left out. Refuse null unless `nullable`."""
    if value is strawberry.UNSET:
        return UNSET
    if value is None and not nullable:
        raise InvalidInput(f"{name} cannot be null.", field=name)
    return value
