"""Steps that need transactions of their own, after the write that calls for them."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import partial, wraps
from typing import ParamSpec

P = ParamSpec("P")

_waiting: ContextVar[list[Callable[[], object]] | None] = ContextVar("followups", default=None)


def after_the_write(step: Callable[P, object]) -> Callable[P, None]:
    """The step runs at once, unless it is called inside `held`."""

    @wraps(step)
    def run_or_wait(*args: P.args, **kwargs: P.kwargs) -> None:
        if (waiting := _waiting.get()) is None:
            step(*args, **kwargs)
        else:
            waiting.append(partial(step, *args, **kwargs))

    return run_or_wait


@contextmanager
def held() -> Iterator[None]:
    """Put it around a transaction that takes in a whole write, so that no game's lock outlasts its own step."""
    waiting: list[Callable[[], object]] = []
    before = _waiting.set(waiting)
    try:
        yield
    finally:
        _waiting.reset(before)
    for step in waiting:
        step()
