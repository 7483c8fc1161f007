"""Reading the names and docstrings of the services' dataclasses for both API schemas, and writing them as JSON."""

import ast
import dataclasses
import inspect
import sys
from datetime import UTC, datetime
from functools import cache
from itertools import pairwise
from typing import Any

from pydantic import BaseModel, TypeAdapter
from pydantic_core import SchemaSerializer, core_schema


def public_name(shape: type) -> str:
    """Return the name that clients know a view by, such as `Game` for `GameView`."""
    return shape.__name__.removesuffix("View")


@cache
def field_docs(shape: type) -> dict[str, str]:
    """Return the docstring under each of a view's fields, the inherited ones too."""
    docs: dict[str, str] = {}
    for base in filter(_has_fields, reversed(shape.__mro__)):
        for line, below in pairwise(_classes_of(base.__module__)[base.__name__].body):
            match line, below:
                case ast.AnnAssign(target=ast.Name(id=name)), ast.Expr(value=ast.Constant(value=str(doc))):
                    docs[name] = inspect.cleandoc(doc)
    return {"kind": "Which kind this is.", **docs}


def _has_fields(base: type) -> bool:
    return dataclasses.is_dataclass(base) or (issubclass(base, BaseModel) and base is not BaseModel)


@cache
def _classes_of(module: str) -> dict[str, ast.ClassDef]:
    source = ast.parse(inspect.getsource(sys.modules[module]))
    return {node.name: node for node in source.body if isinstance(node, ast.ClassDef)}


def write_time(at: datetime) -> str:
    """Format a time in UTC, always with six decimal places, because some standard decoders accept only one format."""
    return at.astimezone(UTC).isoformat(timespec="microseconds").replace("+00:00", "Z")


@cache
def writer(shape: Any) -> TypeAdapter[Any]:
    """Return a TypeAdapter that writes a view as JSON, with its times formatted by `write_time`."""

    def with_times(part: Any) -> Any:
        if isinstance(part, dict):
            own = {"serialization": core_schema.plain_serializer_function_ser_schema(write_time, when_used="json")}
            return (
                part | own if part.get("type") == "datetime" else {key: with_times(each) for key, each in part.items()}
            )
        return [with_times(each) for each in part] if isinstance(part, list) else part

    adapter = TypeAdapter(shape)
    adapter.serializer = SchemaSerializer(with_times(adapter.core_schema))
    return adapter
