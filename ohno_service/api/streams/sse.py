"""The HTTP response that sends a stream as server-sent events."""

from collections.abc import AsyncGenerator, Callable
from contextlib import aclosing
from typing import Any, TypeVar

from django.http.response import HttpResponseBase
from pydantic import TypeAdapter

from ohno_service.api.http import failures
from ohno_service.base.errors import Refusal
from ohno_service.base.shared import Shared

T = TypeVar("T")


class EventStream(HttpResponseBase):
    """A response that the gateway writes out from the event loop."""

    streaming = True

    def __init__(
        self, feed: AsyncGenerator[T, None], shape: TypeAdapter[T], id_of: Callable[[T], Any] | None = None
    ) -> None:
        super().__init__(content_type="text/event-stream", headers={"X-Accel-Buffering": "no"})
        self.chunks = _encode(feed, shape, id_of)


async def _encode(
    feed: AsyncGenerator[T, None], shape: TypeAdapter[T], id_of: Callable[[T], Any] | None
) -> AsyncGenerator[bytes, None]:
    async with aclosing(feed):
        yield b"retry: 2000\n\n"
        try:
            async for item in feed:
                data = item.rendered("json", shape.dump_json) if isinstance(item, Shared) else shape.dump_json(item)
                yield (b"id: %s\n" % str(id_of(item)).encode() if id_of else b"") + b"data: %s\n\n" % data
        except Refusal as refusal:
            yield b"event: problem\ndata: %s\n\n" % failures.problem(refusal).content
