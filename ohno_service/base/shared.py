"""Views that many streams send, and that are worth rendering only once."""

from collections.abc import Callable, Hashable
from typing import Any, TypeVar

T = TypeVar("T")


class Shared:
    """A base for a frozen view. Every reader who is given the same object is sent the same rendering of it."""

    def rendered(self, form: Hashable, render: Callable[[Any], T]) -> T:
        """Return `render(self)`, which is called only the first time that this form is asked for."""
        done: dict[Hashable, T] = vars(self).setdefault("_renderings", {})
        if form not in done:
            done[form] = render(self)
        return done[form]
