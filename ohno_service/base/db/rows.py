"""Copying a row into the dataclass that shows it."""

from dataclasses import fields
from typing import Any, TypeVar

from django.db.models import Model

T = TypeVar("T")


def view(shape: type[T], row: Model, **given: Any) -> T:
    """Build a `shape` from a row. Each field not given is the row's column, annotation or property of that name."""
    names = [field.name for field in fields(shape) if field.name not in given]  # type: ignore[arg-type]
    return shape(**{name: getattr(row, name) for name in names}, **given)
