"""Pages and their cursors. A cursor holds a position, never an offset, so new rows shift nothing."""

import base64
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from typing import Generic, TypeVar
from uuid import UUID

from django.db.models import Model, Q, QuerySet

from ohno_service.base.errors import InvalidInput
from ohno_service.base.reasons import Reason

DEFAULT_LIMIT = 50
MAX_LIMIT = 200
EPOCH = datetime(1970, 1, 1, tzinfo=UTC)

T = TypeVar("T")
U = TypeVar("U")
M = TypeVar("M", bound=Model)


@dataclass(frozen=True, slots=True)
class Page(Generic[T]):
    items: Sequence[T]
    cursors: Sequence[str]
    more: bool

    @property
    def next(self) -> str | None:
        return self.cursors[-1] if self.more and self.cursors else None

    def map(self, change: Callable[[T], U]) -> "Page[U]":
        return Page([change(item) for item in self.items], self.cursors, self.more)


@dataclass(frozen=True, slots=True, order=True)
class Position:
    """A place in a list that is sorted by group, then by a number, then by id."""

    group: int
    number: int
    id: UUID

    @property
    def cursor(self) -> str:
        return base64.urlsafe_b64encode(f"{self.group}:{self.number}:{self.id.hex}".encode()).decode().rstrip("=")


def read_cursor(cursor: str | None) -> Position | None:
    if not cursor:
        return None
    try:
        group, number, row_id = base64.urlsafe_b64decode(cursor + "==").decode().split(":")
        position = Position(int(group), int(number), UUID(row_id))
        moment(abs(position.number))
    except (ValueError, OverflowError):
        raise InvalidInput("The cursor is not one that this list gave out.", reason=Reason.FETCH_AGAIN) from None
    return position


def check_limit(limit: int | None) -> int:
    if limit is not None and not 1 <= limit <= MAX_LIMIT:
        raise InvalidInput(f"A page holds 1 to {MAX_LIMIT} items.")
    return limit or DEFAULT_LIMIT


def microseconds(at: datetime) -> int:
    return (at - EPOCH) // timedelta(microseconds=1)


def moment(number: int) -> datetime:
    return EPOCH + timedelta(microseconds=number)


def of_all(everything: Mapping[Position, T], cursor: str | None, limit: int | None) -> Page[T]:
    """Return one page of a list that is short enough to have been computed whole."""
    limit, after = check_limit(limit), read_cursor(cursor)
    places = sorted(place for place in everything if after is None or place > after)
    shown = places[:limit]
    return Page([everything[place] for place in shown], [place.cursor for place in shown], more=len(places) > limit)


def newest_first(rows: QuerySet[M], cursor: str | None, limit: int | None, field: str = "created_at") -> Page[M]:
    """Return one page of rows, newest first, in one query. The rows must have UUID keys."""
    limit = check_limit(limit)
    if after := read_cursor(cursor):
        at = moment(abs(after.number))
        rows = rows.filter(Q(**{f"{field}__lt": at}) | Q(**{field: at, "pk__lt": after.id}))
    found = list(rows.order_by(f"-{field}", "-pk")[: limit + 1])
    cursors = [Position(0, microseconds(getattr(row, field)), row.pk).cursor for row in found[:limit]]
    return Page(found[:limit], cursors, more=len(found) > limit)
