"""The ASGI handler for the API: one hop to a thread per request, a bounded queue, and no middleware.

Django's own handler starts a thread for each request and keeps it for as long as a stream is open, and it
has no way to turn work away. The API needs no sessions, CSRF or messages, so it goes through here.
"""

import asyncio
import io
import time
from collections.abc import AsyncGenerator, Awaitable, Callable
from contextlib import aclosing, suppress
from functools import lru_cache
from math import inf
from typing import Any

from django.conf import settings
from django.core.handlers.asgi import ASGIRequest
from django.http import HttpResponse, StreamingHttpResponse
from django.http.response import HttpResponseBase
from django.urls import Resolver404, get_resolver
from django.utils.cache import patch_vary_headers

from ohno_service.api.http import bodies, compression, connection_limits, cors, failures, language, threads
from ohno_service.api.streams.sse import EventStream
from ohno_service.api.streams.syncs import HeldResponse
from ohno_service.base import errors, limits

Message = dict[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]

# A request that has queued this long is turned away, so that the queue drains when load drops.
LONGEST_WAIT_SECONDS = 2
KEEP_ALIVE_SECONDS = 20
ALWAYS = {"Cache-Control": "private, no-cache", "X-Content-Type-Options": "nosniff"}

_pending = 0


def serves(path: str) -> bool:
    return path.startswith("/api/") or path in ("/graphql", "/graphql/", "/healthz", "/readyz")


async def handle(scope: Message, receive: Receive, send: Send) -> None:
    language.begin(dict(scope["headers"]).get(b"accept-language", b"").decode("latin-1"))
    try:
        body = await _read_body(receive)
        if body is None:
            return
        if scope["path"] == "/healthz":  # It touches nothing, and must answer even when every thread is busy.
            response = _respond(scope, body)
        elif scope["path"] != "/api/v1/sync" or b"wait=" not in scope["query_string"]:
            response = await _queue(scope, body)
        elif (answer := await _unless_gone(_wait(scope, body), receive)) is not None:
            response = answer
        else:
            return
    except Exception as error:
        response = _refuse(scope["path"], failures.as_refusal(error))
    if isinstance(response, EventStream) and (full := connection_limits.refusal()):
        response = _refuse(scope["path"], full)
        response["Connection"] = "close"

    shared = cors.headers(scope)
    if "Vary" in shared:
        patch_vary_headers(response, [shared["Vary"]])
    headers = {**ALWAYS, **shared, **response.headers}
    if settings.SECURE_HSTS_SECONDS:
        reach = (
            "; includeSubDomains" * settings.SECURE_HSTS_INCLUDE_SUBDOMAINS + "; preload" * settings.SECURE_HSTS_PRELOAD
        )
        headers["Strict-Transport-Security"] = f"max-age={settings.SECURE_HSTS_SECONDS}{reach}"
    content = response.content if isinstance(response, HttpResponse) else None
    if content is not None and response.status_code not in (204, 304):
        headers["Content-Length"] = str(len(content))
    encoded = [(name.encode(), value.encode("latin-1")) for name, value in headers.items()]
    await send({"type": "http.response.start", "status": response.status_code, "headers": encoded})
    if isinstance(response, EventStream):
        with connection_limits.taken():
            await _stream(response.chunks, receive, send)
    elif isinstance(response, StreamingHttpResponse):
        chunks = iter(response)
        while (chunk := await asyncio.to_thread(next, chunks, None)) is not None:
            await send({"type": "http.response.body", "body": chunk, "more_body": True})
    await send({"type": "http.response.body", "body": content or b""})


async def _read_body(receive: Receive) -> bytes | None:
    """Return the request's body, or None if the client has gone."""
    body = b""
    while (message := await receive())["type"] == "http.request":
        body += bytes(message.get("body", b""))
        if len(body) > limits.BODY_BYTES:
            raise bodies.too_large()
        if not message.get("more_body"):
            return body
    return None


async def _queue(scope: Message, body: bytes) -> HttpResponseBase:
    global _pending
    if _pending >= settings.MAX_PENDING_REQUESTS:
        raise errors.Unavailable()
    _pending += 1
    queued_at = time.monotonic()
    try:
        async with _free_threads(asyncio.get_running_loop()):
            return await threads.run(lambda: _respond(scope, body, queued_at))
    finally:
        _pending -= 1


@lru_cache(maxsize=1)
def _free_threads(loop: asyncio.AbstractEventLoop) -> asyncio.Semaphore:
    """Return the semaphore that lets a request start only when a thread is free.

    Requests wait on the event loop, so threads get new work only as fast as the loop keeps up. Threads that never
    paused would starve the loop of the GIL, and even a 503 would take seconds.
    """
    return asyncio.Semaphore(settings.API_THREADS)


async def _wait(scope: Message, body: bytes) -> HttpResponseBase:
    """Answer a sync that may wait. It gives way to other requests, because thousands can come at once.

    Its time in the queue counts as waiting, or its app would give up on it and add to the queue.
    """
    arrived_at = time.monotonic()
    response = await connection_limits.in_turn(lambda: _respond(scope, body))
    if not isinstance(response, HeldResponse):
        return response
    if full := connection_limits.refusal():
        raise full
    held_at = time.monotonic()
    try:
        with connection_limits.taken():
            answer = await response.finish(held_at - arrived_at)
    finally:
        scope["held_seconds"] = time.monotonic() - held_at  # The metrics leave them out.
    return compression.shrink(ASGIRequest(scope, io.BytesIO()), answer)


async def _unless_gone(work: Awaitable[HttpResponseBase], receive: Receive) -> HttpResponseBase | None:
    """Return the response, or give up the work and return None if the client goes first."""
    answer, gone = asyncio.ensure_future(work), asyncio.ensure_future(receive())
    try:
        await asyncio.wait([answer, gone], return_when=asyncio.FIRST_COMPLETED)
        return answer.result() if answer.done() else None
    finally:
        answer.cancel()
        gone.cancel()


def _respond(scope: Message, body: bytes, queued_at: float = inf) -> HttpResponseBase:
    if time.monotonic() - queued_at > LONGEST_WAIT_SECONDS:
        raise errors.Unavailable()
    request = ASGIRequest(scope, io.BytesIO(body))
    if request.method == "OPTIONS" and "HTTP_ACCESS_CONTROL_REQUEST_METHOD" in request.META:
        return HttpResponse(status=204)
    try:
        request.resolver_match = match = get_resolver().resolve(request.path_info)
    except Resolver404:
        raise errors.NotFound("There is no such route.") from None
    scope["route"] = f"/{match.route}"  # For the metrics, which would otherwise resolve the path again.
    response: HttpResponseBase = match.func(request, *match.args, **match.kwargs)
    return response if isinstance(response, HeldResponse) else compression.shrink(request, response)


def _refuse(path: str, refusal: errors.Refusal) -> HttpResponse:
    return failures.graphql_refusal(refusal) if path.startswith("/graphql") else failures.problem(refusal)


async def _stream(chunks: AsyncGenerator[bytes, None], receive: Receive, send: Send) -> None:
    async def write(chunk: bytes) -> None:
        await send({"type": "http.response.body", "body": chunk, "more_body": True})

    async def pump() -> None:
        async with aclosing(chunks):
            async for chunk in chunks:
                await write(chunk)

    tasks = [asyncio.ensure_future(pump()), asyncio.ensure_future(receive())]  # The second ends at a disconnect.
    try:
        while not (await asyncio.wait(tasks, timeout=KEEP_ALIVE_SECONDS, return_when=asyncio.FIRST_COMPLETED))[0]:
            await write(b": keep-alive\n\n")
    finally:
        for task in tasks:
            task.cancel()
            with suppress(asyncio.CancelledError):
                await task
