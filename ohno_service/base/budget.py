"""A cost budget that is charged as a GraphQL read runs, so that only a read that really is too expensive is refused.

A unit is about a thousandth of a move's CPU time. `make bench ARGS=heavy` checks the prices.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

_left: ContextVar[list[float] | None] = ContextVar("budget", default=None)


class Spent(BaseException):
    """Raised when the budget is used up.

    It is not an Exception, because GraphQL would take that as one field's error and go on with the next field.
    """


@contextmanager
def of(units: float | None) -> Iterator[None]:
    """Limit the work inside the block to `units`. None means no limit."""
    token = _left.set(None if units is None else [units])
    try:
        yield
    finally:
        _left.reset(token)


def spend(units: float) -> None:
    if left := _left.get():
        left[0] -= units
        if left[0] < 0:
            raise Spent
