"""The ASGI application, which sends each connection to the API's gateway, the GraphQL socket or Django's pages."""

import asyncio
import gc
import os
import signal
import threading
import warnings
from types import FrameType
from typing import Any

from django.core.asgi import get_asgi_application
from django.urls import get_resolver
from django.utils import timezone

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "ohno_service.settings")
# WhiteNoise serves static files with a synchronous iterator. The warning would be the only log line that is not JSON.
warnings.filterwarnings("ignore", "StreamingHttpResponse must consume synchronous iterators")
pages = get_asgi_application()


from games.play import outages
from ohno_service.api.graphql.socket import Socket
from ohno_service.api.http import connection_limits, failures, gateway, threads
from ohno_service.api.streams.hub import hub
from ohno_service.base import limits
from ohno_service.dashboard import traffic
from ohno_service.upgrades import steps

socket = Socket.as_asgi()


async def application(scope: dict[str, Any], receive: Any, send: Any) -> None:
    if scope["type"] == "http":
        await (gateway.handle if gateway.serves(scope["path"]) else pages)(scope, receive, traffic.watched(scope, send))
    elif scope["type"] == "lifespan":
        await _lifespan(receive, send)
    elif scope["path"].rstrip("/") != "/graphql":
        await send({"type": "websocket.close"})
    elif full := connection_limits.refusal():
        answer = failures.graphql_refusal(full)
        headers = [(name.encode(), value.encode()) for name, value in answer.headers.items()]
        await send({"type": "websocket.http.response.start", "status": full.status, "headers": headers})
        await send({"type": "websocket.http.response.body", "body": answer.content})
    else:
        with connection_limits.taken():
            await socket(scope, receive, send)


async def _lifespan(receive: Any, send: Any) -> None:
    await receive()
    try:
        await asyncio.to_thread(steps.before_serving)
    except Exception as error:  # If this were raised, the server would only turn the lifespan off, and then serve.
        await send({"type": "lifespan.startup.failed", "message": f"ohno: {error}"})
        return
    _ = get_resolver().url_patterns  # Loaded now, so that the first request does not wait for it.
    gc.freeze()  # What has been loaded stays, so no collection needs to walk it again.
    gc.set_threshold(limits.OBJECTS_BETWEEN_COLLECTIONS)
    hub.start()
    beating = asyncio.create_task(_keep_heartbeat())
    if threading.current_thread() is threading.main_thread():
        _close_streams_on(signal.SIGTERM)
        _close_streams_on(signal.SIGINT)
    await send({"type": "lifespan.startup.complete"})
    await receive()
    beating.cancel()
    hub.close()
    await send({"type": "lifespan.shutdown.complete"})


async def _keep_heartbeat() -> None:
    """Tell the workers that players can be served. Without this, they stop the clocks."""
    while True:
        try:
            await threads.run(lambda: outages.note_web_process(now=timezone.now()))
        except Exception as error:
            failures.as_refusal(error)  # This logs the error.
        await asyncio.sleep(outages.LONGEST_FREE_GAP.total_seconds() / 5)


def _close_streams_on(number: signal.Signals) -> None:
    """End all streams when this signal arrives, and then call the server's own handler.

    The lifespan's shutdown would come too late: the server first waits for open responses, and a stream never ends.
    """
    loop, servers_own = asyncio.get_running_loop(), signal.getsignal(number)

    def handle(received: int, frame: FrameType | None) -> None:
        loop.call_soon_threadsafe(hub.close)
        if callable(servers_own):
            servers_own(received, frame)

    signal.signal(number, handle)
