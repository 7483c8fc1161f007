"""Gathering the reads of streams that follow the same thing, so that one read serves them all."""

import asyncio
import time
from collections.abc import Callable, Hashable, Sequence
from functools import partial
from typing import Any, Generic, TypeVar

from ohno_service.api.http import connection_limits, failures
from ohno_service.base.errors import Refusal

Q = TypeVar("Q")
A = TypeVar("A")

Rest = Callable[[int, float], float]
"""Given how many streams a read served and its length in seconds, returns the seconds to wait before the next."""

_batches: dict[Hashable, "_Batch[Any, Any]"] = {}


async def ask(
    key: Hashable, question: Q, read: Callable[[Sequence[Q]], Sequence[A | Refusal]], rest: Rest | None = None
) -> A:
    """Return the answer to one stream's question, from a read that starts after this call.

    The questions that wait under one key are put to `read` together, on a thread. So all callers with that key must
    give an equivalent `read`.
    """
    if key not in _batches:
        _batches[key] = _Batch(key, read, rest)
    answer: asyncio.Future[A | Refusal] = asyncio.get_running_loop().create_future()
    _batches[key].waiting[answer] = question
    if isinstance(found := await answer, Refusal):
        raise found
    return found


class _Batch(Generic[Q, A]):
    """Reads for as long as questions wait, and then removes itself."""

    def __init__(self, key: Hashable, read: Callable[[Sequence[Q]], Sequence[A | Refusal]], rest: Rest | None) -> None:
        self.waiting: dict[asyncio.Future[A | Refusal], Q] = {}
        self._task = asyncio.create_task(self._run(key, read, rest))

    async def _run(
        self, key: Hashable, read: Callable[[Sequence[Q]], Sequence[A | Refusal]], rest: Rest | None
    ) -> None:
        try:
            while asked := {answer: each for answer, each in self.waiting.items() if not answer.cancelled()}:
                self.waiting, started = {}, time.monotonic()
                try:
                    found = await connection_limits.in_turn(partial(read, list(asked.values())))
                except Exception as error:
                    found = [failures.as_refusal(error)] * len(asked)
                for answer, each in zip(asked, found, strict=True):
                    if not answer.cancelled():
                        answer.set_result(each)
                # Even with no rest, the streams that were just answered get to ask again before the next read starts.
                await asyncio.sleep(rest(len(asked), time.monotonic() - started) if rest else 0)
        finally:
            del _batches[key]
