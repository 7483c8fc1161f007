"""GraphQL types made from the services' dataclasses, so that both APIs show the same fields in the same words.

A resolver returns the dataclass itself, and names its type with `graphql_type=mirror.of(...)`.
"""

import dataclasses
import inspect
import operator
from collections.abc import Callable
from enum import Enum
from functools import cache, reduce
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, TypeVar, Union, get_args, get_origin, get_type_hints
from uuid import UUID

import strawberry
from strawberry import relay
from strawberry.scalars import JSON

from games.engine.events import Event
from ohno_service.api import shapes
from ohno_service.base.paging import Page
from ohno_service.base.reasons import Reason

T = TypeVar("T")
C = TypeVar("C", bound=type)

_types: dict[Any, Any] = {UUID: strawberry.ID, dict[str, Any]: JSON, dict[str, str]: JSON}


@strawberry.interface(description="What every event has, also one of a type that you do not know.")
class GameEvent:
    kind: str = strawberry.field(description="Which kind this is.")


def of(shape: Any) -> Any:
    """Return the GraphQL type for a Python type."""
    if shape not in _types:
        _types[shape] = _build(shape)
    return _types[shape]


def extend(shape: type, decorate: Callable[..., Any] = strawberry.type) -> Callable[[C], C]:
    """Return a class decorator that makes the class the GraphQL type of the dataclass `shape`.

    The type has the dataclass's fields, and then the class's own. To give one of the dataclass's fields a permission or
    an extension, set it on the class as a `strawberry.field`.
    """

    def decorator(cls: C) -> C:
        assert shape not in _types, f"{shape} was used before it was extended"
        own, docs = inspect.get_annotations(cls), shapes.field_docs(shape)
        hints = get_type_hints(shape)
        cls.__annotations__ = {name: own.get(name) or of(hint) for name, hint in hints.items()}
        for name in hints:
            field = vars(cls).get(name) or strawberry.field()
            field.description = docs[name]
            setattr(cls, name, field)
        if "is_type_of" not in vars(cls):
            cls.is_type_of = staticmethod(lambda value, info: isinstance(value, shape))  # type: ignore[attr-defined]
        _types[shape] = decorate(cls, name=shapes.public_name(shape), description=shape.__doc__)
        return cls

    return decorator


@dataclasses.dataclass(frozen=True)
class _Edge:
    cursor: str
    node: Any


@dataclasses.dataclass(frozen=True)
class Connection:
    edges: list[_Edge]
    nodes: list[Any]
    page_info: relay.PageInfo


def connection(page: Page[T]) -> Connection:
    first, last = (page.cursors[0], page.cursors[-1]) if page.cursors else (None, None)
    return Connection(
        edges=[_Edge(*pair) for pair in zip(page.cursors, page.items, strict=True)],
        nodes=list(page.items),
        page_info=relay.PageInfo(has_next_page=page.more, has_previous_page=False, start_cursor=first, end_cursor=last),
    )


@cache
def connection_of(shape: type) -> Any:
    """Return the type of a Relay connection of `shape`, which pages forwards only."""
    name, node = shapes.public_name(shape), of(shape)
    edge = _object(
        f"{name}Edge", "One item of a list.", cursor=(str, "Send it as `after` to go on."), node=(node, "The item.")
    )
    return _object(
        f"{name}Connection",
        "One page of a list.",
        edges=(_list_of(edge), "The items, with their cursors."),
        nodes=(_list_of(node), "The items."),
        page_info=(relay.PageInfo, "Whether there is more, and where it starts."),
    )


def _build(shape: Any) -> Any:
    origin, inner = get_origin(shape), get_args(shape)
    if shape == Event:
        about = "Something that happened. Skip types that you do not know."
        return Annotated[reduce(operator.or_, map(of, inner)), strawberry.union("Event", description=about)]
    if origin in (Union, UnionType):
        (present,) = (each for each in inner if each is not NoneType)
        return of(present) | None
    if origin in (tuple, list):
        return _list_of(of(inner[0]))
    if origin is Literal:
        return str
    if isinstance(shape, type) and issubclass(shape, Enum):
        return strawberry.enum(
            shape, name="RefusalReason" if shape is Reason else None, description=inspect.getdoc(shape)
        )
    if isinstance(shape, type) and dataclasses.is_dataclass(shape):
        return extend(shape)(type(shape.__name__, (GameEvent,) if shape in get_args(Event) else (), {}))
    return shape


def _list_of(item: Any) -> Any:
    return list[item]


def _object(name: str, description: str, /, **fields: tuple[Any, str]) -> Any:
    members: dict[str, Any] = {field: strawberry.field(description=doc) for field, (_, doc) in fields.items()}
    members["__annotations__"] = {field: hint for field, (hint, _) in fields.items()}
    return strawberry.type(type(name, (), members), description=description)
