"""Sending exports through temporary files, because they can be too large to hold in memory."""

import json
import re
import tempfile
import threading
from collections.abc import Iterable, Iterator
from functools import partial
from typing import IO, Any
from uuid import uuid4

from django.http import HttpResponse, StreamingHttpResponse

from ohno_service.base import budget, errors, limits

_CHUNK_BYTES = 256 * 1024
_NAME = re.compile(rb'"(export:[0-9a-f]{32})"')
# Writing an export occupies one of the API's threads, so only a few may be written at once.
_writers = threading.BoundedSemaphore(2)


def response(pieces: Iterable[bytes]) -> StreamingHttpResponse:
    return StreamingHttpResponse(_read(_written(pieces)), content_type="application/json; charset=utf-8")


def hold(pieces: Iterable[bytes], held: dict[str, IO[bytes]]) -> Any:
    """Write an export to a temporary file in `held`, and return a placeholder to put in the GraphQL result."""
    held[name := f"export:{uuid4().hex}"] = _written(pieces)
    return name


def spliced(whole: HttpResponse, held: dict[str, IO[bytes]]) -> StreamingHttpResponse:
    def chunks() -> Iterator[bytes]:
        for number, part in enumerate(_NAME.split(whole.content)):
            if number % 2 == 0:
                yield part
            else:
                yield from _read(held[part.decode()]) if part.decode() in held else [b'"%s"' % part]

    return StreamingHttpResponse(chunks(), content_type=whole["Content-Type"])


def filled_in(result: dict[str, Any], held: dict[str, IO[bytes]]) -> Any:
    """Return the result with each placeholder replaced by its export, or refuse it if that is too large.

    This is for WebSockets, which cannot stream a message.
    """
    if sum(file.tell() for file in held.values()) > limits.SOCKET_BACKLOG_BYTES:
        raise errors.TooLarge("This export is too large for a WebSocket. Ask for it over HTTP.")
    return json.loads(spliced(HttpResponse(json.dumps(result)), held).getvalue())


def _written(pieces: Iterable[bytes]) -> IO[bytes]:
    if not _writers.acquire(timeout=1):
        raise errors.Unavailable("Other exports are being made. Try again shortly.")
    try:
        file = tempfile.TemporaryFile()  # noqa: SIM115  `_read` closes it.
        with budget.of(None):
            file.writelines(pieces)
        return file
    finally:
        _writers.release()


def _read(file: IO[bytes]) -> Iterator[bytes]:
    with file:
        file.seek(0)
        yield from iter(partial(file.read, _CHUNK_BYTES), b"")
