"""Starting at once, for the caller's sake, on work that a committed row already calls for.

Nothing may depend on a step that is run here. Its row is a game's `due_at` or a `Departure`, and a sweep finishes it.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import partial, wraps
from typing import ParamSpec

P = ParamSpec("P")

_waiting: ContextVar[list[Callable[[], object]] | None] = ContextVar("followups", default=None)


def after_the_write(step: Callable[P, object]) -> Callable[P, None]:
    """Make a step wait for the end of any `held` block that it is called in. Outside one, it runs at once."""

    @wraps(step)
    def run_or_wait(*args: P.args, **kwargs: P.kwargs) -> None:
        if (waiting := _waiting.get()) is None:
            step(*args, **kwargs)
        else:
            waiting.append(partial(step, *args, **kwargs))

    return run_or_wait


@contextmanager
def held() -> Iterator[list[Callable[[], object]]]:
    """Hold back the steps that the block calls, and list them. Each then runs in transactions of its own."""
    waiting: list[Callable[[], object]] = []
    before = _waiting.set(waiting)
    try:
        yield waiting
    finally:
        _waiting.reset(before)
    for step in waiting:
        step()
