"""Converting engine values to and from the JSON columns.

This is a stored format. Give every new field a default, and rename nothing.
"""

from typing import Annotated, Any, Generic, TypeVar

from pydantic import Field, TypeAdapter

from games.engine.cards import Card
from games.engine.events import Event
from games.engine.moves import Move
from games.engine.rules import Rules
from games.engine.state import CardSet, Result
from ohno_service.base.pauses import Pauses

T = TypeVar("T")


class Codec(Generic[T]):
    def __init__(self, shape: Any) -> None:
        self._adapter: TypeAdapter[T] = TypeAdapter(shape)

    def dump(self, value: T) -> Any:
        return self._adapter.dump_python(value, mode="json")

    def load(self, data: Any) -> T:
        return self._adapter.validate_python(data)


CARDS = Codec[tuple[Card, ...]](tuple[Card, ...])
SETS = Codec[tuple[CardSet, ...]](tuple[CardSet, ...])
MOVE = Codec[Move | None](Move | None)
MOVES = Codec[tuple[Move, ...]](tuple[Move, ...])
EVENTS = Codec[tuple[Event, ...]](tuple[Annotated[Event, Field(discriminator="kind")], ...])
RULES = Codec[Rules](Rules)
RESULT = Codec[Result | None](Result | None)
PAUSES = Codec[Pauses](Pauses)
