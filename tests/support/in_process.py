"""Requests to the real ASGI application, with no socket, inside the calling test's own transaction.

The application runs on an event loop of its own. Where it would hand work to one of its threads, the work goes back
to the thread that sent the request, since only that thread's connection can see the test's rows.
"""

import asyncio
import contextvars
import queue
import threading
from concurrent.futures import Future
from functools import cache, partial

import httpx
from django.test import Client

from ohno_service import asgi
from ohno_service.api.http import gateway, threads

_sender = contextvars.ContextVar("sender", default=None)
_on_the_services_threads = threads.run


async def _run(work):
    if (errands := _sender.get()) is None:
        return await _on_the_services_threads(work)
    errands.put((partial(contextvars.copy_context().run, work), answer := Future()))
    return await asyncio.wrap_future(answer)


threads.run = _run


@cache
def _loop():
    loop = asyncio.new_event_loop()
    threading.Thread(target=loop.run_forever, daemon=True).start()
    return loop


class InProcess:
    """A transport that calls the ASGI application directly. Replies have `status_code`, `headers` and `content`."""

    def request(self, method, path, *, content=b"", headers=None, address="127.0.0.1"):
        headers = {"Content-Type": "application/json", **(headers or {})}
        if not gateway.serves(path.partition("?")[0]):  # A page, which Django's own handler serves.
            kind = headers.pop("Content-Type")
            return Client().generic(method, path, content, kind, headers=headers, REMOTE_ADDR=address)
        raw = {name: value.encode() if isinstance(value, str) else value for name, value in headers.items()}
        errands = queue.SimpleQueue()

        async def send():
            _sender.set(errands)
            transport = httpx.ASGITransport(asgi.application, client=(address, 50000))
            request = httpx.Request(method, f"http://testserver{path}", content=content, headers=raw)
            reply = await transport.handle_async_request(request)
            await reply.aread()
            return reply

        sent = asyncio.run_coroutine_threadsafe(send(), _loop())
        sent.add_done_callback(lambda _: errands.put(None))
        for work, answer in iter(errands.get, None):
            try:
                answer.set_result(work())
            except Exception as error:
                answer.set_exception(error)
        return sent.result()
