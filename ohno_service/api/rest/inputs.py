"""The base class, field types and parameters that the REST routes of several features share."""

from typing import Annotated, Any

from ninja.params.functions import Header, Path, Query
from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, Strict

from games.engine.cards import Card
from games.engine.moves import Move, MoveType
from ohno_service.api import shapes
from ohno_service.base import paging
from ohno_service.base.errors import InvalidInput
from ohno_service.base.unset import UNSET

# As wide as GraphQL's Int, so that both APIs take the same numbers.
Int = Annotated[int, Strict(), Field(ge=-(2**31), lt=2**31)]
Bool = Annotated[bool, Strict()]
AnyCase = BeforeValidator(lambda value: value.strip().upper() if isinstance(value, str) else value)

GAME_ID: Any = Path(..., description="The game's id.")
PLAYER_ID: Any = Path(..., description="The player's id.")
CURSOR: Any = Query(None, description="The `next` of the page before.")
LIMIT: Any = Query(None, ge=1, le=paging.MAX_LIMIT, description="Items per page. The default is 50.")
RETRY_KEY: Any = Header(
    None, alias="Idempotency-Key", description="Any text of 1 to 128 characters. Makes the request safe to send again."
)


def _describe_fields(schema: dict[str, Any], model: type) -> None:
    """Add the fields' docstrings to a body's schema.

    This runs only when the document is asked for. Pydantic's `use_attribute_docstrings` would slow every start.
    """
    docs = shapes.field_docs(model)
    for name, field in schema["properties"].items():
        if name in docs:
            field.setdefault("description", docs[name])


class Body(BaseModel):
    """The base class of request bodies. It refuses unknown fields, so that a misspelt one is not silently ignored."""

    model_config = ConfigDict(extra="forbid", json_schema_extra=_describe_fields)

    def given(self, name: str, *, nullable: bool = False) -> Any:
        """Return a field's value, or UNSET if it was left out. Refuse null unless `nullable`."""
        if name not in self.model_fields_set:
            return UNSET
        if getattr(self, name) is None and not nullable:
            raise InvalidInput(f"{name} cannot be null.", field=name)
        return getattr(self, name)


class MoveInput(Body):
    """One move."""

    type: Annotated[MoveType, AnyCase]
    """What to do."""
    target_seat: Int | None = None
    """The seat to ask, or the owner of the set to cover."""
    card: Annotated[Card, AnyCase] | None = None
    """The kind to ask for, or the kind of the set to cover."""

    def to_engine(self) -> Move:
        return Move(self.type, self.target_seat, self.card)
